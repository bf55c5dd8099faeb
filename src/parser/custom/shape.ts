import { denseElements, stringAttribute } from "../../ast/make-attribute.ts";
import { indexType, opaqueType } from "../../ast/make-type.ts";
import type { Forms } from "../op-reader.ts";
import { readFunction } from "./core.ts";
import { readDictionary, readIntegers, readKeywordDictionary, readOperandsInParentheses } from "./shared-forms.ts";
import { allOfType, readArrowTypes, readBody, setOperands, typeAfter, typed } from "./structured-forms.ts";

export const shapeSyntax: Forms = {
  "shape.func": readFunction,
  "shape.assuming": (reader, parts) => {
    setOperands(parts, allOfType([reader.operand()], opaqueType("shape.witness")));
    parts.resultTypes = readArrowTypes(reader);
    readBody(reader, parts, [], "shape.assuming_yield");
  },
  "shape.const_shape": (reader, parts) => {
    readDictionary(reader, parts);
    parts.attributes.set("shape", denseElements(readIntegers(reader), indexType));
    parts.resultTypes = [typeAfter(reader, ":")];
  },
  "shape.reduce": (reader, parts) => {
    const uses = readOperandsInParentheses(reader);
    const shape = typeAfter(reader, ":");
    parts.resultTypes = readArrowTypes(reader);
    setOperands(parts, typed(reader, uses, [shape, ...parts.resultTypes]));
    readBody(reader, parts, []);
  },
  "shape.function_library": (reader, parts) => {
    parts.attributes.set("sym_name", stringAttribute(reader.symbol()));
    readKeywordDictionary(reader, parts);
    parts.regions.push(reader.singleBlockRegion());
    reader.expect("mapping");
    parts.attributes.set("mapping", reader.attribute());
  },
};
