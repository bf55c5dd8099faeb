import type { Attribute, Attributes } from "../../ast/attributes.ts";
import { stringAttribute } from "../../ast/make-attribute.ts";
import { functionType } from "../../ast/make-type.ts";
import { typesOf } from "../../ast/navigation.ts";
import type { Type } from "../../ast/types.ts";
import type { Argument, CustomSyntax, OpParts, OpReader } from "../op-reader.ts";
import { checkTypeCount, readDictionary, readKeywordDictionary, readOperandsInParentheses } from "./shared-forms.ts";

interface Parameter {
  readonly type: Type;
  readonly attributes: Attributes;
}

export const VISIBILITIES = ["public", "private", "nested"];

/** What may follow a function that has no body: its location, the end of its region, or another op or alias. */
const AFTER_DECLARATION = /^(?:$|loc$|func$|module$|\w+\.|[}"%#!{])/;

function setParameterAttributes(parts: OpParts, name: string, parameters: readonly Parameter[]): void {
  if (parameters.every(({ attributes }) => attributes.size === 0)) return;
  const items = parameters.map(({ attributes }): Attribute => ({ kind: "dictionary", entries: attributes }));
  parts.attributes.set(name, { kind: "array", items });
}

export function readFunction(reader: OpReader, parts: OpParts): void {
  const visibility = VISIBILITIES.find((word) => reader.accept(word));
  if (visibility) parts.attributes.set("sym_visibility", stringAttribute(visibility));
  parts.attributes.set("sym_name", stringAttribute(reader.symbol()));
  const parameter = reader.repeatable(
    (): Parameter => ({ type: reader.type(), attributes: reader.optionalDictionary() }),
  );
  const args: Argument[] = [];
  const inputs = reader.bracketed("(", () => {
    const use = reader.peek().kind === "operand" ? reader.operand() : undefined;
    if (use) reader.expect(":");
    const input = parameter();
    const location = reader.optionalLocation();
    if (use) args.push({ use, type: input.type, location });
    return input;
  });
  if (args.length > 0 && args.length < inputs.length)
    reader.reject("a function must name all of its arguments, or none");
  let results: Parameter[] = [];
  if (reader.accept("->")) {
    results = reader.at("(") ? reader.bracketed("(", parameter) : [{ type: reader.type(), attributes: new Map() }];
  }
  parts.attributes.set("function_type", { kind: "type", type: functionType(typesOf(inputs), typesOf(results)) });
  setParameterAttributes(parts, "arg_attrs", inputs);
  setParameterAttributes(parts, "res_attrs", results);
  readKeywordDictionary(reader, parts);
  const hasBody = reader.at("{");
  if (!hasBody && !reader.atLineStart() && !AFTER_DECLARATION.test(reader.peek().text)) reader.expect("{");
  // In the old syntax, where the op is spelled `func`, a declaration is private without the keyword.
  if (!hasBody && !visibility && reader.writtenName === "func")
    parts.attributes.set("sym_visibility", stringAttribute("private"));
  parts.regions.push(hasBody ? reader.region(args) : reader.emptyRegion());
}

function readModule(reader: OpReader, parts: OpParts): void {
  if (reader.peek().kind === "symbol") parts.attributes.set("sym_name", stringAttribute(reader.symbol()));
  readKeywordDictionary(reader, parts);
  parts.regions.push(reader.singleBlockRegion());
}

/** Its one written type is the callee's, which gives those of the other operands and the results. */
function readIndirectCall(reader: OpReader, parts: OpParts): void {
  const callee = reader.operand();
  const args = readOperandsInParentheses(reader);
  readDictionary(reader, parts);
  reader.expect(":");
  const signature = reader.functionType();
  checkTypeCount(reader, args.length, signature.inputs.length);
  parts.operands = [callee, ...args];
  parts.operandTypes = [signature, ...signature.inputs];
  parts.resultTypes = [...signature.results];
}

/** The forms of builtin and func that their tables do not describe in full. */
export const coreSyntax: ReadonlyMap<string, CustomSyntax> = new Map([
  ["builtin.module", readModule],
  ["func.func", readFunction],
  ["func.call_indirect", readIndirectCall],
]);
