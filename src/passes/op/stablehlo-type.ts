import { asType } from "../../ast/attribute-queries.ts";
import { boundsOf } from "../../ast/bounds.ts";
import { typesOf } from "../../ast/navigation.ts";
import { sameType, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import { firstFinding } from "../checks/combine.ts";
import { quantizationOf } from "../checks/hlo/quantization.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

function holdsRankedTensors(type: Type): Finding | undefined {
  if (type.kind !== "opaque" || type.name !== "stablehlo.future") return undefined;
  if (!type.members?.some((member) => member.kind !== "tensor" || !member.shape)) return undefined;
  const help = "write a scalar as a tensor of rank 0, and give each tensor a rank";
  return { message: `${showType(type)} must hold a ranked tensor`, help };
}

function boundsFit(type: Type): Finding | undefined {
  if (type.kind !== "tensor" || !type.encoding?.startsWith("#stablehlo.")) return undefined;
  const [{ shape }, bounds] = [type, boundsOf(type)];
  if (!shape || !bounds) return undefined;
  const help = "give one bound for each dimension, and ? for each static one";
  if (bounds.length !== shape.length) {
    return {
      message: `${showType(type)} has ${counted(bounds.length, "bound")} for ${counted(shape.length, "dimension")}`,
      help,
    };
  }
  const axis = shape.findIndex((size, at) => size !== DYNAMIC && (bounds[at] ?? DYNAMIC) >= 0);
  return axis < 0
    ? undefined
    : { message: `${showType(type)} has a bound on dimension ${axis}, which is static`, help };
}

const signlessStorage: Check = (op) =>
  firstFinding([...op.operands, ...op.results], (part) => {
    const storage = quantizationOf(part)?.storage;
    if (!storage?.spelledSigned) return undefined;
    const message = `${op.name} has a value quantized to si${storage.width}, but StableHLO's signed storage is signless`;
    return { message, help: `write i${storage.width}` };
  });

/** A type is reported where it first appears: in a function's signature, or as a result. */
const newTypesAreValid: Check = (op) => {
  const signature = asType(op.attributes.get("function_type"));
  const types = signature?.kind === "function" ? [...signature.inputs, ...signature.results] : typesOf(op.results);
  return firstFinding(types, (type) => {
    const finding = holdsRankedTensors(type) ?? boundsFit(type);
    return finding && !op.operands.some((operand) => sameType(operand.type, type)) ? finding : undefined;
  });
};

export const stablehloType = defineRule({
  id: "op/stablehlo-type",
  severity: "error",
  stage: "verifier",
  summary:
    "In StableHLO, a future holds ranked tensors, only dynamic dimensions have bounds, and quantized storage is not siN.",
  why: "StableHLO verifies its own types as it reads them, and refuses the module.",
  references: ["stablehlo:stablehlo/dialect/Base.cpp", "stablehlo:stablehlo/dialect/StablehloOps.cpp"],
  examples: examplePair((bounds) => inFunction(`%x: tensor<?x4xf32, #stablehlo.bounds<${bounds}>>`), "8, 8", "8, ?"),
  checks: (name) =>
    name === "func.func" || /^(?:stablehlo|chlo|mhlo)\./.test(name) ? [signlessStorage, newTypesAreValid] : undefined,
});
