import type { OpView } from "../../dialects/op-view.ts";
import { fakeQuantWith } from "../checks/quant/examples.ts";
import { rangedFacts } from "../checks/quant/tf-facts.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

function simulatesAllowedBits(op: OpView) {
  const attribute = op.attribute("num_bits");
  const bits = attribute.integer;
  if (bits === undefined || (bits >= 2 && bits <= 16)) return undefined;
  const help = bits > 16 ? "use 16 bits, or remove the op to keep the tensor in float" : "use 2 bits or more";
  return unmet(attribute, "must be from 2 to 16", help, `is ${bits}`);
}

export const fakeQuantBits = defineRule({
  id: "quant/fake-quant-bits",
  severity: "error",
  stage: "verifier",
  summary: "A FakeQuant op simulates 2 to 16 bits.",
  why: "TensorFlow's verifier and its kernels reject any other num_bits.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_a_m.cc"],
  examples: examplePair(fakeQuantWith, "num_bits = 32 : i64", "num_bits = 16 : i64"),
  checks: (name) => rangedFacts(name)?.fake && simulatesAllowedBits,
});
