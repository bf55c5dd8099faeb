import { fixSource } from "../../engine/fixes/rounds.ts";
import { SourceText } from "../../source/source-text.ts";
import { type Comparison, compare, lintAsVerifier } from "./compare.ts";
import type { Judge } from "./judge.ts";
import type { Program } from "./programs.ts";

function withoutErrors({ op, varies, text }: Program) {
  const source = new SourceText(op, text);
  const fixed = fixSource({ source, ...lintAsVerifier(source) }, lintAsVerifier, true);
  const isMended = fixed.applied > 0 && fixed.diagnostics.every(({ severity }) => severity !== "error");
  return isMended ? { op, varies, text: fixed.source.text } : [];
}

/** Makes all fixes in each program, and has the verifier judge those that they change and leave without errors. */
export function fixedPrograms(all: readonly Program[], judge: Judge): Comparison[] {
  const programs = all.flatMap(withoutErrors);
  const verdicts = judge(programs.map(({ text }) => text));
  return programs.map((program, at) => compare(program, verdicts[at] ?? null));
}
