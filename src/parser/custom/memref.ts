import { affineMap, integerAttribute } from "../../ast/make-attribute.ts";
import { i1, i32 } from "../../ast/make-type.ts";
import { elementOf } from "../../ast/type-queries.ts";
import { readEnumCase } from "../format/attribute-spelling.ts";
import type { Forms, OpParts, OpReader } from "../op-reader.ts";
import { readDictionary, readOperandsInParentheses } from "./shared-forms.ts";
import {
  after,
  allOfType,
  type Group,
  indices,
  operandAfter,
  readArrowTypes,
  readBody,
  readIndices,
  setOperands,
  setSegments,
  typeAfter,
} from "./structured-forms.ts";

/** Reads what stands between the square brackets after a memref. */
type Subscripts = (reader: OpReader) => Group;

/** `%memref[…], read, locality<3>, data : type` */
export function prefetch(reader: OpReader, parts: OpParts, readSubscripts: Subscripts = readIndices): void {
  const [memref, subscripts] = [reader.operand(), readSubscripts(reader)];
  const choice = (no: string, yes: string) =>
    integerAttribute(Number(after(reader, ",", () => readEnumCase(reader, [no, yes])) === yes), i1);
  parts.attributes.set("isWrite", choice("read", "write"));
  for (const word of [",", "locality", "<"]) reader.expect(word);
  parts.attributes.set("localityHint", reader.attribute(i32));
  reader.expect(">");
  parts.attributes.set("isDataCache", choice("instr", "data"));
  readDictionary(reader, parts);
  setOperands(parts, allOfType([memref], typeAfter(reader, ":")), subscripts);
}

/** A list of memrefs with subscripts and of plain indices, and then the types of the memrefs. */
export function dmaStart(reader: OpReader, parts: OpParts, readSubscripts: Subscripts = readIndices): void {
  const items = reader.list(() => ({ use: reader.operand(), subscripts: reader.at("[") && readSubscripts(reader) }));
  readDictionary(reader, parts);
  const types = after(reader, ":", () => reader.types());
  for (const { use, subscripts } of items) {
    if (subscripts) setOperands(parts, allOfType([use], types.shift() ?? reader.giveUp()), subscripts);
    else setOperands(parts, indices([use]));
  }
}

export const memrefSyntax: Forms = {
  "memref.prefetch": prefetch,
  "memref.dma_start": dmaStart,
  "memref.alloca_scope": (reader, parts) => {
    parts.resultTypes = readArrowTypes(reader);
    readBody(reader, parts, [], "memref.alloca_scope.return");
  },
  "memref.generic_atomic_rmw": (reader, parts) => {
    const [memref, subscripts] = [reader.operand(), readIndices(reader)];
    const type = typeAfter(reader, ":");
    setOperands(parts, allOfType([memref], type), subscripts);
    parts.resultTypes = [elementOf(type)];
    readBody(reader, parts, []);
  },
  "memref.transpose": (reader, parts) => {
    const source = reader.operand();
    const body = `(${reader.balanced()}) -> (${after(reader, "->", () => reader.balanced())})`;
    parts.attributes.set("permutation", affineMap(body));
    readDictionary(reader, parts);
    setOperands(parts, allOfType([source], typeAfter(reader, ":")));
    parts.resultTypes = [typeAfter(reader, "to")];
  },
  "bufferization.alloc_tensor": (reader, parts) => {
    const sizes = readIndices(reader, "(");
    const copy = reader.accept("copy") ? readOperandsInParentheses(reader) : [];
    const hint = reader.accept("size_hint") ? [operandAfter(reader, "=")] : [];
    readDictionary(reader, parts);
    const type = typeAfter(reader, ":");
    setSegments(parts, sizes, allOfType(copy, type), indices(hint));
    parts.resultTypes = [type];
  },
};
