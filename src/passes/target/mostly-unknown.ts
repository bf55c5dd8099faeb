import { TARGET_NAMES } from "../../targets/target-name.ts";
import { inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const twice = (name: string) =>
  inFunction(
    "%x: tensor<4xf32>",
    `%0 = "${name}"(%x) : (tensor<4xf32>) -> tensor<4xf32>\n  %1 = "${name}"(%0) : (tensor<4xf32>) -> tensor<4xf32>`,
  );

export const mostlyUnknown = defineRule({
  id: "target/mostly-unknown",
  severity: "warning",
  stage: "target",
  targets: TARGET_NAMES,
  summary: "A named target should know at least half of the ops that compute in a file.",
  why: "A target's table covers some dialects only. On a program in another, such as a JAX dump with `--target cpu`, no error would read as a promise that it runs there.",
  examples: { failing: twice("stablehlo.abs"), passing: twice("tf.Abs") },
});
