import { showType } from "../../ast/type-queries.ts";
import type { Part } from "../../dialects/part.ts";
import type { Finding, RelatedPlace } from "../finding.ts";

export const RESHAPE = "correct its type, or reshape it first";

/** "PART of OP must …, but FOUND". `requirement` starts with "must", and what was found is by default the type. */
export const unmet = (part: Part, requirement: string, help: string, found = `is ${showType(part.type)}`): Finding => ({
  at: part,
  message: `${part.name} of ${part.op.name} ${requirement}, but ${found}`,
  label: found,
  help,
});

/** A fault in how one part relates to another. `relation` is such as "must have the shape of". */
export const conflict = (part: Part, relation: string, other: Part, help = RESHAPE): Finding => ({
  ...unmet(part, `${relation} ${other.described}`, help),
  related: [shownWithType(other)],
});

/** Replaces the help of a general check by advice that suits the op. */
export const withHelp = (finding: Finding | undefined, help: string): Finding | undefined =>
  finding && { ...finding, help };

export const shownWithType = (part: Part): RelatedPlace => ({
  at: part,
  message: `${part.name} is ${showType(part.type)}`,
});
