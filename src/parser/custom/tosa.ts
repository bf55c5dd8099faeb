import type { Attribute } from "../../ast/attributes.ts";
import { conjuncts, fieldIn } from "../../dialects/logic.ts";
import type { OpFacts } from "../../dialects/table.ts";
import type { CustomSyntax, Forms, OpReader } from "../op-reader.ts";
import { whileLoop } from "./scf.ts";
import { readSignature } from "./shared-forms.ts";
import {
  allOfType,
  readArrowTypes,
  readAssignments,
  readBranches,
  setOperands,
  typeAfter,
  typed,
} from "./structured-forms.ts";

/** `%condition (%argument = %operand, …) : type (types) -> types {…} else {…}`, where the lists may be left out. */
const conditional: CustomSyntax = (reader, parts) => {
  const condition = reader.operand();
  const { uses } = readAssignments(reader, reader.at("("));
  const conditionType = typeAfter(reader, ":");
  const { inputs, results } = reader.at("(") ? reader.functionType() : { inputs: [], results: readArrowTypes(reader) };
  setOperands(parts, allOfType([condition], conditionType), typed(reader, uses, inputs));
  parts.resultTypes = [...results];
  // The branches declare their arguments again, in a block label.
  readBranches(reader, parts, "tosa.yield");
};

export const tosaSyntax: Forms = { "tosa.cond_if": conditional, "tosa.while_loop": whileLoop };

/** The usual form of a tosa op, except that its dictionary has an enum as a bare word: `{mode = BILINEAR}`. */
export function bareEnumSyntax({ attributes }: OpFacts): CustomSyntax | undefined {
  const enums = new Map(attributes.map(({ name, constraint }) => [name, fieldIn(conjuncts(constraint), "dialect")]));
  if (![...enums.values()].some(Boolean)) return undefined;
  const readValue = (reader: OpReader, name: string | undefined): Attribute =>
    name && reader.peek().kind === "keyword" ? { kind: "dialect", name, body: reader.keyword() } : reader.attribute();
  return (reader, parts) => {
    parts.operands = reader.operands();
    const readEntry = () => {
      const key = reader.peek().kind === "string" ? reader.string() : reader.keyword();
      parts.attributes.set(key, reader.accept("=") ? readValue(reader, enums.get(key)) : { kind: "unit" });
    };
    if (reader.at("{")) reader.bracketed("{", readEntry);
    readSignature(reader, parts);
  };
}
