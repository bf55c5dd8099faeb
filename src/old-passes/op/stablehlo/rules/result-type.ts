import { complexType, i32, integerType, shapedType, tupleType } from "../../../../ast/make-type.ts";
import { futureValue } from "../../../../ast/stablehlo-future.ts";
import { elementOf, isShaped, quantizedElementOf, shapeOf, showType } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../../../../ast/types.ts";
import { compatibleElementsForHlo } from "../../../../dialects/hlo-compatibility.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import {
  identical,
  pairedElements,
  resultElement,
  resultType,
  typesMatch,
  unquantized,
} from "../checks/element-types.ts";
import { resultPer } from "../checks/regions.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, defineHloRule, when } from "../hlo-rule.ts";

const from = (slot: string) => (op: HloOp) => op.item(slot);

const keepsUnquantizedElement = when(unquantized("operand", "results"), resultElement(from("operand")));

/** MHLO's verifier passes a dynamic reshape whose ranks it does not know. */
const knowsRanks = (op: HloOp) =>
  op.items("operand", "results").every(({ type }) => shapeOf(type)) && op.item("output_shape").size(0) !== DYNAMIC;

const realPart = (element: Type): Type => (element.kind === "complex" ? element.element : element);

function fftElement(element: Type, op: HloOp): Type {
  const direction = known(op.word("fft_type"));
  return direction === "RFFT" ? complexType(element) : direction === "IRFFT" ? realPart(element) : element;
}

const resultsLike =
  (slot: string): Check =>
  (op) =>
    typesMatch(op, { noun: "result", items: op.items("results") }, { noun: "operand", items: op.items(slot) });

function valueType(op: HloOp): Type {
  const value = known(op.attribute("value"));
  return known("type" in value && value.type.kind !== "unknown" ? value.type : undefined);
}

/** A quantized constant is written as its stored integers. */
function holdsValue(value: Type, result: Type): boolean {
  const storage = quantizedElementOf(result)?.storage;
  if (!storage || !isShaped(result)) return identical(value, result);
  const signs = ["signless", storage.signed ? "signed" : "unsigned"] as const;
  return signs.some((sign) =>
    identical(value, shapedType(result.kind, result.shape, integerType(storage.width, sign), result.encoding)),
  );
}

function tupleMember(op: HloOp): Type {
  const { type } = op.item("operand");
  return known(type.kind === "tuple" ? type.members[op.number("index")] : undefined);
}

const tensorsThenToken: Check = (op) => {
  const results = op.items("results");
  const help = "list the tensors that arrive, and then one !stablehlo.token";
  if (results.length === 0) return { message: `${op.name} has no result, but must give a token`, help };
  return firstFault(results, ({ name, type, isTensor, place }, at) => {
    const last = at === results.length - 1;
    if (isTensor !== last) return undefined;
    return {
      message: `${name} of ${op.name} is ${showType(type)}, but must be a ${last ? "token" : "tensor"}`,
      at: place,
      help,
    };
  });
};

export const resultTypeRule = defineHloRule({
  id: "op/stablehlo-result-type",
  summary: "The result of a StableHLO op must have the type that its operands and attributes give.",
  why:
    "Most ops have no say in their result's element type: abs of complex<f32> is f32, and a constant has the type of " +
    "its value. The verifier infers that type and rejects any other.",
  examples: examplePair(
    (result) =>
      inFunction(
        "%x: tensor<4xcomplex<f64>>",
        `%0 = "stablehlo.abs"(%x) : (tensor<4xcomplex<f64>>) -> tensor<4x${result}>`,
      ),
    "f32",
    "f64",
  ),
  local: true,
  constraints: () => ({
    "abs|real|imag": { C2: resultElement(from("operand"), realPart) },
    async_done: { C1: resultType("the value of its future", (op) => known(futureValue(op.item("operand").type))) },
    collective_broadcast: { C3: resultsLike("data") },
    complex: { C3: resultElement(from("lhs"), complexType) },
    constant: { C1: resultType("its value", valueType, holdsValue) },
    "dynamic_broadcast_in_dim|dynamic_reshape": {
      C1: keepsUnquantizedElement,
    },
    dynamic_gather: { C14: resultElement(from("operand")) },
    fft: { C2: resultElement(from("operand"), fftElement) },
    get_tuple_element: { C2: resultType("that member of the tuple", tupleMember) },
    infeed: { C3: tensorsThenToken },
    recv: { unnumbered: tensorsThenToken },
    select: { C2: resultElement(from("on_true")) },
    set_dimension_size: { unnumbered: resultElement(from("operand")) },
    sort: { C2: [resultPer("inputs"), pairedElements("results", "inputs", compatibleElementsForHlo)] },
    tuple: { C1: resultType("the tuple of its operands", (op) => tupleType(op.items("val").map(({ type }) => type))) },
    while: { C3: resultsLike("operand") },
    "chlo.broadcast_and|chlo.broadcast_or|chlo.broadcast_xor": { unnumbered: resultElement(from("lhs")) },
    "chlo.broadcast_complex": { unnumbered: resultElement(from("lhs"), complexType) },
    "chlo.constant": { unnumbered: resultType("its value", valueType) },
    "chlo.constant_like": {
      unnumbered: resultType("its value", valueType, (value, result) => identical(value, elementOf(result))),
    },
    "chlo.top_k": { unnumbered: [resultElement(from("operand")), resultElement(from("operand"), () => i32, 1)] },
    "mhlo.add_dependency|mhlo.gather": { unnumbered: resultElement(from("operand")) },
    "mhlo.all_to_all": { unnumbered: pairedElements("results", "operand", compatibleElementsForHlo) },
    "mhlo.dynamic_reshape": { unnumbered: when(knowsRanks, keepsUnquantizedElement) },
  }),
});
