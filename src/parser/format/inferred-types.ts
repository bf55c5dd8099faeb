import { i1, unknownType, withElement } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import type { TypeSource, ValueGroup } from "../../dialects/syntax-elements.ts";
import { namedResults, repeated } from "../custom/shared-forms.ts";
import { namedType } from "./attribute-spelling.ts";
import type { OpDraft, Step } from "./draft.ts";
import type { Groups } from "./groups.ts";

function booleanLike(type: Type): Type {
  // Another dialect's type may be a container, whose form with i1 elements only that dialect knows.
  if (type.kind === "unknown" || type.kind === "opaque") return unknownType;
  return withElement(type, i1);
}

function typeFrom(source: TypeSource, groups: Groups): (draft: OpDraft) => Type {
  if ("fixed" in source) {
    const type = namedType(source.fixed);
    return () => type;
  }
  if ("attribute" in source) {
    return ({ parts }) => {
      const attribute = parts.attributes.get(source.attribute);
      return attribute && attribute.kind !== "type" && "type" in attribute ? attribute.type : unknownType;
    };
  }
  if ("elementOf" in source) {
    const container = groups.index(source.elementOf);
    return ({ types }) => {
      const type = types[container]?.[0];
      return type && "element" in type ? type.element : unknownType;
    };
  }
  const index = groups.index(source.like);
  const model = ({ types }: OpDraft) => types[index]?.[0] ?? unknownType;
  return source.boolean ? (draft) => booleanLike(model(draft)) : model;
}

/** Gives every value of a group the type that the text leaves out. */
export function inferTypes(group: ValueGroup, source: TypeSource, groups: Groups): Step {
  const index = groups.index(group);
  const typeOf = typeFrom(source, groups);
  const single = groups.arity(group) === undefined;
  const areAllResults = groups.isOnlyResult(group);
  return (draft) => {
    const count = single ? 1 : areAllResults ? namedResults(draft.reader) : draft.uses[index]?.length;
    if (count !== undefined) draft.types[index] = repeated(typeOf(draft), count);
  };
}
