import { enclosing } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";

/** Whether the op was read back from a .tflite file, and so is past all the converter's checks. */
export const isFromFlatbuffer = (op: Operation): boolean =>
  enclosing(op, "builtin.module")?.attributes.has("tfl.schema_version") ?? false;
