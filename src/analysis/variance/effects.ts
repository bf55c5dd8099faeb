// What single ops do to the variance of their operands.
import { asString } from "../../ast/attribute-queries.ts";
import { dialectOf } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { hlo } from "../../dialects/op-names.ts";
import { operatorOf } from "../arithmetic.ts";
import { COLLECTIVES } from "../collective-table.ts";
import type { Span } from "./devices.ts";
import { isRepeated } from "./idioms.ts";
import { combined, SAME, settled, type Variance, varying } from "./variance.ts";

export const COMPUTING_DIALECTS = new Set(["stablehlo", "mhlo", "chlo", "sdy"]);

/** Their results do not follow from all their operands, or from those alone. */
const OPAQUE = new Set([
  ...hlo("infeed", "recv", "rng", "async_start", "async_update", "async_done", "tuple", "get_tuple_element"),
  ...hlo("get_dimension_size", "xla.rng_get_and_update_state", "fusion"),
]);

/** Custom calls that are functions of their operands: linear algebra, top-k, random bits and annotations. */
const PURE_TARGET = /^(?:lapack_|cusolver_|hipsolver_|mhlo\.|cu_threefry|(?:Sharding|Qr|Eigh|ApproxTopK|TopK)$)/;

export function computesFromOperands({ name, attributes }: Operation): boolean {
  if (name.endsWith(".custom_call")) return PURE_TARGET.test(asString(attributes.get("call_target_name")) ?? "");
  return COMPUTING_DIALECTS.has(dialectOf(name)) && !OPAQUE.has(name) && builtinDialects.op(name) !== undefined;
}

/** The variance of the results of an op that `computesFromOperands`. */
export function computedFrom(op: Operation, operands: readonly Variance[]): Variance {
  const operator = operatorOf(op);
  const all = operands.reduce(combined, SAME);
  if (all.partly && (operator === "slice" || operator === "gather")) return settled(all, 0, all.partly);
  // Joined integers are the words of a random key, which are taken apart only to be mixed.
  if (!op.name.endsWith(".concatenate") || dataTypeOf(op.results[0])?.kind === "integer") return all;
  return { ...all, partly: operands.reduce((bits, { varies }) => bits | (all.varies & ~varies), all.partly) };
}

/** The variance of the result of a collective at this index. */
export function exchanged(op: Operation, at: number, operand: Variance, { covered, touched }: Span): Variance {
  const scattered = () => combined(settled(operand, touched), varying(touched, op.results[at]));
  switch (COLLECTIVES.get(op.name)?.kind) {
    case "all-reduce":
    case "all-gather":
    case "broadcast":
      return settled(operand, covered, touched & ~covered);
    case "reduce-scatter":
    case "all-to-all":
      return isRepeated(op.operands[at]) ? settled(operand, 0, touched) : scattered();
    case "permute": {
      const moved = settled(operand, 0, touched & ~operand.varies);
      return { ...moved, shifted: moved.shifted | (moved.varies & touched) };
    }
    default:
      return settled(operand, 0, touched);
  }
}
