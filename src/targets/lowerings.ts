// Which TFLite builtins the converter makes of a tf op.

import { builtinTable } from "../tables/read-table.ts";
import { entryOfTfOp } from "./target-table.ts";

interface Lowerings {
  readonly upstream: string;
  /** By name without `tf.`. Each was converted alone, with operands that are not constant and need no broadcast. */
  readonly ops: Readonly<Record<string, readonly string[]>>;
}

/** Undefined for an op that does not convert to builtins, or that was not measured. */
export const loweringOf = (opName: string): readonly string[] | undefined =>
  entryOfTfOp(builtinTable<Lowerings>("generated/targets/tflite-lowerings").ops, opName);
