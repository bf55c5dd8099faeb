import type { Attribute } from "../../ast/attributes.ts";
import { shapedType } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import { checkTypeCount, denseArray, listText, segmentSizes } from "../custom/shared-forms.ts";
import type { ValueName } from "../scan/value-name.ts";
import { type Directive, type Draft, fillAttributes, fillGroups } from "./draft.ts";

interface Branch {
  readonly uses: readonly ValueName[];
  readonly types: readonly Type[];
}

/** `: ^block(%a, %b : type, type)` */
function readBranch({ reader, parts }: Draft): Branch {
  reader.expect(":");
  parts.successors.push(reader.successor());
  if (!reader.accept("(")) return { uses: [], types: [] };
  const uses = reader.operands();
  reader.expect(":");
  const types = reader.types();
  reader.expect(")");
  checkTypeCount(reader, uses.length, types.length);
  return { uses, types };
}

/** `default: ^a, 1: ^b, 2: ^c` */
export const switchCases: Directive = (draft, fills) => {
  const { reader } = draft;
  const flag = draft.types[fills.types[0] ?? -1]?.[0] ?? reader.giveUp();
  reader.expect("default");
  const fallback = readBranch(draft);
  const values: bigint[] = [];
  const cases: Branch[] = [];
  while (reader.accept(",")) {
    const value = reader.attribute(flag);
    values.push(
      value.kind === "integer" ? value.value : reader.reject(`a case of ${reader.opName} must be an integer`),
    );
    cases.push(readBranch(draft));
  }
  fillGroups(draft.uses, fills.uses, [fallback.uses, cases.flatMap(({ uses }) => uses)]);
  fillGroups(draft.types, fills.types, [[flag], fallback.types, cases.flatMap(({ types }) => types)]);
  const caseValues: Attribute = {
    kind: "elements",
    type: shapedType("vector", [values.length], flag),
    content: { form: "literal", text: listText(values) },
  };
  if (values.length > 0) fillAttributes(draft, fills, [caseValues]);
  draft.parts.attributes.set("case_operand_segments", segmentSizes(cases.map(({ uses }) => uses.length)));
};

/** What stands in the static list where an operand gives the index. */
const DYNAMIC_INDEX = -(2 ** 63);

/** `[%i, 4]`. The variants that also read types or scalable flags are skipped. */
export const dynamicIndexList: Directive = (draft, fills) => {
  const { reader } = draft;
  if (fills.types.length > 0 || fills.attributes.length !== 1) reader.giveUp();
  const uses: ValueName[] = [];
  const indices = reader.bracketed("[", () => {
    if (reader.peek().kind !== "operand") return reader.integer();
    uses.push(reader.operand());
    return DYNAMIC_INDEX;
  });
  fillGroups(draft.uses, fills.uses, [uses]);
  fillAttributes(draft, fills, [denseArray(indices)]);
};
