import { storedAs } from "../../ast/quantized.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding } from "../checks/combine.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** The type that the flatbuffer gives a tensor. It has neither signless integers nor quantized types. */
const exportedAs = (part: Part | undefined) => storedAs(part)?.replace(/^si/, "i").replace(/^ui/, "u");

/** Pairs the values at the border of a region, which `what` describes, with the op's operands or results. */
function exportAlike(own: readonly Part[], what: string, inner: readonly Part[] | undefined) {
  if (inner?.length !== own.length) return undefined;
  return firstFinding(inner, (value, at) => {
    const [part, found, wanted] = [own[at], exportedAs(value), exportedAs(own[at])];
    if (!part || !found || !wanted || found === wanted) return undefined;
    return {
      at: part,
      message: `${part.place.role} #${at} of ${part.op.name} is ${wanted}, but ${what} is ${found}`,
      related: [{ at: value, message: `has element type ${found}` }],
      help: "use one element type, and convert with tfl.cast where another is needed",
    };
  });
}

const yieldsBoolean: Check = (op) => {
  const condition = op.region(0).returned?.[0];
  const found = exportedAs(condition);
  if (!condition || !found || found === "i1") return undefined;
  return {
    message: `cond of tfl.while yields ${found}, but must yield i1`,
    related: [{ at: condition, message: `has element type ${found}` }],
    help: "yield the result of a comparison",
  };
};

const branching = (element: string) =>
  inFunction(
    `%test: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2x${element}>`,
    '%0 = "tfl.if"(%test) ({',
    '  "tfl.yield"(%x) : (tensor<2xf32>) -> ()',
    "}, {",
    `  "tfl.yield"(%y) : (tensor<2x${element}>) -> ()`,
    "}) : (tensor<i1>) -> tensor<2xf32>",
  );

export const tflControlFlowType = defineRule({
  id: "op/tfl-control-flow-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary:
    "The regions of tfl.while and tfl.if must take and yield the element types of the op's operands and results.",
  why: "TFLite's verifier compares at most their shapes. Each region becomes a subgraph whose tensors are copied in and out unconverted, and the interpreter refuses types that differ, or a loop condition that is not boolean.",
  references: ["litert:tflite/kernels/if.cc", "litert:tflite/kernels/while.cc"],
  examples: examplePair(branching, "i32", "f32"),
  checks: {
    "tfl.if": [
      (op) => exportAlike(op.results, "what its then region yields", op.region(0).returned),
      (op) => exportAlike(op.results, "what its else region yields", op.region(1).returned),
    ],
    "tfl.while": [
      (op) => exportAlike(op.operands, "the argument of cond", op.region(0).args),
      (op) => exportAlike(op.operands, "the argument of its body", op.region(1).args),
      yieldsBoolean,
      (op) => exportAlike(op.operands, "what its body yields", op.region(1).returned),
      (op) => exportAlike(op.results, "what its body yields", op.region(1).returned),
    ],
  },
});
