import { owningOp, terminatorOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { canonicalName, definitionSpan } from "../ast/value-names.ts";
import { OpView } from "../dialects/op-view.ts";
import { Part } from "../dialects/part.ts";
import type { Place } from "../passes/finding.ts";
import type { Span } from "../source/span.ts";

/** The search for a part of an op stops after this many characters. */
const LONGEST_SEARCH = 200_000;
const OP_NAME = /"[^"\n]{0,200}"|[\w$.]{1,200}/y;
const VALUE_NAME = /%[\w$.-]+(?:#\d+)?/g;
const SHORT_VALUE = /\s*=\s*(?:"[^"\\]{0,80}"|[-\w.@+]{1,40}(?=[\s,}]))/y;

const spanAt = (start: number, length: number): Span => ({ start, end: start + length });

export function opNameSpan(text: string, op: Operation): Span {
  OP_NAME.lastIndex = op.nameStart;
  return spanAt(op.nameStart, OP_NAME.exec(text)?.[0].length ?? Math.min(1, text.length - op.nameStart));
}

function valueSpan(text: string, value: Value): Span {
  if (value.name !== "") return definitionSpan(value);
  const op = owningOp(value);
  return op ? opNameSpan(text, op) : spanAt(value.offset, 0);
}

/** The stretches of an op's own text, around the ops in its regions. */
function ownText(text: string, op: Operation): { readonly start: number; readonly text: string }[] {
  const inner = op.regions.flatMap(({ blocks }) =>
    blocks.flatMap(({ ops }) => [ops[0] ?? [], ops.at(-1) ?? []].flat()),
  );
  const written = inner.filter(({ start }) => start > op.start);
  const stretch = (start: number, end: number) => ({
    start,
    text: text.slice(start, Math.min(end, start + LONGEST_SEARCH)),
  });
  const [first, last] = [written[0], written.at(-1)];
  return first && last
    ? [stretch(op.nameStart, first.start), stretch(last.end, op.end)]
    : [stretch(op.nameStart, op.end)];
}

function operandSpan(text: string, op: Operation, index: number): Span | undefined {
  const value = op.operands[index];
  const [head] = ownText(text, op);
  if (!value || !head) return undefined;
  let earlierUses = op.operands.slice(0, index).filter((other) => other === value).length;
  const wanted = canonicalName(value.name);
  for (const { 0: name, index: at } of head.text.matchAll(VALUE_NAME)) {
    if (canonicalName(name) === wanted && earlierUses-- === 0) return spanAt(head.start + at, name.length);
  }
  return undefined;
}

/** The result's type where it is written, and else its name. */
function resultSpan(text: string, op: Operation, index: number): Span | undefined {
  const value = op.results[index];
  const tail = ownText(text, op).at(-1);
  if (!value || !tail) return undefined;
  const spelling = value.type.text;
  let at = tail.text.length;
  for (const later of op.results.slice(index)) {
    if (later.type.text === spelling && at > 0) at = tail.text.lastIndexOf(spelling, at - 1);
  }
  const standsAlone = at > 0 && /[\s(>,:]/.test(tail.text.charAt(at - 1));
  if (standsAlone) return spanAt(tail.start + at, spelling.length);
  return value.name === "" ? undefined : valueSpan(text, value);
}

function attributeSpan(text: string, op: Operation, name: string): Span | undefined {
  for (const stretch of ownText(text, op)) {
    for (let at = stretch.text.indexOf(name); at > 0; at = stretch.text.indexOf(name, at + name.length + 1)) {
      const end = at + name.length;
      if (!/[\s{,]/.test(stretch.text.charAt(at - 1)) || !/[\s=,}]/.test(stretch.text.charAt(end))) continue;
      SHORT_VALUE.lastIndex = end;
      return spanAt(stretch.start + at, name.length + (SHORT_VALUE.exec(stretch.text)?.[0].length ?? 0));
    }
  }
  return undefined;
}

function partSpan(text: string, part: Part): Span {
  const { place, value } = part;
  const op = part.op.node;
  if (place.role === "attribute") return attributeSpan(text, op, place.attribute) ?? opNameSpan(text, op);
  if (place.role === "argument" && value) return valueSpan(text, value);
  const holder = ("region" in place && terminatorOf(op, place.region)) || op;
  const find = place.role === "result" ? resultSpan : operandSpan;
  return find(text, holder, place.index) ?? opNameSpan(text, holder);
}

/** Finds a place in the text. The tree keeps no spans for the parts of an op, since few are ever wanted. */
export function spanOfPlace(text: string, place: Place): Span {
  if (place instanceof Part) return partSpan(text, place);
  if (place instanceof OpView) return opNameSpan(text, place.node);
  if ("owner" in place) return valueSpan(text, place);
  return "kind" in place ? opNameSpan(text, place) : place;
}

/** The op that a place belongs to. */
export function opOfPlace(place: Place): Operation | undefined {
  if (place instanceof Part) return place.op.node;
  if (place instanceof OpView) return place.node;
  if ("owner" in place) return owningOp(place);
  return "kind" in place ? place : undefined;
}
