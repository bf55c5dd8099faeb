import { mergeOverrides } from "../../config/overrides.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { Run } from "../../engine/run.ts";
import { SourceText } from "../../source/source-text.ts";
import type { Verdict } from "./judge.ts";
import type { Program } from "./programs.ts";
import { versionDifference } from "./version-differences.ts";

export type Outcome = "accepted" | "caught" | "false error" | "missed" | "version difference" | "verifier crashed";

export interface Comparison extends Program {
  readonly outcome: Outcome;
  /** What the side that rejects says, or why the versions differ. */
  readonly detail: string;
}

const RUN = new Run();
const SETTINGS = mergeOverrides([{ preset: "verifier" }], builtinDialects);

/** The line of upstream's message that names the fault. */
const complaintIn = (message: string): string => /error: (?:"-":\d+:\d+: )?(.*)/.exec(message)?.[1] ?? message;

export const lintAsVerifier = (source: SourceText) => lintSource(source, SETTINGS, RUN);

export function compare(program: Program, verdict: Verdict): Comparison {
  const { diagnostics } = lintAsVerifier(new SourceText(program.op, program.text));
  const error = diagnostics.find(({ severity }) => severity === "error");
  const said = error && `${error.message} [${error.rule}]`;
  const result = (outcome: Outcome, detail = "") => ({ ...program, outcome, detail });
  if (error?.rule.startsWith("internal/")) return result("false error", said);
  if (verdict === false) return result("verifier crashed");
  if ((verdict === null) === (error === undefined)) return result(error ? "caught" : "accepted");
  const detail = said ?? complaintIn(verdict ?? "");
  const reason = versionDifference(program, detail);
  return reason ? result("version difference", reason) : result(error ? "false error" : "missed", detail);
}
