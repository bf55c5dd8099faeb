import type { Attribute } from "../../ast/attributes.ts";
import { denseArray } from "../../ast/make-attribute.ts";
import type { Region } from "../../ast/operation.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { OpFacts } from "../../dialects/table.ts";
import type { CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import { readArgument, readDictionary, readIntegers, readProperties } from "./shared-forms.ts";
import { after, type Group, NO_OPERANDS, readArrowTypes, setOperands, setSegments, typed } from "./structured-forms.ts";

/** `%a, %b : type, type`, or nothing. */
function readTypedOperands(reader: OpReader, parts?: OpParts): Group {
  const uses = reader.operands();
  if (parts) readDictionary(reader, parts);
  return typed(reader, uses, reader.accept(":") ? reader.types() : []);
}

function readClause(reader: OpReader, keyword: string): Group {
  if (!reader.accept(keyword)) return NO_OPERANDS;
  const group = after(reader, "(", () => readTypedOperands(reader));
  reader.expect(")");
  return group;
}

/** `ins(…) outs(…)`, with any attributes before them. */
function readInsAndOuts(reader: OpReader, parts: OpParts): [Group, Group] {
  readProperties(reader, parts);
  readDictionary(reader, parts);
  return [readClause(reader, "ins"), readClause(reader, "outs")];
}

/** The leading dictionary of a generic op or a contraction, or its alias. Its iterator types are written as strings. */
export function readTraits(reader: OpReader, parts: OpParts, iteratorType: string): void {
  const traits = reader.attribute();
  if (traits.kind !== "dictionary") reader.giveUp();
  for (const [name, value] of traits.entries) parts.attributes.set(name, value);
  const iterators = traits.entries.get("iterator_types");
  if (iterators?.kind !== "array") return;
  const asEnum = (item: Attribute): Attribute =>
    item.kind === "string" ? { kind: "dialect", name: iteratorType, body: item.value } : item;
  parts.attributes.set("iterator_types", { kind: "array", items: iterators.items.map(asEnum) });
}

const generic: CustomSyntax = (reader, parts) => {
  reader.head(parts, () => {
    readTraits(reader, parts, "linalg.iterator_type");
    setSegments(parts, ...readInsAndOuts(reader, parts));
    if (reader.accept("attrs")) after(reader, "=", () => readDictionary(reader, parts));
  });
  parts.regions.push(reader.region());
  parts.resultTypes = readArrowTypes(reader);
};

/** The form of matmul, the convolutions and the other named ops. Their name implies their body, which is not built. */
const namedOp: CustomSyntax = (reader, parts) => {
  const readSettings = () => {
    while (reader.peek().kind === "keyword" && reader.peek(2).text === "=") {
      const name = reader.keyword();
      reader.expect("=");
      parts.attributes.set(name, reader.attribute());
    }
  };
  readSettings();
  setSegments(parts, ...readInsAndOuts(reader, parts));
  readDictionary(reader, parts);
  parts.resultTypes = readArrowTypes(reader);
};

/** `ins(…) outs(…) name = […]`. Each tensor among the outputs gives a result. */
function readDestinationStyle(reader: OpReader, parts: OpParts, listName?: string): [Group, Group] {
  const [inputs, outputs] = readInsAndOuts(reader, parts);
  if (outputs.types.some(({ kind }) => kind === "unknown")) reader.giveUp();
  setOperands(parts, inputs, outputs);
  parts.resultTypes = outputs.types.filter(({ kind }) => kind === "tensor");
  if (listName) {
    reader.expect(listName);
    parts.attributes.set(listName, denseArray(after(reader, "=", () => readIntegers(reader))));
  }
  readDictionary(reader, parts);
  return [inputs, outputs];
}

/** The body is a region after its arguments, or else one op that is named first, as in `{ arith.addf }`. */
const withPayload =
  (listName?: string): CustomSyntax =>
  (reader, parts) => {
    const payload = reader.accept("{") && { name: reader.keyword(), attributes: reader.optionalDictionary() };
    if (payload) reader.expect("}");
    const [inputs, outputs] = readDestinationStyle(reader, parts, listName);
    const implied = (op: Exclude<typeof payload, false>): Region => {
      const args = [...inputs.types, ...outputs.types].map(elementOf);
      const read = [...inputs.types.keys()];
      // A reduction passes its accumulator first.
      const operands = listName ? [args.length - 1, ...read] : read;
      const result = { name: "linalg.yield", operands: [args.length], resultTypes: [] };
      return reader.impliedRegion(args, [{ ...op, operands, resultTypes: args.slice(-1) }, result]);
    };
    parts.regions.push(payload ? implied(payload) : reader.region(reader.bracketed("(", () => readArgument(reader))));
  };

export const linalgSyntax: Forms = {
  "linalg.generic": generic,
  "linalg.map": withPayload(),
  "linalg.reduce": withPayload("dimensions"),
  "linalg.broadcast": (reader, parts) => readDestinationStyle(reader, parts, "dimensions"),
  "linalg.transpose": (reader, parts) => readDestinationStyle(reader, parts, "permutation"),
  "linalg.yield": (reader, parts) => setOperands(parts, readTypedOperands(reader, parts)),
};

/** Every other linalg op that has `inputs` and `outputs` is a named op. */
export const namedOpSyntax = ({ operands }: OpFacts): CustomSyntax | undefined =>
  operands[0]?.name === "inputs" && operands[1]?.name === "outputs" ? namedOp : undefined;
