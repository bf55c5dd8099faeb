// An op's properties are stored as attribute numbers without names. The op's definition gives the names and the order.

import type { AttributeClass, AttributeTest } from "../../dialects/constraints.ts";
import { evaluate, type Verdict } from "../../dialects/logic.ts";
import type { AttributeSlot, OpFacts } from "../../dialects/table.ts";
import { denseArray } from "../binary/literals.ts";
import { type Container, SINCE } from "./container.ts";
import { Cursor, type Stretch, withFlag } from "./cursor.ts";
import type { Entry } from "./entry.ts";

/** An attribute, or the text of a property that is stored as something else. */
export type Properties = Map<string, Entry | string>;

const CLASSES: Readonly<Record<string, readonly AttributeClass[]>> = {
  ArrayAttr: ["array"],
  DenseArrayAttr: ["dense-array"],
  DenseIntOrFPElementsAttr: ["elements", "dense-elements"],
  DenseResourceElementsAttr: ["elements", "dense-elements"],
  DenseStringElementsAttr: ["elements", "dense-elements"],
  DictionaryAttr: ["dictionary"],
  FlatSymbolRefAttr: ["symbol", "flat-symbol"],
  FloatAttr: ["float"],
  IntegerAttr: ["integer", "bool"],
  SparseElementsAttr: ["elements"],
  StringAttr: ["string"],
  StringAttrWithType: ["string"],
  SymbolRefAttr: ["symbol"],
  TypeAttr: ["type"],
  UnitAttr: ["unit"],
};

/** The properties that are not attributes. Each is stored last, as a byte, and written as a unit attribute. */
const FLAGS: Readonly<Record<string, string>> = { "affine.linearize_index": "disjoint" };

/** Before version 6 they were attributes, and were sorted among the others under these names. */
const SEGMENTS = [
  { trait: "AttrSizedOperandSegments", name: "operandSegmentSizes", sortedAs: "operand_segment_sizes", of: "operands" },
  { trait: "AttrSizedResultSegments", name: "resultSegmentSizes", sortedAs: "result_segment_sizes", of: "results" },
] as const;

/** How many optional attributes another version of an op may lack, or have in addition. */
const MOST_DIFFERENCES = 3;

/** Upstream added these late, so they are the first guess at which optional attributes an older writer lacked. */
const ADDED_LATE = [
  "algorithm",
  "has_dynamic_root",
  "no_inline",
  "result_accuracy",
  "result_tilings",
  "use_shardy_partitioner",
];

/** Tests only the kind of an attribute. Its value is for the rules to judge. */
function hasKind(test: AttributeTest, entry: Entry): Verdict {
  const classes = entry.dialect === "builtin" && entry.isEncoded ? (CLASSES[entry.kind] ?? []) : undefined;
  if (typeof test === "string" && classes) return test === "dialect" ? undefined : classes.includes(test);
  if (typeof test === "string") return test === "dialect" || test === "elements" ? undefined : false;
  if ("dialect" in test) return classes && !test.dialect.startsWith("builtin.") ? false : undefined;
  if ("items" in test) return classes?.includes("array") ? undefined : false;
  return "strings" in test && !classes?.includes("string") ? false : undefined;
}

const fits = ({ constraint, older }: AttributeSlot, entry: Entry): boolean =>
  [constraint, older].some((each) => each && evaluate<AttributeTest>(each, (test) => hasKind(test, entry)) !== false);

/**
 * Each way to pair slots with stored numbers. Where there are fewer numbers, the writer lacked some optional slots.
 * Where there are more, it had some that we lack, which do no harm if they are absent.
 */
function* pairings(
  slots: readonly AttributeSlot[],
  numbers: readonly number[],
  attributes: readonly Entry[],
): Generator<[string, Entry][]> {
  const [[slot, ...laterSlots], [number, ...laterNumbers]] = [slots, numbers];
  if (!slot && number === undefined) yield [];
  if (slot && number !== undefined) {
    const [index, isPresent] = slot.optional ? withFlag(number) : [number, true];
    const entry = isPresent ? attributes[index] : undefined;
    if (entry ? fits(slot, entry) : slot.optional && number === 0) {
      for (const rest of pairings(laterSlots, laterNumbers, attributes))
        yield entry ? [[slot.name, entry], ...rest] : rest;
    }
  }
  if (slots.length > numbers.length && slot?.optional) yield* pairings(laterSlots, numbers, attributes);
  if (slots.length < numbers.length && number === 0) yield* pairings(slots, laterNumbers, attributes);
}

/** Either all the sizes in order, or those that are not zero, each with its place in its low bits. */
function readSegmentSizes(from: Cursor, count: number): string | undefined {
  const sizes = new Array<number>(count).fill(0);
  const [stored, isSparse] = withFlag(from.varint());
  const places = isSparse && stored > 0 ? 2 ** from.varint() : 0;
  for (const [at, number] of from.list(() => from.varint(), stored).entries()) {
    const [place, size] = isSparse ? [number % places, Math.floor(number / places)] : [at, number];
    if (place >= count || size >= 2 ** 31) return undefined;
    sizes[place] = size;
  }
  return denseArray("i32", sizes);
}

export const propertyCursor = ({ file }: Container, { start, length }: Stretch): Cursor =>
  new Cursor(file, start, start + length, "a list of properties");

/**
 * Undefined where the bytes do not fit the definition in exactly one way: nothing marks the version of a layout.
 * Throws where they end too soon.
 */
export function readProperties(
  from: Cursor,
  name: string,
  facts: OpFacts,
  container: Container,
): Properties | undefined {
  const segments = SEGMENTS.filter(({ trait }) => facts.traits.includes(trait));
  const [native, amongAttributes] = container.version >= SINCE.nativeSegmentSizes ? [segments, []] : [[], segments];
  const flag = FLAGS[name];
  const slots = [
    ...facts.attributes.filter((slot) => slot.name !== flag).map((slot) => ({ ...slot, sortedAs: slot.name })),
    ...amongAttributes.map(({ name, sortedAs }) => ({ name, sortedAs, constraint: "dense-array" as const })),
  ].sort((a, b) => (a.sortedAs < b.sortedAs ? -1 : 1));

  const numbers: number[] = [];
  const most = slots.length + (native.length > 0 || flag ? 0 : MOST_DIFFERENCES);
  while (from.remaining > 0 && numbers.length < most) numbers.push(from.varint());
  if (numbers.length < slots.length - MOST_DIFFERENCES) return undefined;
  const earlier = slots.filter((slot) => !("optional" in slot && ADDED_LATE.includes(slot.name)));
  const likeliest = earlier.length === numbers.length ? [...pairings(earlier, numbers, container.attributes)] : [];
  const [first, ...others] = likeliest.length > 0 ? likeliest : pairings(slots, numbers, container.attributes);
  const isSame = (other: [string, Entry][]) =>
    other.length === first?.length &&
    other.every(([key, entry], at) => first[at]?.[0] === key && first[at][1] === entry);
  if (!first || !others.every(isSame)) return undefined;

  const properties: Properties = new Map(first);
  if (flag && from.byte()) properties.set(flag, "unit");
  for (const segment of native) {
    const sizes = readSegmentSizes(from, facts[segment.of].length);
    if (!sizes) return undefined;
    properties.set(segment.name, sizes);
  }
  return from.remaining === 0 ? properties : undefined;
}
