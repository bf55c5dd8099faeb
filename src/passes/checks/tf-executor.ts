// A node of a tf_executor graph has data values first, and control tokens after them.
import type { Part } from "../../dialects/part.ts";

export const isControl = ({ type }: Part): boolean => type.kind === "opaque" && type.name === "tf_executor.control";
export const isUnknown = ({ type }: Part): boolean => type.kind === "unknown";

/** The number of values before the first control token. */
export function dataCount(values: readonly Part[]): number {
  const firstControl = values.findIndex(isControl);
  return firstControl < 0 ? values.length : firstControl;
}

export const graphExample = (node: string, result: string) => `func.func @main(%x: tensor<4xf32>) {
  %0 = "tf_executor.graph"() ({
    ${node} "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    tf_executor.fetch %y : tensor<4xf32>
  }) : () -> ${result}
  return
}`;

export const IN_ISLAND = "%y, %done = tf_executor.island wraps";
