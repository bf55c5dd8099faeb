import { dataTypeOf, sameType, showType } from "../../ast/type-queries.ts";
import { givingElement } from "../checks/fixes.ts";
import { unmet } from "../checks/requirement.ts";
import { reshapeExample } from "../checks/tfl/examples.ts";
import { bitcastWidth, TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const reshapeKeepsElement: Check = (op) => {
  const [input, output] = [op.operand("input"), op.result("output")];
  const [from, to] = [dataTypeOf(input), dataTypeOf(output)];
  if (!from || !to || !output.shape || sameType(from, to)) return undefined;
  // Subtypes may be refined, and quant/same-scale compares two quantized types.
  if (from.kind === "tf" && to.kind === "tf" && from.name === to.name) return undefined;
  if (from.kind === "quantized" && to.kind === "quantized") return undefined;
  const help = `keep ${showType(from)} in the result, and convert it with a separate op`;
  const requirement = `must have element type ${showType(from)} like ${input.name}`;
  return { ...unmet(output, requirement, help, `has ${showType(to)}`), fix: givingElement(output, from) };
};

const bitcastWidthsDivide: Check = (op) => {
  const [input, output] = [op.operand("input"), op.result("output")];
  const [from, to, fromBits, toBits] = [
    dataTypeOf(input),
    dataTypeOf(output),
    bitcastWidth(input),
    bitcastWidth(output),
  ];
  if (!from || !to || !input.staticShape) return undefined;
  if (fromBits && toBits && (fromBits % toBits === 0 || toBits % fromBits === 0)) return undefined;
  const help = "use integer, float or quantized types where one width is a multiple of the other";
  return { at: output, message: `tfl.bitcast cannot view ${showType(from)} as ${showType(to)}`, help };
};

export const tflElementType = defineRule({
  id: "op/tfl-element-type",
  severity: "error",
  stage: "verifier",
  yieldsToKernels: true,
  summary:
    "tfl.reshape must keep the element type, and of the two types of tfl.bitcast, one width must divide the other.",
  why: "Neither op converts a value, so TFLite's verifier rejects a result whose bits cannot be the input's.",
  references: TFL_VERIFIERS,
  examples: examplePair((element) => reshapeExample("[2, 3]", `tensor<2x3x${element}>`), "i32", "f32"),
  checks: { "tfl.bitcast": bitcastWidthsDivide, "tfl.reshape": reshapeKeepsElement },
});
