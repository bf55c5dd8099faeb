// Holds the findings on one-op quantized models against what the real TFLite interpreter does with them.
// TF_PYTHON names a Python that has TensorFlow. Exits 1 on an error for a model that runs and gives the right result.

import { fileURLToPath } from "node:url";
import { defaultSettings } from "../../../config/settings.ts";
import { lintSource } from "../../../engine/lint-source.ts";
import { Run } from "../../../engine/run.ts";
import { allRules } from "../../../passes/all-rules.ts";
import { mirrorsVerifier } from "../../../passes/rule.ts";
import { SourceText } from "../../../source/source-text.ts";
import { outputOf, parseJsonLines, scriptCommand } from "../../script.ts";

const RUN = new Run();

const OUTCOMES = ["refused", "wrong", "right"] as const;
const VERDICTS = ["error", "warning", "none"] as const;

interface Probe {
  readonly name: string;
  readonly outcome: (typeof OUTCOMES)[number];
  readonly text: string;
}

function judge({ name, outcome, text }: Probe) {
  const { diagnostics } = lintSource(new SourceText(name, text), defaultSettings, RUN);
  const found =
    diagnostics.find(({ severity }) => severity === "error") ??
    diagnostics.find(({ severity }) => severity === "warning");
  // What MLIR's verifier rejects never reaches the interpreter, so that error stands whatever the kernel would do.
  const rejected = allRules.some((rule) => rule.id === found?.rule && mirrorsVerifier(rule) === true);
  return { name, outcome, verdict: found?.severity ?? "none", rule: found?.rule, rejected };
}

scriptCommand("differential:tflite").parse();
const script = fileURLToPath(new URL("probe.py", import.meta.url));
const results = parseJsonLines<Probe>(outputOf(process.env.TF_PYTHON ?? "python3", ["-B", script])).map(judge);
const verified = results.filter(({ rejected }) => !rejected);
const count = (outcome: string, verdict: string) =>
  verified.filter((each) => each.outcome === outcome && each.verdict === verdict).length;

console.log(
  `${results.length} models, of which the verifier rules reject ${results.length - verified.length}. The others:`,
);
console.table(
  Object.fromEntries(
    OUTCOMES.map((outcome) => [
      outcome,
      Object.fromEntries(VERDICTS.map((verdict) => [verdict, count(outcome, verdict)])),
    ]),
  ),
);
for (const { name, outcome, verdict, rule } of verified) {
  if (verdict !== VERDICTS[OUTCOMES.indexOf(outcome)])
    console.log(`${name}: ${outcome}, with ${rule ? `${verdict} ${rule}` : "no finding"}`);
}
process.exitCode = count("right", "error") > 0 ? 1 : 0;
