import type { Attribute } from "../../../ast/attributes.ts";
import { showType } from "../../../ast/type-queries.ts";
import { nearest } from "../../../diagnostics/suggest.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { AttributeConstraint } from "../../../dialects/constraints.ts";
import { describeAttributeConstraint } from "../../../dialects/describe.ts";
import { attributeSatisfies } from "../../../dialects/evaluate-attribute.ts";
import { alternatives, conjuncts, fieldIn } from "../../../dialects/logic.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { AttributeSlot, OpFacts } from "../../../dialects/table.ts";
import type { Finding } from "../../finding.ts";

const clip = (text: string): string => (text.length > 60 ? `${text.slice(0, 59)}…` : text).replace(/\s+/g, " ");

function showAttribute(attribute: Attribute): string {
  switch (attribute.kind) {
    case "integer":
      return attribute.type.text === "i1" ? `${attribute.value !== 0n}` : `${attribute.value} : ${attribute.type.text}`;
    case "float":
      return `${attribute.value}${Number.isInteger(attribute.value) ? ".0" : ""} : ${attribute.type.text}`;
    case "string":
      return `"${clip(attribute.value)}"`;
    case "type":
      return `the type ${showType(attribute.type)}`;
    case "symbol":
      return `@${attribute.path.join("::@")}`;
    case "elements":
      return `a constant ${showType(attribute.type)}`;
    case "array":
      return `an array of ${counted(attribute.items.length, "item")}`;
    case "dense-array":
      return `a dense array of ${attribute.values.length} ${attribute.element.text}`;
    case "dialect":
      return `#${attribute.name}<${clip(attribute.body)}>`;
    default:
      return attribute.kind === "unit" ? "a bare name" : "a dictionary";
  }
}

/** Words that name one reduction in different ops. */
const SYNONYMS = [
  ["add", "sum"],
  ["mul", "prod", "product"],
  ["min", "minimum"],
  ["max", "maximum"],
];

function meantWord(written: string, words: readonly string[]): string | undefined {
  const alike = SYNONYMS.find((group) => group.includes(written.toLowerCase())) ?? [];
  return words.find((word) => alike.includes(word.toLowerCase())) ?? nearest(written, words);
}

function remedy(constraint: AttributeConstraint, attribute: Attribute): string {
  const parts = alternatives(constraint).flatMap(conjuncts);
  const strings = fieldIn(parts, "strings");
  const meant = strings && attribute.kind === "string" && meantWord(attribute.value, strings);
  if (meant) return `write "${meant}"`;
  const cases = fieldIn(parts, "cases");
  const meantCase = cases && attribute.kind === "dialect" && nearest(attribute.body.trim(), cases);
  if (meantCase && attribute.name === fieldIn(parts, "dialect")) return `write ${meantCase}`;
  const [type] = fieldIn([fieldIn(parts, "type")], "oneOf") ?? [];
  if (type && (attribute.kind === "integer" || attribute.kind === "float") && parts.includes(attribute.kind)) {
    const retyped = { ...attribute, type: { ...attribute.type, text: type } };
    if (attributeSatisfies(constraint, retyped)) return `write \`${showAttribute(retyped)}\``;
  }
  return `change it to ${describeAttributeConstraint(constraint)}`;
}

function refusal(part: Part, constraint: AttributeConstraint, attribute: Attribute): Finding {
  // In an array, the first wrong item says more than the whole.
  const itemConstraint = fieldIn(conjuncts(constraint), "items");
  const items = (itemConstraint && part.items) ?? [];
  const at = items.findIndex((item) => attributeSatisfies(itemConstraint ?? "any", item) === false);
  const [culprit, wanted] = items[at] && itemConstraint ? [items[at], itemConstraint] : [attribute, constraint];
  const subject = `${at < 0 ? "" : `item ${at} of `}${part.name} of ${part.op.name}`;
  return {
    at: part,
    message: `${subject} is ${showAttribute(culprit)}, but must be ${describeAttributeConstraint(wanted)}`,
    help: remedy(wanted, culprit),
  };
}

const isWrong = ({ constraint, older }: AttributeSlot, attribute: Attribute): boolean =>
  attributeSatisfies(constraint, attribute) === false && (!older || attributeSatisfies(older, attribute) === false);

/** Each attribute that is written has a value that the op's definition allows. */
export const allowedAttributes = (op: OpView, facts: OpFacts): Finding[] =>
  facts.attributes.flatMap((slot) => {
    const attribute = op.attributes.get(slot.name);
    return attribute && isWrong(slot, attribute) ? refusal(op.attribute(slot.name), slot.constraint, attribute) : [];
  });
