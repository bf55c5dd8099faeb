import { complexType, i32, integerType, shapedType, tupleType } from "../../ast/make-type.ts";
import { typesOf } from "../../ast/navigation.ts";
import { futureValue } from "../../ast/stablehlo-future.ts";
import { elementOf, isShaped, quantizedElementOf, realPartOf } from "../../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../../ast/types.ts";
import { compatibleElementsForHlo } from "../../dialects/hlo-compatibility.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { compatible, pairedElements, resultElement, unquantized } from "../checks/hlo/element-types.ts";
import { numberOf } from "../checks/hlo/inputs.ts";
import { operandsIn, resultPer, resultType } from "../checks/hlo/type-lists.ts";
import { unmet } from "../checks/requirement.ts";
import { type Agreement, identical, listMismatch, resultList } from "../checks/type-lists.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const keepsUnquantizedElement = when(unquantized("operand", "results"), resultElement("operand"));

/** MHLO's verifier passes a dynamic reshape whose ranks it does not know. */
const knowsRanks = (op: OpView) =>
  op.operand("operand").shape && op.result().shape && op.operand("output_shape").size(0) !== DYNAMIC;

function fftElement(element: Type, op: OpView): Type | undefined {
  const direction = op.attribute("fft_type").enumCase;
  if (direction === undefined) return undefined;
  return direction === "RFFT" ? complexType(element) : direction === "IRFFT" ? realPartOf(element) : element;
}

const resultsLike =
  (slot: string): Check =>
  (op) =>
    listMismatch(op, resultList(op), operandsIn(op, slot), compatible);

const likeValue = (agree?: Agreement) => resultType("its value", (op) => op.attribute("value").type, agree);

/** A quantized constant is written as its stored integers. */
function holdsValue(value: Type, result: Type): boolean {
  const storage = quantizedElementOf(result)?.storage;
  if (!storage || !isShaped(result)) return identical(value, result);
  const signs = ["signless", storage.signed ? "signed" : "unsigned"] as const;
  return signs.some((sign) =>
    identical(value, shapedType(result.kind, result.shape, integerType(storage.width, sign), result.encoding)),
  );
}

function tupleMember(op: OpView): Type | undefined {
  const [{ type }, index] = [op.operand("operand"), numberOf(op, "index")];
  return type.kind === "tuple" && index !== undefined ? type.members[index] : undefined;
}

const tupleOfOperands = ({ operands }: OpView) =>
  operands.every(({ element }) => element) ? tupleType(typesOf(operands)) : undefined;

const tensorsThenToken: Check = ({ name, results }) => {
  const help = "list the tensors that arrive, and then one token";
  if (results.length === 0) return { message: `${name} has no result, but must give a token`, help };
  return firstFinding(results, (result, at) => {
    const isLast = at === results.length - 1;
    if (!result.element || isShaped(result.type) !== isLast) return undefined;
    return unmet(result, `must be a ${isLast ? "token" : "tensor"}`, help);
  });
};

const absInto = (result: string) => exampleOf("stablehlo.abs", ["tensor<4xcomplex<f64>>"], `tensor<4x${result}>`);

export const stablehloResultType = defineRule({
  id: "op/stablehlo-result-type",
  severity: "error",
  stage: "verifier",
  summary: "The result of a StableHLO op must have the type that its operands and attributes give.",
  why: "The element type of most results is fixed: abs of complex<f32> is f32, and a constant has the type of its value. The verifier infers that type and rejects any other.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp", "stablehlo:stablehlo/dialect/ChloOps.cpp"],
  examples: examplePair(absInto, "f32", "f64"),
  checks: {
    ...forOps(
      ["stablehlo.abs", "stablehlo.real", "stablehlo.imag", "mhlo.abs", "mhlo.real", "mhlo.imag"],
      constraints({ C2: resultElement("operand", realPartOf) }),
    ),
    "stablehlo.async_done": constraints({
      C1: resultType("the value of its future", (op) => futureValue(op.operand("operand").type)),
    }),
    "stablehlo.collective_broadcast": constraints({ C3: resultsLike("data") }),
    ...forOps(["stablehlo.complex", "mhlo.complex"], constraints({ C3: resultElement("lhs", complexType) })),
    ...forOps(["stablehlo.constant", "mhlo.constant"], constraints({ C1: likeValue(holdsValue) })),
    ...forOps(
      ["stablehlo.dynamic_broadcast_in_dim", "mhlo.dynamic_broadcast_in_dim", "stablehlo.dynamic_reshape"],
      constraints({ C1: keepsUnquantizedElement }),
    ),
    ...forOps(["stablehlo.dynamic_gather", "mhlo.dynamic_gather"], constraints({ C14: resultElement("operand") })),
    ...forOps(["stablehlo.fft", "mhlo.fft"], constraints({ C2: resultElement("operand", fftElement) })),
    ...forOps(
      ["stablehlo.get_tuple_element", "mhlo.get_tuple_element"],
      constraints({ C2: resultType("that member of the tuple", tupleMember) }),
    ),
    ...forOps(["stablehlo.infeed", "mhlo.infeed"], constraints({ C3: tensorsThenToken })),
    ...forOps(["stablehlo.recv", "mhlo.recv"], tensorsThenToken),
    ...forOps(["stablehlo.select", "mhlo.select"], constraints({ C2: resultElement("on_true") })),
    ...forOps(["stablehlo.set_dimension_size", "mhlo.set_dimension_size"], resultElement("operand")),
    ...forOps(
      ["stablehlo.sort", "mhlo.sort"],
      constraints({ C2: [resultPer("inputs"), pairedElements("results", "inputs", compatibleElementsForHlo)] }),
    ),
    ...forOps(
      ["stablehlo.tuple", "mhlo.tuple"],
      constraints({ C1: resultType("the tuple of its operands", tupleOfOperands) }),
    ),
    ...forOps(["stablehlo.while", "mhlo.while"], constraints({ C3: resultsLike("operand") })),
    ...forOps(["chlo.broadcast_and", "chlo.broadcast_or", "chlo.broadcast_xor"], resultElement("lhs")),
    "chlo.broadcast_complex": resultElement("lhs", complexType),
    "chlo.constant": likeValue(),
    "chlo.constant_like": likeValue((value, result) => identical(value, elementOf(result))),
    "chlo.top_k": [resultElement("operand"), resultElement("operand", () => i32, 1)],
    ...forOps(["mhlo.add_dependency", "mhlo.gather"], resultElement("operand")),
    "mhlo.all_to_all": pairedElements("results", "operand", compatibleElementsForHlo),
    "mhlo.dynamic_reshape": when(knowsRanks, keepsUnquantizedElement),
  },
});
