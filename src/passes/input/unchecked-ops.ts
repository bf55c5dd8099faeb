import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const uncheckedOps = defineRule({
  id: "input/unchecked-ops",
  severity: "note",
  stage: "reading",
  summary: "The ops that are in no table are named, once for each dialect in a file.",
  why: "Nothing is known of the types that such an op takes, so a clean result says nothing about it. `--max-unchecked` fails a run that has too many.",
  examples: examplePair((name) => exampleOf(name, ["tensor<4xf32>"], "tensor<4xf32>"), "acme.twice", "tf.Square"),
});
