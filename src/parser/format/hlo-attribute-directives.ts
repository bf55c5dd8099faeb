import type { Attribute, DialectAttribute } from "../../ast/attributes.ts";
import { denseArray, denseElements, integerAttribute, listText, stringAttribute } from "../../ast/make-attribute.ts";
import { i1, i32, i64 } from "../../ast/make-type.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { checkedAttribute } from "../bodies/text-bodies.ts";
import { expectKey, readIntegers } from "../custom/shared-forms.ts";
import type { OpReader } from "../op-reader.ts";
import { readEnumCase, readIntegerOrBoolean } from "./attribute-spelling.ts";
import { type Directive, fillAttributes } from "./draft.ts";

/** StableHLO and MHLO spell their attributes alike, each under its own name. */
const ownAttribute = (reader: OpReader, mnemonic: string, body: string): DialectAttribute => ({
  kind: "dialect",
  name: `${dialectOf(reader.opName)}.${mnemonic}`,
  body,
});

export const customCallTarget: Directive = (draft, fills) =>
  fillAttributes(draft, fills, [stringAttribute(draft.reader.symbol())]);

const LARGEST_I32 = 2 ** 31 - 1;

/** `e5m10` */
export const exponentMantissa: Directive = (draft, fills) => {
  const { reader } = draft;
  const widths = /^e(\d+)m(\d+)$/.exec(reader.peek().text)?.slice(1).map(Number);
  if (!widths || widths.some((width) => width > LARGEST_I32)) {
    return reader.fail("expected the exponent and mantissa bits, such as e5m10");
  }
  reader.keyword();
  fillAttributes(
    draft,
    fills,
    widths.map((width) => integerAttribute(width, i32)),
  );
};

/** `[start:limit, start:limit:stride]` */
export const sliceRanges: Directive = (draft, fills) => {
  const { reader } = draft;
  const starts: number[] = [];
  const limits: number[] = [];
  const strides = reader.bracketed("[", () => {
    starts.push(reader.integer());
    reader.expect(":");
    limits.push(reader.integer());
    return reader.accept(":") ? reader.integer() : 1;
  });
  fillAttributes(draft, fills, [denseArray(starts), denseArray(limits), denseArray(strides)]);
};

/** `batching_dims = [0] x [0]`, as the fields of the attribute. An empty list has no field. */
function readDimensionPair(reader: OpReader, role: string): string[] {
  expectKey(reader, `${role}_dims`);
  const lhs = readIntegers(reader);
  reader.expect("x");
  const sides = Object.entries({ lhs, rhs: readIntegers(reader) });
  return sides
    .filter(([, list]) => list.length > 0)
    .map(([side, list]) => `${side}_${role}_dimensions = ${listText(list)}`);
}

export const dotDimensionNumbers: Directive = (draft, fills) => {
  const { reader } = draft;
  const fields: string[] = [];
  if (reader.at("batching_dims")) {
    fields.push(...readDimensionPair(reader, "batching"));
    reader.expect(",");
  }
  fields.push(...readDimensionPair(reader, "contracting"));
  fillAttributes(draft, fills, [ownAttribute(reader, "dot", fields.join(", "))]);
};

const PRECISIONS = ["DEFAULT", "HIGH", "HIGHEST"];

function readPrecisions(reader: OpReader): Attribute {
  expectKey(reader, "precision");
  const items = reader.bracketed("[", () => ownAttribute(reader, "precision", readEnumCase(reader, PRECISIONS)));
  return { kind: "array", items };
}

function readAlgorithm(reader: OpReader): Attribute {
  expectKey(reader, "algorithm");
  if (!reader.at("<")) reader.expect("<");
  return reader.shortAttribute(`${dialectOf(reader.opName)}.dot_algorithm`);
}

export const precisionConfig: Directive = (draft, fills) => {
  if (draft.reader.accept(",")) fillAttributes(draft, fills, [readPrecisions(draft.reader)]);
};

export const precisionConfigAndAlgorithm: Directive = (draft, fills) => {
  const { reader } = draft;
  if (!reader.accept(",")) return;
  const precisions = reader.at("algorithm") ? undefined : readPrecisions(reader);
  const algorithm = !precisions || reader.accept(",") ? readAlgorithm(reader) : undefined;
  fillAttributes(draft, fills, [precisions, algorithm]);
};

function readLayout(reader: OpReader): string {
  const label = () => {
    if (reader.peek().kind === "keyword") return reader.keyword();
    // MHLO writes a dimension that has no role as a question mark.
    return reader.accept("?") ? "?" : reader.integer();
  };
  return listText(reader.bracketed("[", label));
}

/** `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]` */
export const convolutionDimensions: Directive = (draft, fills) => {
  const { reader } = draft;
  const input = readLayout(reader);
  reader.expect("x");
  const kernel = readLayout(reader);
  reader.expect("->");
  const layouts = ownAttribute(reader, "conv", `${input}x${kernel}->${readLayout(reader)}`);
  fillAttributes(draft, fills, [checkedAttribute(layouts, (complaint) => reader.reject(complaint))]);
};

function readPadding(reader: OpReader): Attribute {
  const rows = reader.bracketed("[", () => {
    const row = readIntegers(reader);
    if (row.length !== 2) reader.reject(`each pad of ${reader.opName} is a pair [low, high], not ${listText(row)}`);
    return listText(row);
  });
  return denseElements(rows, i64, 2);
}

/** StableHLO keeps these lists as dense arrays, MHLO as tensors. */
function readWindowList(reader: OpReader, boolean: boolean, asArray: boolean): Attribute {
  const values = reader.bracketed("[", () => readIntegerOrBoolean(reader));
  if (!boolean) return asArray ? denseArray(values) : denseElements(values);
  const flags = values.map((value) => value !== 0);
  return asArray ? denseArray(flags.map(Number), i1) : denseElements(flags, i1);
}

const WINDOW_KEYS = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

export const windowAttributes: Directive = (draft, fills) => {
  const { reader } = draft;
  const values: Attribute[] = [];
  while (reader.peek().kind === "keyword") {
    const key = reader.peek().text;
    const at = WINDOW_KEYS.indexOf(key);
    if (at < 0) reader.fail(`a window has the keys ${WINDOW_KEYS.join(", ")}, but not ${key}`);
    if (values[at]) reader.fail(`the window already has a ${key}`);
    expectKey(reader, key);
    const asArray = fills.attributes[at]?.spelling.as === "dense-array";
    values[at] = key === "pad" ? readPadding(reader) : readWindowList(reader, key === "reverse", asArray);
    if (!reader.accept(",")) break;
  }
  fillAttributes(draft, fills, values);
};
