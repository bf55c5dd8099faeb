import {
  bitWidth,
  compatibleShapes,
  compatibleSizes,
  sameType,
  shapeOf,
  showType,
} from "../../../../ast/type-queries.ts";
import type { Shape, Type } from "../../../../ast/types.ts";
import { compatibleElementsForHlo } from "../../../../dialects/hlo-compatibility.ts";
import { firstFault } from "../../../first-fault.ts";
import { type Body, type HloOp, type Item, known } from "../hlo-op.ts";
import type { Check, Fault } from "../hlo-rule.ts";
import {
  type Agreement,
  countMismatch,
  type Group,
  isScalar,
  sameButForPrecision,
  typeMismatch,
} from "./element-types.ts";

export const argumentsOf = ({ name, args }: Body): Group => ({ noun: "argument", region: name, items: args });

export const returnedBy = ({ name, returned }: Body): Group => ({ noun: "result", region: name, items: returned });

export const hasCount = (op: HloOp, group: Group, wanted: number): Fault | undefined =>
  group.items.length === wanted ? undefined : countMismatch(op, group, wanted);

function mustBe(op: HloOp, item: Item, wanted: string, against: readonly Item[] = []): Fault {
  return {
    message: `${item.name} of ${op.name} is ${showType(item.type)}, but must be ${wanted}`,
    at: item.place,
    label: `is ${showType(item.type)}`,
    against,
    help: `make ${item.name} ${wanted}`,
  };
}

/** The region takes one scalar for each of these values, of its element type. */
export const takesScalars =
  (region: number, sources: (op: HloOp) => readonly Item[], agree: Agreement = sameType): Check =>
  (op) => {
    const body = op.body(region);
    const wanted = sources(op);
    return (
      hasCount(op, argumentsOf(body), wanted.length) ??
      firstFault(body.args, (arg, at) => {
        const source = known(wanted[at]);
        if (isScalar(arg) && agree(source.element, arg.element)) return undefined;
        return mustBe(op, arg, `tensor<${showType(source.element)}>`, [source]);
      })
    );
  };

/** The region returns one scalar: a boolean, or with `any` whatever it likes. */
export const returnsScalar =
  (region: number, element: "i1" | "any"): Check =>
  (op) => {
    const body = op.body(region);
    return (
      hasCount(op, returnedBy(body), 1) ??
      firstFault(body.returned, (item) => {
        if (isScalar(item) && (element === "any" || item.element.text === element)) return undefined;
        return mustBe(op, item, element === "any" ? "a tensor of rank 0" : "tensor<i1>");
      })
    );
  };

/** As the verifier has it: any float may become any other, though the specification forbids a narrower one. */
function isPromotable(from: Type, to: Type): boolean {
  if (from.kind !== to.kind) return false;
  if (from.kind === "float") return true;
  if (from.kind === "quantized" && to.kind === "quantized" && from.expressed?.text !== to.expressed?.text) return false;
  return known(bitWidth(from)) <= known(bitWidth(to));
}

function promotionFault(op: HloOp, source: Item, accumulator: Item): Fault | undefined {
  if (isPromotable(source.element, accumulator.element)) return undefined;
  const [from, to] = [showType(source.element), showType(accumulator.element)];
  return {
    message: `${op.name} cannot accumulate the ${from} values of ${source.name} in ${to}`,
    at: source.place,
    label: `has element type ${from}`,
    against: [accumulator],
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

/** What one call of a reducer combines. */
export interface Reduction {
  readonly inputs: readonly Item[];
  /** The initial values, or what stands in for them. */
  readonly seeds: readonly Item[];
  /** A reducer may work on slices, with some of these sizes, where its initial values do. Otherwise it takes scalars. */
  readonly sliceSizes?: Shape;
}

function laneFault(op: HloOp, body: Body, { inputs, seeds, sliceSizes }: Reduction, at: number): Fault | undefined {
  const [accumulator, left, right] = [
    known(body.returned[at]),
    known(body.args[at]),
    known(body.args[inputs.length + at]),
  ];
  const seed = known(seeds[at]);
  if (!accumulator.isTensor) return mustBe(op, accumulator, "a tensor");
  const shape = shapeOf(accumulator.type);
  const differs = (arg: Item, agree: Agreement) =>
    !arg.isTensor || !compatibleShapes(shape, shapeOf(arg.type)) || !agree(arg.element, accumulator.element);
  if (differs(left, sameType)) return typeMismatch(op, left, accumulator);
  if (differs(right, sameButForPrecision)) return typeMismatch(op, right, accumulator);
  if (!compatibleShapes(shape, sliceSizes ? shapeOf(seed.type) : [])) {
    return sliceSizes ? typeMismatch(op, accumulator, seed) : mustBe(op, accumulator, "a tensor of rank 0");
  }
  const fault = promotionFault(op, known(inputs[at]), right) ?? promotionFault(op, seed, accumulator);
  if (fault || isSubsequence(shapeOf(right.type) ?? [], sliceSizes ?? [])) return fault;
  return mustBe(op, right, "a scalar, or a slice along the dimensions that are kept");
}

/** The region combines two accumulators into one for each input, and each input can be promoted to its accumulator. */
export const reducer =
  (reductions: (op: HloOp) => readonly Reduction[], region = 0): Check =>
  (op) => {
    const body = op.body(region);
    return firstFault(
      reductions(op),
      (reduction) =>
        hasCount(op, argumentsOf(body), 2 * reduction.inputs.length) ??
        hasCount(op, returnedBy(body), reduction.inputs.length) ??
        firstFault(reduction.inputs, (_, at) => laneFault(op, body, reduction, at)),
    );
  };

/** Each result has the element type that the region returns for it. A region that returns one value serves them all. */
export const resultsFromRegion =
  (region = 0, agree: Agreement = compatibleElementsForHlo): Check =>
  (op) => {
    const { returned } = op.body(region);
    return firstFault(op.items("results"), (result, at) => {
      const source = known(returned.length === 1 ? returned[0] : returned[at]);
      if (agree(source.element, result.element)) return undefined;
      const [found, wanted] = [showType(result.element), showType(source.element)];
      return {
        message: `${result.name} of ${op.name} has element type ${found}, but its region computes ${wanted}`,
        at: result.place,
        label: `has element type ${found}`,
        against: [source],
        help: `give ${result.name} element type ${wanted}, and convert it to ${found} afterwards`,
      };
    });
  };

/** One result for each value of a slot. */
export const resultPer =
  (slot: string): Check =>
  (op) => {
    const [results, inputs] = [op.items("results"), op.items(slot)];
    if (results.length === inputs.length) return undefined;
    return countMismatch(op, { noun: "result", items: results }, inputs.length, { noun: "input", items: inputs });
  };
