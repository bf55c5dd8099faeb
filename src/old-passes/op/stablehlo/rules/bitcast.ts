import { bitWidth, compatibleShapes, showType } from "../../../../ast/type-queries.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { known } from "../hlo-op.ts";
import { type Check, defineHloRule } from "../hlo-rule.ts";

const staysRealOrComplex: Check = (op) => {
  const [from, to] = [op.item("operand"), op.result];
  if ((from.element.kind === "complex") === (to.element.kind === "complex")) return undefined;
  return {
    message: `${op.name} cannot reinterpret ${showType(from.element)} as ${showType(to.element)}: only one is complex`,
    at: to.place,
    against: [from],
    help: "split the value with stablehlo.real and stablehlo.imag, or join it with stablehlo.complex",
  };
};

const keepsBits: Check = (op) => {
  const [from, to] = [op.item("operand"), op.result];
  const [fromBits, toBits] = [known(bitWidth(from.element)), known(bitWidth(to.element))];
  const [narrow, wide] = fromBits < toBits ? [from, to] : [to, from];
  const ratio = Math.max(fromBits, toBits) / Math.min(fromBits, toBits);
  // With equal widths the verifier compares only the dimensions that both sides have.
  const shared = Math.min(from.shape.length, to.shape.length);
  const fits =
    ratio === 1
      ? compatibleShapes(from.shape.slice(0, shared), to.shape.slice(0, shared))
      : compatibleShapes(narrow.shape, [...wide.shape, ratio]);
  if (fits) return undefined;
  return {
    message: `${op.name} cannot reinterpret ${showType(from.type)}, of ${fromBits}-bit elements, as ${showType(to.type)}, of ${toBits}-bit ones`,
    at: to.place,
    against: [from],
    help:
      ratio === 1
        ? "keep the shape, and reshape afterwards"
        : `give the ${showType(narrow.element)} side one more dimension, of size ${ratio}; to change the values' type, use stablehlo.convert`,
  };
};

export const bitcast = defineHloRule({
  id: "op/stablehlo-bitcast",
  summary: "A bitcast must keep every bit.",
  why:
    "bitcast_convert reinterprets memory. Between types of different widths, the narrower side needs a last dimension " +
    "that holds the pieces of one wide element; real and complex types never mix. The verifier rejects anything else.",
  examples: examplePair(
    (result) =>
      inFunction("%x: tensor<4xf32>", `%0 = "stablehlo.bitcast_convert"(%x) : (tensor<4xf32>) -> tensor<${result}>`),
    "4xi16",
    "4x2xi16",
  ),
  local: true,
  constraints: () => ({ bitcast_convert: { C2: staysRealOrComplex, C1: keepsBits } }),
});
