import type { Attribute } from "../../ast/attributes.ts";
import { withElement } from "../../ast/make-type.ts";
import { dialectOf, isImplied, owningOp, parentOp, typesOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { elementOf, sameType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { definitionSpan } from "../../ast/value-names.ts";
import { convertingOp } from "../../dialects/conversions.ts";
import type { Part } from "../../dialects/part.ts";
import { ISLAND } from "../../parser/custom/tf-executor.ts";
import type { Convert } from "../../passes/fix.ts";
import type { Edit } from "../../source/edit.ts";
import { type Editor, required } from "./editor.ts";
import { replacements } from "./retype.ts";
import { imagined } from "./trial.ts";

interface Cast {
  readonly name: string;
  readonly from: Type;
  readonly to: Type;
}

/** TFLite writes the result type of this op a second time, as its `qtype`. */
const TFL_QUANTIZE = "tfl.quantize";

function validCast(editor: Editor, beside: Operation, from: Type, to: Type): Cast {
  const name = required(convertingOp(beside.name, elementOf(from), elementOf(to)));
  const attributes = new Map<string, Attribute>(name === TFL_QUANTIZE ? [["qtype", { kind: "type", type: to }]] : []);
  editor.requireValid(imagined(beside, { operands: [from], results: [to] }, { name, attributes }));
  return { name, from, to };
}

/** A cast in the style of the op beside it: custom or generic, and in an island of its own if that op is. */
function castText(
  { text }: Editor,
  beside: Operation,
  { name, from, to }: Cast,
  input: string,
  output: string,
): string {
  const [inputType, outputType] = [from, to].map((type) => text.spelled(type, beside.start));
  const signature = `(${inputType}) -> ${outputType}`;
  if (text.source.text[beside.nameStart] !== '"' && !name.startsWith("tf")) {
    return `${output} = ${name} ${input} : ${dialectOf(name) === "arith" ? `${inputType} to ${outputType}` : signature}`;
  }
  const generic = `"${name}"(${input})${name === TFL_QUANTIZE ? ` {qtype = ${outputType}}` : ""} : ${signature}`;
  if (text.statementOf(beside).name !== ISLAND.name) return `${output} = ${generic}`;
  return `${output}, ${text.newName(beside, output, "control")} = ${ISLAND.name} ${ISLAND.keyword} ${generic}`;
}

function suffixFor(type: Type): string {
  const element = elementOf(type);
  return element.kind === "complex" || element.kind === "quantized" ? element.kind : element.text;
}

function castsBefore(editor: Editor, op: Operation, casts: readonly (Cast | undefined)[]): Edit[] {
  const names = new Map<string, string>();
  const lines: string[] = [];
  const renamings = op.operands.flatMap((value, index) => {
    const cast = casts[index];
    if (!cast) return [];
    const key = `${value.name} ${cast.to.text}`;
    const name = names.get(key) ?? editor.text.newName(op, value.name, suffixFor(cast.to));
    if (!names.has(key)) lines.push(castText(editor, op, cast, value.name, name));
    names.set(key, name);
    return editor.renameOperand(op, index, name);
  });
  return lines.length > 0 ? [editor.text.before(editor.text.statementOf(op), lines), ...renamings] : [];
}

/** The cast takes over the result's name, so that no use changes. One of a group, such as `%0#1`, cannot give it up. */
function castsAfter(editor: Editor, op: Operation, casts: readonly (Cast | undefined)[]): Edit[] {
  const statement = editor.text.statementOf(op);
  const lines: string[] = [];
  const renamings = statement.results.flatMap((value, index) => {
    const cast = casts[index];
    if (!cast || value.name === "") return [];
    const isOfGroup = value.name.includes("#");
    const name = editor.text.newName(op, value.name, suffixFor(isOfGroup ? cast.to : cast.from));
    lines.push(castText(editor, op, cast, isOfGroup ? value.name : name, isOfGroup ? name : value.name));
    return isOfGroup ? editor.renameUses(value, name) : [{ span: definitionSpan(value), text: name }];
  });
  return lines.length > 0 ? [...renamings, editor.text.after(statement, lines)] : [];
}

/** Only a reducer that computes from its arguments alone can change its type with no cast and no new constant. */
function regionEdits(editor: Editor, op: Operation, { from, to }: NonNullable<Convert["inRegions"]>): Edit[] {
  const widened = (types: readonly Type[]) =>
    types.map((type) => (sameType(elementOf(type), from) ? withElement(type, to) : type));
  const isInside = (value: Value) => {
    const owner = owningOp(value);
    return owner !== undefined && (value.owner?.kind === "block" ? owner : parentOp(owner)) === op;
  };
  const layout = editor.text.layouts.of(op);
  const inner = op.regions.flatMap(({ blocks }) => blocks.flatMap(({ ops }) => ops)).filter((each) => !isImplied(each));
  return replacements(editor.text, layout, layout.argumentTypes, widened(layout.argumentTypes)).edits.concat(
    inner.flatMap((each) => {
      const { operands, results, regions } = each;
      required(operands.length > 0 && operands.every(isInside) && regions.length === 0);
      return editor.retype(each, { operands: widened(typesOf(operands)), results: widened(typesOf(results)) });
    }),
  );
}

export function convertEdits(editor: Editor, { op: view, elements, inRegions }: Convert): Edit[] {
  const op = view.node;
  const typeOf = (part: Part) => {
    const element = elements.get(part);
    return element ? withElement(part.type, element) : part.type;
  };
  const signature = { operands: view.operands.map(typeOf), results: view.results.map(typeOf) };
  const retypings = inRegions
    ? [...editor.retype(op, signature), ...regionEdits(editor, op, inRegions)]
    : editor.retypeValid(op, signature);
  const before = view.operands.map((part) =>
    elements.has(part) ? validCast(editor, op, part.type, typeOf(part)) : undefined,
  );
  const after = view.results.map((part) =>
    elements.has(part) ? validCast(editor, op, typeOf(part), part.type) : undefined,
  );
  return [...retypings, ...castsBefore(editor, op, before), ...castsAfter(editor, op, after)];
}
