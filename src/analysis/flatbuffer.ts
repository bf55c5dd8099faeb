import { enclosing } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";

/** Whether the op was read from a .tflite file, by our reader or by TensorFlow, and so is past the converter's checks. */
export const isFromFlatbuffer = (op: Operation): boolean =>
  enclosing(op, "builtin.module")?.attributes.has("tfl.schema_version") ?? false;

/**
 * Whether the text is what `mlir-lint print` gives for a .tflite file. It then has the file's own types, where
 * TensorFlow's importer narrows i64 biases and replaces zero scales.
 */
export const isModelFile = (module: Module): boolean => module.ops[0]?.attributes.has("tfl.flatbuffer") ?? false;

/** What the file says of an operator beyond its op. Undefined for a constant, and in any other text. */
export function operatorOf({ attributes }: Operation): { builtin: string; version: number; node: number } | undefined {
  const [builtin, version, node] = ["tfl.builtin", "tfl.version", "tfl.node"].map((name) => attributes.get(name));
  if (builtin?.kind !== "string" || version?.kind !== "integer" || node?.kind !== "integer") return undefined;
  return { builtin: builtin.value, version: Number(version.value), node: Number(node.value) };
}
