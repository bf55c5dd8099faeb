import { calleesOf } from "../../analysis/calls.ts";
import { isModelFile } from "../../analysis/flatbuffer.ts";
import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { usesOf } from "../../analysis/uses.ts";
import { definingOp, entryBlock } from "../../ast/navigation.ts";
import type { Value } from "../../ast/operation.ts";
import { storedAs } from "../../ast/quantized.ts";
import { bitWidth, dataTypeOf } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding } from "../checks/combine.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

/** The type that the flatbuffer gives a tensor. It has neither signless integers nor quantized types. */
const exportedAs = (part: Part | Value | undefined) => storedAs(part)?.replace(/^si/, "i").replace(/^ui/, "u");

const widthOf = (part: Part | Value) => {
  const element = dataTypeOf(part);
  return element && bitWidth(element);
};

const RETYPED: Partial<Finding> = {
  severity: "warning",
  notes: ["the interpreter runs it, and does not convert the values: the tensor takes the other type"],
};

/** In a model file a result takes the type of the value that is copied to it. In a loop, both must have one width. */
const takesOtherType = (part: Part, value: Part): boolean =>
  isModelFile(part.op.module) &&
  part.place.role === "result" &&
  (part.op.name === "tfl.if" || widthOf(part) === widthOf(value));

/** Pairs the values at the border of a region, which `what` describes, with the op's operands or results. */
function exportAlike(own: readonly Part[], what: string, inner: readonly Part[] | undefined) {
  if (inner?.length !== own.length) return undefined;
  return firstFinding(inner, (value, at) => {
    const [part, found, wanted] = [own[at], exportedAs(value), exportedAs(own[at])];
    if (!part || !found || !wanted || found === wanted) return undefined;
    if (isRetyped(value) || (part.place.role === "operand" && isRetyped(part))) return undefined;
    return {
      ...(takesOtherType(part, value) && RETYPED),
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
  if (!condition || !found || found === "i1" || isRetyped(condition)) return undefined;
  return {
    message: `cond of tfl.while yields ${found}, but must yield i1`,
    related: [{ at: condition, message: `has element type ${found}` }],
    help: "yield the result of a comparison",
  };
};

/** In a model file a region calls its subgraph, through a cast where that declares an input otherwise. */
function subgraphsTakeOperands(op: OpView): Finding | undefined {
  if (!isModelFile(op.module)) return undefined;
  const found = op.node.regions.flatMap((_, region) => {
    const call = entryBlock(op.node, region)?.ops.find(({ name }) => name === "func.call");
    const [callee] = call ? calleesOf(call) : [];
    return ((callee && entryBlock(callee)?.args) ?? []).flatMap((arg, at): Finding | [] => {
      const cast = definingOp(call?.operands[at]);
      const passed = cast?.name === "builtin.unrealized_conversion_cast" ? cast.operands[0] : undefined;
      if (!passed || exportedAs(passed) === exportedAs(arg)) return [];
      // The inputs of a loop's condition keep their size in bytes, and the copy to them then fails.
      const isCopied = op.name === "tfl.while" && region === 0 && usesOf(arg).length > 0;
      return {
        ...(isCopied && widthOf(passed) !== widthOf(arg) && !isRetyped(op.operand(at)) ? {} : RETYPED),
        message: `${op.name} passes ${exportedAs(passed)} as input #${at} of the subgraph of its ${op.regionName(region)}, which is declared as ${exportedAs(arg)}`,
        related: [{ at: arg, message: `has element type ${exportedAs(arg)}` }],
        help: "give the tensor one type in the op and in its subgraphs",
      };
    });
  });
  return found.find(({ severity }) => !severity) ?? found[0];
}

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
  why: "TFLite's verifier compares at most their shapes. Each region becomes a subgraph whose tensors are copied in and out unconverted, and the interpreter refuses types that differ, or a loop condition that is not boolean. Where a .tflite file runs all the same, because the tensor takes the other type, it is a warning.",
  references: ["litert:tflite/kernels/if.cc", "litert:tflite/kernels/while.cc"],
  examples: examplePair(branching, "i32", "f32"),
  checks: {
    "tfl.if": [
      (op) => exportAlike(op.results, "what its then region yields", op.region(0).returned),
      (op) => exportAlike(op.results, "what its else region yields", op.region(1).returned),
      subgraphsTakeOperands,
    ],
    "tfl.while": [
      (op) => exportAlike(op.operands, "the argument of cond", op.region(0).args),
      (op) => exportAlike(op.operands, "the argument of its body", op.region(1).args),
      yieldsBoolean,
      (op) => exportAlike(op.operands, "what its body yields", op.region(1).returned),
      (op) => exportAlike(op.results, "what its body yields", op.region(1).returned),
      subgraphsTakeOperands,
    ],
  },
});
