import { dialectOf } from "../ast/navigation.ts";
import type { Module } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";

const TENSORFLOW = ["tf", "tf_device", "tf_executor", "tf_saved_model", "tfl"];

/** The dialects that have an op in the module. */
export const dialectsUsed = memoize(
  ({ ops }: Module): ReadonlySet<string> => new Set([...new Set(ops.map(({ name }) => name))].map(dialectOf)),
);

/** Whether the module has an op of TensorFlow or of TFLite. */
export const usesTensorFlow = (module: Module): boolean =>
  [...dialectsUsed(module)].some((dialect) => TENSORFLOW.includes(dialect));
