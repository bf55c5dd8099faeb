import { opaqueType } from "../../ast/make-type.ts";
import type { Wrapper } from "../build/wrapper-ops.ts";
import type { CustomSyntax, Forms } from "../op-reader.ts";
import { readDictionary, repeated, unquotedGenericForm, wrapperSyntax } from "./shared-forms.ts";

/** One type stands for every operand and the result. */
const oneResult: CustomSyntax = (reader, parts) => {
  if (reader.at("(")) return unquotedGenericForm(reader, parts);
  parts.operands = reader.operands();
  readDictionary(reader, parts);
  reader.expect(":");
  const type = reader.type();
  parts.operandTypes = repeated(type, parts.operands.length);
  parts.resultTypes = [type];
};

const ONE_RESULT_OPS = [
  "add",
  "div",
  "floor_div",
  "greater",
  "greater_equal",
  "less",
  "less_equal",
  "logical_and",
  "logical_or",
  "mul",
  "not_equal",
  "pow",
  "squared_difference",
  "sub",
];

export const CONTROL_NODE: Wrapper = {
  name: "tfl.control_node",
  keyword: "controls",
  terminator: "tfl.yield",
  control: opaqueType("tfl.control"),
};

export const tflSyntax: Forms = {
  ...Object.fromEntries(ONE_RESULT_OPS.map((name) => [`tfl.${name}`, oneResult])),
  [CONTROL_NODE.name]: wrapperSyntax(CONTROL_NODE),
};
