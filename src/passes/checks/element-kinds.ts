import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";
import type { Finding } from "../finding.ts";
import { causeOf } from "./cause.ts";
import { unmet } from "./requirement.ts";

/** A set of element types that a hand-written verifier asks for. */
export interface ElementKind {
  readonly words: string;
  has(type: Type): boolean;
}

export const isSignless = (type: Type): boolean => type.kind === "integer" && type.signedness === "signless";

export const FLOAT: ElementKind = { words: "a float", has: ({ kind }) => kind === "float" };
export const INTEGER: ElementKind = { words: "an integer", has: ({ kind }) => kind === "integer" };
export const SIGNLESS: ElementKind = { words: "a signless integer", has: isSignless };
export const exactly = (name: string): ElementKind => ({ words: name, has: ({ text }) => text === name });
export const BOOLEAN = exactly("i1");

/** `purpose` is such as " for the kind addf". A dialect's own type passes, since it may count as a number. */
export function holds(part: Part, kind: ElementKind, purpose = ""): Finding | undefined {
  const { element } = part;
  if (!element || element.kind === "opaque" || kind.has(element)) return undefined;
  const requirement = `must hold ${kind.words}${purpose}`;
  return { ...unmet(part, requirement, `make it ${kind.words}`, `holds ${showType(element)}`), cause: causeOf(part) };
}
