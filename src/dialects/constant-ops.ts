import type { Attribute } from "../ast/attributes.ts";
import { definingOp } from "../ast/navigation.ts";
import type { Value } from "../ast/operation.ts";
import { hlo } from "./op-names.ts";

/** The ops with the `ConstantLike` trait, which are the ones that a verifier takes for constants. */
export const CONSTANT_LIKE: ReadonlySet<string> = new Set([
  "tf.Const",
  "tfl.pseudo_const",
  ...hlo("constant"),
  "chlo.constant",
  "arith.constant",
  "tosa.const",
]);

/** The `value` attribute of the constant op that directly defines a value. Upstream's verifiers look no further. */
export function directConstant(value: Value | undefined): Attribute | undefined {
  const op = definingOp(value);
  return op && CONSTANT_LIKE.has(op.name) ? (op.attributes.get("value") ?? op.attributes.get("values")) : undefined;
}
