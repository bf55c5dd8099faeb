import { bitWidth, compatibleShapes, showType } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { elementsAgree, elementText } from "../checks/hlo/element-types.ts";
import { shownWithType } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const staysRealOrComplex: Check = (op) => {
  const [from, to] = [op.operand("operand"), op.result()];
  if (elementsAgree(from, to, (a, b) => (a.kind === "complex") === (b.kind === "complex"))) return undefined;
  return {
    at: to,
    message: `${op.name} cannot reinterpret ${elementText(from)} as ${elementText(to)}: only one is complex`,
    related: [shownWithType(from)],
    help: "split a complex value with the ops real and imag, or join two parts with the op complex",
  };
};

const keepsBits: Check = (op) => {
  const [from, to] = [op.operand("operand"), op.result()];
  const [fromBits, toBits] = [from, to].map(({ element }) => element && bitWidth(element));
  if (!fromBits || !toBits) return undefined;
  const [narrow, wide] = fromBits < toBits ? [from, to] : [to, from];
  if (!narrow.shape || !wide.shape) return undefined;
  const ratio = Math.max(fromBits, toBits) / Math.min(fromBits, toBits);
  // With equal widths the verifier compares only the dimensions that both sides have.
  const fits =
    ratio === 1
      ? compatibleShapes(narrow.shape.slice(0, wide.rank), wide.shape.slice(0, narrow.rank))
      : compatibleShapes(narrow.shape, [...wide.shape, ratio]);
  if (fits) return undefined;
  return {
    at: to,
    message: `${op.name} cannot reinterpret ${showType(from.type)}, of ${fromBits}-bit elements, as ${showType(to.type)}, of ${toBits}-bit ones`,
    related: [shownWithType(from)],
    help:
      ratio === 1
        ? "keep the shape, and reshape afterwards"
        : `give the ${elementText(narrow)} side one more dimension, of size ${ratio}; to change the values' type, use the op convert`,
  };
};

const bitcastTo = (result: string) => exampleOf("stablehlo.bitcast_convert", ["tensor<4xf32>"], result);

export const stablehloBitcast = defineRule({
  id: "op/stablehlo-bitcast",
  severity: "error",
  stage: "verifier",
  summary: "A bitcast must keep every bit.",
  why: "bitcast_convert reinterprets memory. Between types of different widths, the narrower side needs a last dimension that holds the pieces of one wide element; real and complex types never mix. The verifier rejects anything else.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(bitcastTo, "tensor<4xi16>", "tensor<4x2xi16>"),
  checks: forOps(
    ["stablehlo.bitcast_convert", "mhlo.bitcast_convert"],
    constraints({ C2: staysRealOrComplex, C1: keepsBits }),
  ),
});
