import { isImplied, owningOp, terminatorOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { canonicalName, definitionSpan } from "../ast/value-names.ts";
import { OpView } from "../dialects/op-view.ts";
import { Part } from "../dialects/part.ts";
import type { Layouts } from "../parser/layout/layouts.ts";
import { Scanner } from "../parser/scan/scanner.ts";
import * as t from "../parser/scan/tokens.ts";
import type { Place } from "../passes/finding.ts";
import type { Span } from "../source/span.ts";

const LONGEST_NAME = 200;
const FEW_OPERANDS = 8;
/** A caret covers an attribute's value too, where that is a single token of up to this length. */
const LONGEST_VALUE = 82;

export function opNameSpan(text: string, { nameStart: start }: Operation): Span {
  const name = new Scanner(text, start, Math.min(start + LONGEST_NAME, text.length)).next();
  return { start, end: name.startOffset === start ? t.endOf(name) : start + 1 };
}

function valueSpan(layouts: Layouts, value: Value): Span {
  if (value.name !== "") return definitionSpan(value);
  const op = owningOp(value);
  return op ? opNameSpan(layouts.text, op) : { start: value.offset, end: value.offset };
}

function firstToken(layouts: Layouts, op: Operation, isWanted: (token: t.Token) => boolean): Span | undefined {
  for (const token of layouts.ownTokens(op)) if (isWanted(token)) return t.spanOf(token);
  return undefined;
}

/** In an op without regions, the name of a value that it uses once is enough, which spares reading the op again. */
function isToldByName(op: Operation, value: Value): boolean {
  const { operands } = op;
  const isUsedOnce = operands.length <= FEW_OPERANDS && operands.filter(({ name }) => name === value.name).length === 1;
  return isUsedOnce && op.regions.length === 0 && !isImplied(op);
}

function operandSpan(layouts: Layouts, op: Operation, index: number): Span | undefined {
  const value = op.operands[index];
  if (!value) return undefined;
  const named = () => firstToken(layouts, op, ({ image }) => canonicalName(image) === canonicalName(value.name));
  const found = isToldByName(op, value) && named();
  if (found) return found;
  const layout = layouts.of(op);
  return layout.isRead ? layout.operands[index] : named();
}

/** The result's type where it is written, and else its name. */
function resultSpan(layouts: Layouts, op: Operation, index: number): Span | undefined {
  const [layout, value] = [layouts.of(op), op.results[index]];
  return layout.spanOf(layout.resultTypes[index]) ?? (value?.name ? definitionSpan(value) : undefined);
}

/** Extends the span of an attribute's name over a short value, as in `axis = -1`. */
function withShortValue(layouts: Layouts, key: Span, op: Operation): Span {
  const [equals, first, second] = layouts.tokensIn({ start: key.end, end: op.end });
  const last = first?.tokenType === t.Minus ? second : first;
  if (equals?.tokenType !== t.Equals || !last || last.image.length > LONGEST_VALUE) return key;
  const isWhole = /^["\w@]/.test(last.image) && /[\s,}]/.test(layouts.text.charAt(t.endOf(last)));
  return isWhole ? { start: key.start, end: t.endOf(last) } : key;
}

/** Outside a dictionary, a custom syntax most often brings an attribute in by its name. */
function attributeSpan(layouts: Layouts, op: Operation, name: string): Span | undefined {
  const key = layouts.of(op).entry(name)?.key ?? firstToken(layouts, op, ({ image }) => image === name);
  return key && withShortValue(layouts, key, op);
}

function partSpan(layouts: Layouts, part: Part): Span {
  const { place, value } = part;
  const op = part.op.node;
  if (place.role === "attribute") return attributeSpan(layouts, op, place.attribute) ?? opNameSpan(layouts.text, op);
  if (place.role === "argument" && value) return valueSpan(layouts, value);
  const holder = ("region" in place && terminatorOf(op, place.region)) || op;
  const find = place.role === "result" ? resultSpan : operandSpan;
  return find(layouts, holder, place.index) ?? opNameSpan(layouts.text, holder);
}

/** Finds a place in the text. */
export function spanOfPlace(layouts: Layouts, place: Place): Span {
  if (place instanceof Part) return partSpan(layouts, place);
  if (place instanceof OpView) return opNameSpan(layouts.text, place.node);
  if ("owner" in place) return valueSpan(layouts, place);
  return "kind" in place ? opNameSpan(layouts.text, place) : place;
}

/** The op that a place belongs to. */
export function opOfPlace(place: Place): Operation | undefined {
  if (place instanceof Part) return place.op.node;
  if (place instanceof OpView) return place.node;
  if ("owner" in place) return owningOp(place);
  return "kind" in place ? place : undefined;
}
