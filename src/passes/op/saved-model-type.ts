import { isUndefinedSymbol, resolveSymbol } from "../../analysis/symbols.ts";
import { asType } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { tensorType, tfType } from "../../ast/make-type.ts";
import { entryBlock, signatureOf, symbolName } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { compatibleShapes, elementCount, sameType, shapeOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { savedModelExample } from "../checks/tf/examples.ts";
import { attributesOfEach, BOUND_INPUT, whileSavedModel } from "../checks/tf/saved-model.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const ASSET = "tf_saved_model.asset";
const GLOBAL_TENSOR = "tf_saved_model.global_tensor";

function fitsItsValue(op: OpView): Finding | undefined {
  const [type, value] = [asType(op.attributes.get("type")), op.attributes.get("value")];
  if (!type || type.kind === "unknown") return undefined;
  const must = (requirement: string, help: string): Finding => ({
    at: op.attribute("type"),
    message: `the type of global tensor @${symbolName(op.node)} must ${requirement}, but is ${showType(type)}`,
    help,
  });
  if (value?.kind === "elements" && (type.kind !== "tensor" || !compatibleShapes(type.shape, shapeOf(value.type)))) {
    return must(`fit its value, ${showType(value.type)}`, "give `type` the shape of the value");
  }
  if (op.attributes.has("is_mutable") || elementCount(type) !== undefined) return undefined;
  return must("have a static shape, since it is immutable", "spell out every size, or mark it `is_mutable`");
}

function boundType(symbol: Operation): Type | undefined {
  if (symbol.name === ASSET) return tensorType([], tfType("string"));
  const type = asType(symbol.attributes.get("type"));
  return type?.kind === "tensor" ? tensorType([], tfType("resource", [type])) : undefined;
}

function bindsItsType(op: OpView, reference: Attribute | undefined, index: number): Finding | undefined {
  const func = op.node;
  const type = signatureOf(func)?.inputs[index];
  if (reference?.kind !== "symbol" || !type || type.kind === "unknown") return undefined;
  const symbol = resolveSymbol(func, reference);
  const bound = `argument #${index} of @${symbolName(func)} is bound to @${reference.path[0]}`;
  if (symbol?.name !== ASSET && symbol?.name !== GLOBAL_TENSOR) {
    if (!symbol && !isUndefinedSymbol(func, reference, op.module, op.dialects)) return undefined;
    const message = `${bound}, which is ${symbol ? `a ${symbol.name}` : "not defined"}`;
    const help = reference.path[0]?.startsWith("__sm_node")
      ? "convert_saved_model leaves lookup tables undefined; run mlir-lint on saved_model.pb for a command that does not"
      : `bind it to a ${GLOBAL_TENSOR} or a ${ASSET} of this module`;
    return { message, help };
  }
  const expected = boundType(symbol);
  if (!expected || sameType(type, expected)) return undefined;
  const argument = entryBlock(func)?.args[index];
  return {
    message: `${bound} and must be ${showType(expected)}, but is ${showType(type)}`,
    related: [
      ...(argument ? [{ at: argument, message: `is ${showType(type)}` }] : []),
      { at: symbol, message: "it is bound to this" },
    ],
    help: `give the argument that type, or change @${reference.path[0]} to match it`,
  };
}

const binding = (element: string) =>
  savedModelExample(`%w: tensor<!tf_type.resource<tensor<4x${element}>>> {${BOUND_INPUT} = @w}`);

export const savedModelType = defineRule({
  id: "op/saved-model-type",
  severity: "error",
  stage: "verifier",
  summary:
    "A saved model's global tensor must fit its value, and an argument bound to it must be a handle of exactly its type.",
  why: "The loader passes each variable as a scalar resource, and each asset as a scalar string. TensorFlow's verifier rejects any other type, even one that is only less precise.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_saved_model.cc"],
  examples: examplePair(binding, "bf16", "f32"),
  checks: {
    "func.func": whileSavedModel((op) =>
      firstFinding(attributesOfEach(op.node, "argument"), (each, at) => bindsItsType(op, each.get(BOUND_INPUT), at)),
    ),
    "tf_saved_model.global_tensor": fitsItsValue,
  },
});
