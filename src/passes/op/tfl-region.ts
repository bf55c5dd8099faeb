import { TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { alikeInShape, listMismatch, regionLists, resultList } from "../checks/type-lists.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

const controlled = (result: string) =>
  inFunction(
    "%x: tensor<2xf32>",
    '%0:2 = "tfl.control_node"() ({',
    '  %1 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>',
    '  "tfl.yield"(%1) : (tensor<2xf32>) -> ()',
    `}) : () -> (${result}, !tfl.control)`,
  );

export const tflRegion = defineRule({
  id: "op/tfl-region",
  severity: "error",
  stage: "verifier",
  summary:
    "The two regions of tfl.while must take the same shapes, and tfl.control_node must return what its body yields.",
  why: "TFLite's verifier rejects regions that do not fit each other or the op around them.",
  references: TFL_VERIFIERS,
  examples: examplePair(controlled, "tensor<2xi32>", "tensor<2xf32>"),
  checks: {
    "tfl.control_node": (op) => {
      const { takes, gives } = regionLists(op, 0, "its body", "tfl.yield");
      if (!takes?.types.length) return listMismatch(op, resultList(op, -1), gives);
      return { message: `the body of ${op.name} must have no arguments`, help: "use the values from outside directly" };
    },
    "tfl.while": (op) => {
      const [condition, body] = ["the condition", "the body"].map((name, at) => regionLists(op, at, name, "tfl.yield"));
      return listMismatch(op, condition?.takes, body?.takes, alikeInShape);
    },
  },
});
