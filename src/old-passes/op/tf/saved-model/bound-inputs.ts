import { isUndefinedSymbol, resolveSymbol } from "../../../../analysis/symbols.ts";
import { asType } from "../../../../ast/attribute-queries.ts";
import { tensorType, tfType } from "../../../../ast/make-type.ts";
import { entryBlock, signatureOf, symbolName } from "../../../../ast/navigation.ts";
import type { Operation } from "../../../../ast/operation.ts";
import { compatibleShapes, elementCount, sameType, shapeOf, showType } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule, type Finding } from "../../../rule.ts";
import { type Verifier, verifiersByOp } from "../../../verifiers.ts";
import * as saved from "./annotations.ts";

const ASSET = `${saved.PREFIX}asset`;

const globalTensorFault: Verifier = (op) => {
  const [type, value] = [asType(op.attributes.get("type")), op.attributes.get("value")];
  if (!type || type.kind === "unknown") return undefined;
  const fault = (requirement: string, help: string): Finding => ({
    op,
    part: { attribute: "type" },
    message: `the type of global tensor @${symbolName(op)} must ${requirement}, but is ${showType(type)}`,
    help,
  });
  if (value?.kind === "elements" && (type.kind !== "tensor" || !compatibleShapes(type.shape, shapeOf(value.type)))) {
    return fault(`fit its value, ${showType(value.type)}`, "give `type` the shape of the value");
  }
  if (op.attributes.has("is_mutable") || elementCount(type) !== undefined) return undefined;
  return fault("have a static shape, since it is immutable", "spell out every size, or mark it `is_mutable`");
};

function boundType(symbol: Operation): Type | undefined {
  if (symbol.name === ASSET) return tensorType([], tfType("string"));
  const type = asType(symbol.attributes.get("type"));
  return type?.kind === "tensor" ? tensorType([], tfType("resource", [type])) : undefined;
}

const boundInputsFault: Verifier = (op, { module, dialects }) =>
  firstFault(saved.attributesOfEach(op, "argument"), (attributes, at) => {
    const [reference, type] = [attributes.get(saved.BOUND_INPUT), signatureOf(op)?.inputs[at]];
    if (reference?.kind !== "symbol" || !type || type.kind === "unknown") return undefined;
    const symbol = resolveSymbol(op, reference);
    const bound = `argument #${at} of @${symbolName(op)} is bound to @${reference.path[0]}`;
    if (symbol?.name !== ASSET && symbol?.name !== saved.GLOBAL_TENSOR) {
      if (!symbol && !isUndefinedSymbol(op, reference, module, dialects)) return undefined;
      const message = `${bound}, which is ${symbol ? `a ${symbol.name}` : "not defined"}`;
      return { op, message, help: `bind it to a ${saved.GLOBAL_TENSOR} or a ${ASSET} of this module` };
    }
    const expected = boundType(symbol);
    if (!expected || sameType(type, expected)) return undefined;
    const value = entryBlock(op)?.args[at];
    return {
      op,
      message: `${bound} and must be ${showType(expected)}, but is ${showType(type)}`,
      related: [
        ...(value ? [{ value, message: `is ${showType(type)}` }] : []),
        { op: symbol, message: "it is bound to this" },
      ],
      help: `give the argument that type, or change @${reference.path[0]} to match it`,
    };
  });

const example = (element: string) =>
  saved.savedModelExample(
    `(%w: tensor<!tf_type.resource<tensor<4x${element}>>> {${saved.BOUND_INPUT} = @w}) ${saved.EXPORTED_EXAMPLE}`,
  );

export const savedModelType = defineRule({
  id: "op/saved-model-type",
  severity: "error",
  verifier: true,
  summary:
    "A saved model's global tensor must fit its value, and an argument bound to it must be a handle of just its type.",
  why: "The loader passes each variable as a scalar resource, and each asset as a scalar string. TensorFlow's verifier rejects any other type, even one that is only less precise.",
  examples: { failing: example("bf16"), passing: example("f32") },
  ...verifiersByOp({ [saved.GLOBAL_TENSOR]: globalTensorFault, "func.func": boundInputsFault }),
});
