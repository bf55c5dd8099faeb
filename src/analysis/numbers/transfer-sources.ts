// The ranges of operators that make numbers, or make them out of bits.
import { asInteger } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { floatFromBits } from "../../ast/float-formats.ts";
import type { Operation } from "../../ast/operation.ts";
import { bitWidth, shapeOf } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { memoize } from "../../collections/memoize.ts";
import { writtenValues } from "../constants.ts";
import { inputShapeOf } from "./counts.ts";
import { between, hull, spanning } from "./interval.ts";
import { ANYTHING, type Range, rangeFrom, rangeOfNumbers, within } from "./range.ts";
import type { Term } from "./term.ts";
import type { Transfers } from "./transfer.ts";

/** A longer constant holds weights or a table. Reading all of those would cost more than the rest of a run. */
const LONGEST_CONSTANT = 8192;

const rangeOfAttribute = memoize((attribute: Attribute): Range => {
  const content = attribute.kind === "elements" ? attribute.content : undefined;
  const length = content?.form === "hex" ? content.bytes : content?.form === "literal" ? content.text.length : 0;
  return rangeOfNumbers((length <= LONGEST_CONSTANT && writtenValues(attribute)) || []);
});

const NOT_NEGATIVE_WHOLE = rangeFrom(between(0, Infinity), 1);

function affineBounds({ attributes }: Operation): (number | undefined)[] {
  const constantOf = (map: Attribute | undefined) => {
    const digits = map?.kind === "dialect" ? /->\s*\((-?\d+)\)$/.exec(map.body)?.[1] : undefined;
    return digits === undefined ? undefined : Number(digits);
  };
  return [
    ...["lowerBoundMap", "upperBoundMap"].map((name) => constantOf(attributes.get(name))),
    asInteger(attributes.get("step")),
  ];
}

/** The numbers that an iota, a range or a loop's counter goes through, where they are known. */
export function sequenceOf({ operator, op, value, inputs }: Term) {
  const shape = shapeOf(value?.type);
  if (operator === "iota") {
    const count = shape?.[asInteger(op.attributes.get("iota_dimension")) ?? -1] ?? DYNAMIC;
    return count === DYNAMIC ? undefined : { start: 0, step: 1, count };
  }
  if (operator !== "range" && operator !== "counter") return undefined;
  const [start, limit, step] = op.name === "affine.for" ? affineBounds(op) : inputs.map((input) => input.constant);
  if (start === undefined || !step) return undefined;
  const count = limit === undefined ? (shape?.[0] ?? DYNAMIC) : Math.max(0, Math.ceil((limit - start) / step));
  return count >= 0 && Number.isSafeInteger(count) ? { start, step, count } : undefined;
}

function counting(term: Term, first: Range, limit: Range, stride: Range): Range {
  const sequence = sequenceOf(term);
  if (sequence) {
    const { start, step, count } = sequence;
    return rangeOfNumbers(
      [start, start + Math.min(1, count) * step, start + Math.max(0, count - 1) * step].slice(0, count > 1 ? 3 : 1),
    );
  }
  if (term.operator === "iota") return NOT_NEGATIVE_WHOLE;
  return rangeFrom(hull(first, limit), Math.min(first.grain, stride.grain));
}

const bitsUpTo = (greatest: number) => 2 ** Math.ceil(Math.log2(greatest + 1)) - 1;
const isBits = ({ least, greatest }: Range) => least >= 0 && greatest < 2 ** 32;

/** Positive floats rise with their bit patterns, which is how a sampler makes [1, 2) from random bits. */
function fromBits({ format, type, inputs: [bits] }: Term, pattern: Range): Range {
  if (!format || !type || bits?.type?.kind !== "integer" || bits.type.width !== bitWidth(type)) return ANYTHING;
  if (!within(pattern, between(0, 2 ** (bits.type.width - 1) - 1)) || !isBits(pattern)) return ANYTHING;
  const ends = [pattern.least, pattern.greatest].map((end) => floatFromBits(BigInt(end), format));
  return rangeFrom(spanning(ends));
}

/** The same bits mean -1 where arith extends an i1 by its sign. */
const extendsSign = ({ op, inputs }: Term) =>
  inputs[0]?.type?.text === "i1" && /^arith\.(extsi|sitofp|index_cast)$/.test(op.name);

export const SOURCES: Transfers = {
  constant: ({ op }) => {
    const attribute = op.attributes.get("value") ?? op.attributes.get("values");
    return attribute ? rangeOfAttribute(attribute) : ANYTHING;
  },
  zeros: () => rangeOfNumbers([0]),
  ones: () => rangeOfNumbers([1]),
  iota: counting,
  range: counting,
  counter: counting,
  size: (term) => {
    const shape = inputShapeOf(term);
    const isShape = shapeOf(term.value?.type)?.length === 1 && shape && !shape.includes(DYNAMIC);
    return isShape && shape.length > 0 ? rangeFrom(spanning(shape), 1) : NOT_NEGATIVE_WHOLE;
  },
  uniform: ({ format }) => (format ? rangeFrom(between(0, 1), 0, between(0, 1)) : ANYTHING),
  convert: (term, a) => (extendsSign(term) ? rangeFrom(between(-1, 0), 1) : a),
  convertUnsigned: (_, a) => (a.least >= 0 ? a : NOT_NEGATIVE_WHOLE),
  requantize: (_, a) => a,
  bitcast: fromBits,
  and: (_, a, b) =>
    a.least >= 0 || b.least >= 0
      ? rangeFrom(between(0, Math.min(...[a, b].map((each) => (each.least >= 0 ? each.greatest : Infinity)))), 1)
      : ANYTHING,
  or: (_, a, b) => {
    if (!isBits(a) || !isBits(b)) return ANYTHING;
    const most = Math.min(a.greatest + b.greatest, bitsUpTo(Math.max(a.greatest, b.greatest)));
    return rangeFrom(between(Math.max(a.least, b.least), most), 1);
  },
  shiftRight: ({ type, op }, a, by) => {
    if (type?.kind !== "integer" || a.least < 0 || !within(by, between(0, type.width - 1))) return ANYTHING;
    // An arithmetic shift copies the top bit, even that of an unsigned number.
    if (op.name.endsWith("arithmetic") && a.greatest >= 2 ** (type.width - 1)) return ANYTHING;
    return rangeFrom(between(Math.floor(a.least / 2 ** by.greatest), Math.floor(a.greatest / 2 ** by.least)), 1);
  },
};
