// What a caller passes to a model, and gets back.

import { originOf } from "../../analysis/origin.ts";
import { isHousekeeping } from "../../analysis/placement.ts";
import { asString } from "../../ast/attribute-queries.ts";
import type { Attribute, Attributes } from "../../ast/attributes.ts";
import { entryBlock, isPublic, signatureOf, symbolName, terminatorOf } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { perTensorOf } from "../../ast/quantized.ts";
import { elementOf, isResource, shapeOf, showType } from "../../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../../ast/types.ts";
import { attributesOfEach, BOUND_INPUT, INDEX_PATH } from "../../passes/checks/tf/saved-model.ts";
import type { SourceText } from "../../source/source-text.ts";
import type { Subject } from "./places.ts";
import { typeName } from "./type-sizes.ts";

/** The attributes in which TFLite, TensorFlow and JAX name a tensor, the caller's own name first. */
const NAMES = ["tfl.signature_name", INDEX_PATH, "tf._user_specified_name", "jax.arg_info", "jax.result_info"];

const textOf = (name: Attribute | undefined) => asString(name?.kind === "array" ? name.items.at(-1) : name);

function entryNames(func: Operation, direction: "input" | "output"): string[] {
  const entry = func.attributes.get("tf.entry_function");
  return asString(entry?.kind === "dictionary" ? entry.entries.get(`${direction}s`) : undefined)?.split(",") ?? [];
}

function described(type: Type) {
  const stored = perTensorOf({ type });
  return {
    type: typeName(type) ?? showType(elementOf(type)),
    shape: shapeOf(type)?.map((size) => (size === DYNAMIC ? null : size)) ?? null,
    scale: stored?.scale ?? null,
    zeroPoint: stored?.zeroPoint ?? null,
    range: stored?.range ?? null,
  };
}

function tensorsOf(func: Operation, direction: "input" | "output", module: Module, source: SourceText) {
  const types = signatureOf(func)?.[direction === "input" ? "inputs" : "results"] ?? [];
  const attributes = attributesOfEach(func, direction === "input" ? "argument" : "result");
  const [listed, args] = [entryNames(func, direction), direction === "input" ? entryBlock(func)?.args : undefined];
  const nameOf = (own: Attributes | undefined, index: number) => {
    const argument = args?.[index];
    const tensor = argument ?? (direction === "output" ? terminatorOf(func)?.operands[index] : undefined);
    const inFile = tensor && source.generated?.origins.get(source.lineOf(tensor.offset))?.name;
    const written = NAMES.map((name) => textOf(own?.get(name))).find(Boolean);
    const located = argument && originOf(argument, module)?.name;
    return written || listed[index] || located || inFile || argument?.name || `${direction} ${index}`;
  };
  // TensorFlow binds variables and tables to arguments, which no caller passes.
  return types.flatMap((type, index) =>
    attributes[index]?.has(BOUND_INPUT) || isResource(elementOf(type))
      ? []
      : { function: symbolName(func) ?? "", direction, name: nameOf(attributes[index], index), ...described(type) },
  );
}

export const interfaceOf = ({ module, ops }: Subject, source: SourceText) =>
  ops
    .filter((op) => op.name === "func.func" && isPublic(op) && entryBlock(op) && !isHousekeeping(op))
    .flatMap((func) => [...tensorsOf(func, "input", module, source), ...tensorsOf(func, "output", module, source)]);
