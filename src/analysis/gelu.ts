// TFLite has no builtin for the error function, but its converter fuses one spelling of GELU around it.
import type { Operation, Value } from "../ast/operation.ts";
import { constantScalar } from "./constants.ts";
import { originalOf } from "./copies.ts";
import { firstRealUse, producerOf } from "./flow.ts";
import { isFoldableWhenFrozen } from "./folding.ts";

/** A value as another one times a constant. The factor is undefined where the constant has yet to be folded. */
function asScaled(value: Value | undefined): { of: Value | undefined; factor: number | undefined } | undefined {
  const op = producerOf(value);
  const [left, right] = op?.operands ?? [];
  if (op?.name === "tf.Mul" && isFoldableWhenFrozen(left)) return { of: right, factor: constantScalar(left) };
  if (!isFoldableWhenFrozen(right)) return undefined;
  const constant = constantScalar(right);
  if (op?.name === "tf.Mul") return { of: left, factor: constant };
  return op?.name === "tf.RealDiv" || op?.name === "tf.Div"
    ? { of: left, factor: constant && 1 / constant }
    : undefined;
}

function negated(value: Value | undefined): Value | undefined {
  const op = producerOf(value);
  return op?.name === "tf.Neg" ? op.operands[0] : undefined;
}

const isAbout = (found: number | undefined, wanted: number) => found !== undefined && Math.abs(found - wanted) < 1e-7;

/**
 * How closely an op is the middle of `(0.5 * x) * (1 + erf(x / √2))` or `(0.5 * x) * erfc(-x / √2)`. With the same ops in
 * the same order, but other or unknown values, it is `similar`.
 */
export function geluAround({ name, operands, results }: Operation): "exact" | "similar" | undefined {
  if (name !== "tf.Erf" && name !== "tf.Erfc") return undefined;
  const sum = name === "tf.Erf" ? firstRealUse(results[0]) : undefined;
  if (sum && sum.op.name !== "tf.AddV2" && sum.op.name !== "tf.Add") return undefined;
  const product = firstRealUse((sum?.op.results ?? results)[0]);
  const half = product?.op.name === "tf.Mul" && product.operand === 1 ? asScaled(product.op.operands[0]) : undefined;
  if (!half) return undefined;
  const scaled = asScaled(operands[0]);
  const isExact =
    isAbout(half.factor, 0.5) &&
    isAbout(scaled?.factor, Math.SQRT1_2) &&
    (!sum || constantScalar(sum.op.operands[1 - sum.operand]) === 1) &&
    originalOf(half.of) === originalOf(sum ? scaled?.of : negated(scaled?.of));
  return isExact ? "exact" : "similar";
}
