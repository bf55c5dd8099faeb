import { i1 } from "../../ast/make-type.ts";
import type { CustomSyntax, Forms } from "../op-reader.ts";
import { readDictionary, setOperandTypes } from "./shared-forms.ts";

const select: CustomSyntax = (reader, parts) => {
  parts.operands = reader.operands();
  readDictionary(reader, parts);
  reader.expect(":");
  const first = reader.type();
  const [condition, value] = reader.accept(",") ? [first, reader.type()] : [i1, first];
  setOperandTypes(reader, parts, [condition, value, value]);
  parts.resultTypes = [value];
};

export const arithSyntax: Forms = { "arith.select": select };
