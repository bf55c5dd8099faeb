import * as v from "valibot";
import { DIRECTIVE_NAMES, type SyntaxElement } from "./syntax-elements.ts";

const position = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(10_000));
const wholeList = v.picklist(["operands", "results"]);
const group = v.union([wholeList, v.strictObject({ operand: position }), v.strictObject({ result: position })]);
export const onlyTrue = v.exactOptional(v.literal(true));
const text = v.string();

const spelling = v.variant("as", [
  v.strictObject({ as: v.picklist(["any", "array", "symbol", "type", "string", "symbol-name"]) }),
  v.strictObject({ as: v.literal("number"), type: text }),
  v.strictObject({ as: v.literal("dense-array"), type: text }),
  v.strictObject({
    as: v.literal("integer-enum"),
    type: text,
    cases: v.record(text, v.pipe(v.number(), v.integer())),
    separator: v.exactOptional(text),
  }),
  v.strictObject({ as: v.literal("enum"), attribute: text, cases: v.array(text) }),
  v.strictObject({ as: v.literal("bracketed"), attribute: text, open: v.picklist(["<", "[", "{", "("]) }),
]);

const typeSource = v.union([
  v.strictObject({ fixed: text }),
  v.strictObject({ attribute: text }),
  v.strictObject({ like: group, boolean: onlyTrue }),
  v.strictObject({ elementOf: group }),
]);

/** The `syntax` of an op in a user's table. */
export const syntaxSchema: v.GenericSchema<readonly SyntaxElement[]> = v.array(
  v.lazy((input) => (typeof input === "string" ? text : step)),
);

const step: v.GenericSchema<SyntaxElement> = v.variant("kind", [
  v.strictObject({ kind: v.literal("values"), of: group }),
  v.strictObject({ kind: v.literal("types"), of: group, dialectType: v.exactOptional(text) }),
  v.strictObject({ kind: v.literal("signature"), inputs: group, results: group }),
  v.strictObject({ kind: v.literal("attribute"), name: text, spelling }),
  v.strictObject({ kind: v.picklist(["dictionary", "keyword-dictionary", "properties"]) }),
  v.strictObject({ kind: v.literal("region"), many: onlyTrue, terminator: v.exactOptional(text) }),
  v.strictObject({ kind: v.literal("successor"), many: onlyTrue }),
  v.strictObject({ kind: v.literal("optional"), present: syntaxSchema, absent: v.exactOptional(syntaxSchema) }),
  v.strictObject({ kind: v.literal("clauses"), clauses: v.array(syntaxSchema) }),
  v.strictObject({ kind: v.literal("directive"), name: v.picklist(DIRECTIVE_NAMES), fills: syntaxSchema }),
  v.strictObject({ kind: v.literal("flag"), name: text }),
  v.strictObject({ kind: v.literal("empty-region") }),
  v.strictObject({ kind: v.literal("infer"), of: group, from: typeSource }),
  v.strictObject({ kind: v.literal("segment-sizes"), of: wholeList }),
]);
