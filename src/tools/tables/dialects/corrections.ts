import picomatch from "picomatch";
import type { AttributeConstraint, Relation } from "../../../dialects/constraints.ts";
import type { AttributeSlot, OpFacts } from "../../../dialects/table.ts";
import { readTable } from "../../../tables/read-table.ts";

/** A further type to allow, wherever one is listed. */
type FurtherType = { readonly beside: string; readonly allow: string };
/** Another version's spelling of the attributes whose names or constraints mention a word. The first that applies wins. */
type OlderSpelling = { readonly having: string; readonly older: AttributeConstraint };
/** An attribute that earlier versions of an op did not have. */
type LaterAttribute = { readonly op: string; readonly optional: string };

/** What the C++ of some ops adds to their definitions. The names may be globs. */
type Addition = { readonly ops: readonly string[] } & (
  | { readonly relation: Relation }
  /** Their custom form implies the region, and the parser does not build it. */
  | { readonly impliedRegion: true }
  | { readonly parent: string }
);

/** One entry of src/tables/corrections/dialects/DIALECT.json. */
type Correction = { readonly reason: string; readonly source: string } & (
  | FurtherType
  | OlderSpelling
  | LaterAttribute
  | Addition
);

function correctAttribute(
  opName: string,
  slot: AttributeSlot,
  correction: OlderSpelling | LaterAttribute,
): AttributeSlot {
  if ("op" in correction) {
    return opName === correction.op && slot.name === correction.optional ? { ...slot, optional: true } : slot;
  }
  const applies = !slot.older && JSON.stringify([slot.name, slot.constraint]).includes(correction.having);
  return applies ? { ...slot, older: correction.older } : slot;
}

function add(facts: OpFacts, addition: Addition): OpFacts {
  if ("relation" in addition) return { ...facts, relations: [...facts.relations, addition.relation] };
  if ("parent" in addition) return { ...facts, parents: [...(facts.parents ?? []), addition.parent] };
  return { ...facts, regions: facts.regions.map((slot) => ({ ...slot, arity: "optional" })) };
}

function correct(opName: string, facts: OpFacts, correction: Correction): OpFacts {
  if ("ops" in correction) return picomatch.isMatch(opName, [...correction.ops]) ? add(facts, correction) : facts;
  if (!("beside" in correction)) {
    return { ...facts, attributes: facts.attributes.map((slot) => correctAttribute(opName, slot, correction)) };
  }
  return JSON.parse(JSON.stringify(facts), (field, value) =>
    field === "oneOf" && value.includes(correction.beside) ? [correction.allow, ...value] : value,
  );
}

/** Changes `ops` in place. A correction that changes nothing is stale, and is an error. */
export function applyCorrections(dialect: string, ops: Map<string, OpFacts>): void {
  for (const correction of readTable<Correction[]>(`corrections/dialects/${dialect}`) ?? []) {
    const before = JSON.stringify([...ops]);
    for (const [name, facts] of ops) ops.set(name, correct(name, facts, correction));
    if (JSON.stringify([...ops]) === before) throw new Error(`a correction changes nothing: ${correction.reason}`);
  }
}
