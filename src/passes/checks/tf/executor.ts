// A node of a tf_executor graph has data values first, and control tokens after them.
import type { Part } from "../../../dialects/part.ts";

export const isControl = ({ type }: Part): boolean => type.kind === "opaque" && type.name === "tf_executor.control";
export const hasUnknownType = ({ type }: Part): boolean => type.kind === "unknown";

/** The number of values before the first control token. */
export function dataCount(values: readonly Part[]): number {
  const firstControl = values.findIndex(isControl);
  return firstControl < 0 ? values.length : firstControl;
}
