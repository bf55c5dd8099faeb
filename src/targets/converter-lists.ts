// What the TFLite converter's source says of the ops that no trial has measured.
import { registeredOp } from "../dialects/tf-registry.ts";
import { builtinTable } from "../tables/read-table.ts";
import { kernelTable } from "./kernel-table.ts";
import { type Outcome, registryName } from "./target-table.ts";

/** By name without `tf.`. */
interface ConverterLists {
  readonly upstream: string;
  /** The ops that some pass of the converter names, and so may turn into others. */
  readonly rewritten: readonly string[];
  /** The ops that SELECT_TF_OPS covers. */
  readonly flex: readonly string[];
}

export const converterLists = () => builtinTable<ConverterLists>("generated/targets/tflite-converter");

/** What becomes of an op that is still there when the model is written. */
export const outcomeWithoutBuiltin = (opName: string): Outcome =>
  converterLists().flex.includes(registryName(opName)) ? "flex" : "fails";

/** Whether the op runs on the stock interpreter when the converter is allowed to write it as a custom op. */
export const hasStockCustomKernel = (opName: string): boolean =>
  kernelTable("interpreter").customOps.includes(registryName(opName));

/** An op of the registry that no pass names cannot become a builtin, whatever its types. */
export const listedOutcome = (opName: string): Outcome =>
  registeredOp(opName) && !converterLists().rewritten.includes(registryName(opName))
    ? outcomeWithoutBuiltin(opName)
    : "unknown";
