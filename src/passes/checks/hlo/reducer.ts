import { bitWidth, compatibleShapes, compatibleSizes, isShaped, sameType } from "../../../ast/type-queries.ts";
import type { Shape, Type } from "../../../ast/types.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { shownWithType } from "../requirement.ts";
import type { Agreement } from "../type-lists.ts";
import { elementsAgree, elementText, sameButForPrecision } from "./element-types.ts";
import { type Body, inBody, mustBe } from "./regions.ts";
import { hasCount, typeDiffersFrom } from "./type-lists.ts";

/** What one call of a reducer combines. */
export interface Reduction {
  readonly inputs: readonly Part[];
  /** The initial values, or what stands in for them. */
  readonly seeds: readonly Part[];
  /** Where the initial values are slices with some of these sizes, so are the accumulators. Otherwise they are scalars. */
  readonly sliceSizes?: Shape;
}

/** The verifier lets any float become any other, though the specification forbids a narrower one. */
function isPromotable(from: Type, to: Type): boolean {
  if (from.kind !== to.kind) return false;
  if (from.kind === "quantized" && to.kind === "quantized" && from.expressed?.text !== to.expressed?.text) return false;
  const [fromBits, toBits] = [bitWidth(from), bitWidth(to)];
  return from.kind === "float" || fromBits === undefined || toBits === undefined || fromBits <= toBits;
}

function promotes(source: Part, accumulator: Part): Finding | undefined {
  if (elementsAgree(source, accumulator, isPromotable)) return undefined;
  const [from, to] = [elementText(source), elementText(accumulator)];
  return {
    at: source,
    message: `${source.op.name} cannot accumulate the ${from} values of ${source.name} in ${to}`,
    label: `has element type ${from}`,
    related: [shownWithType(accumulator)],
    notes: ["values are converted to the reducer's type first, which must be of the same kind and at least as wide"],
    help: `use ${from} for the reducer and the result, or convert ${source.name} to ${to} first`,
  };
}

/** Whether dropping some of the allowed sizes leaves the shape. */
function isSubsequence(shape: Shape, allowed: Shape): boolean {
  let matched = 0;
  for (const size of allowed) {
    const next = shape[matched];
    if (next !== undefined && compatibleSizes(size, next)) matched++;
  }
  return matched === shape.length;
}

/** Checks the two arguments and the result that the reducer has for one input. */
function accumulates(
  { args, returned }: Body,
  { inputs, seeds, sliceSizes }: Reduction,
  at: number,
): Finding | undefined {
  const [input, seed, accumulator] = [inputs[at], seeds[at], returned[at]];
  const [left, right] = [args[at], args[inputs.length + at]];
  if (!input || !seed || !accumulator || !left || !right) return undefined;
  if (!isShaped(accumulator.type)) return mustBe(accumulator, "a tensor");
  const agrees = (arg: Part, agree: Agreement) =>
    isShaped(arg.type) && compatibleShapes(accumulator.shape, arg.shape) && elementsAgree(arg, accumulator, agree);
  if (!agrees(left, sameType)) return typeDiffersFrom(left, accumulator);
  if (!agrees(right, sameButForPrecision)) return typeDiffersFrom(right, accumulator);
  if (!compatibleShapes(accumulator.shape, sliceSizes ? seed.shape : [])) {
    return sliceSizes ? typeDiffersFrom(accumulator, seed) : mustBe(accumulator, "a tensor of rank 0");
  }
  const finding = promotes(input, right) ?? promotes(seed, accumulator);
  if (finding || isSubsequence(right.shape ?? [], sliceSizes ?? [])) return finding;
  return mustBe(right, "a scalar, or a slice along the dimensions that are kept");
}

/** The region combines two accumulators into one for each input, and each input can be promoted to its accumulator. */
export const reducer = (reductionsOf: (op: OpView) => readonly Reduction[] | undefined, index = 0): Check =>
  inBody(index, (body, op) =>
    firstFinding(
      reductionsOf(op),
      (reduction) =>
        hasCount(op, body.takes, 2 * reduction.inputs.length) ??
        hasCount(op, body.gives, reduction.inputs.length) ??
        firstFinding(reduction.inputs, (_, at) => accumulates(body, reduction, at)),
    ),
  );
