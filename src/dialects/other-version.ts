import type { Attribute } from "../ast/attributes.ts";
import { shapedType } from "../ast/make-type.ts";
import { dialectOf, typesOf } from "../ast/navigation.ts";
import { isShaped } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { shareOut } from "./bind.ts";
import { attributeSatisfies } from "./evaluate-attribute.ts";
import { satisfies } from "./evaluate-type.ts";
import { conjuncts, fieldIn } from "./logic.ts";
import type { OpView } from "./op-view.ts";
import type { AttributeSlot, OpFacts } from "./table.ts";

/** Versions differ in an attribute's kind and in its cases. Only tosa has also changed the types of its numbers. */
function isSpeltOtherwise(op: OpView, { constraint }: AttributeSlot, attribute: Attribute): boolean {
  const mayDiffer = dialectOf(op.name) === "tosa" && attribute.kind !== "type";
  const tests = conjuncts(constraint).filter((test) => mayDiffer || typeof test === "string" || !("type" in test));
  return attributeSatisfies({ allOf: tests }, attribute) === false;
}

function hasOtherAttributes(op: OpView, { attributes }: OpFacts): boolean {
  return attributes.some((slot) => {
    const attribute = op.attributes.get(slot.name);
    return attribute ? isSpeltOtherwise(op, slot, attribute) : !slot.optional;
  });
}

/** Before version 1.0, tosa had no shape type, and it broadcast between tensors of different ranks. */
function hasOlderTosaTypes(op: OpView, { operands, traits }: OpFacts): boolean {
  const ranks = new Set(op.operands.flatMap(({ rank }) => rank ?? []));
  if (ranks.size > 1 && traits.includes("SameOperandsAndResultRank")) return true;
  return operands.some(
    ({ name, type }) =>
      fieldIn(conjuncts(type), "oneOf")?.[0] === "!tosa.shape" && op.operand(name).type.kind === "tensor",
  );
}

/** The containers that ops have come to take since LLVM 22. */
const LATER_CONTAINERS = new Map([
  ["linalg.pack", "memref"],
  ["linalg.unpack", "memref"],
  ["affine.linearize_index", "vector"],
  ["affine.delinearize_index", "vector"],
]);

export function hasLaterContainer(opName: string, results: readonly Type[], operands: readonly Type[]): boolean {
  const container = LATER_CONTAINERS.get(opName);
  return container !== undefined && [...results, ...operands].some(({ kind }) => kind === container);
}

/** Releases differ in where rank 0 may stand for a single element, and older ones let tosa.cast broadcast it. */
function hasOtherScalar(op: OpView, { operands }: OpFacts): boolean {
  if (!op.operands.some(({ rank }) => rank === 0)) return false;
  if (op.name === "tosa.cast") return Boolean(op.result().rank);
  return operands.some(({ name, type: allowed }) =>
    op.values(name).some(({ type, rank }) => {
      if (rank !== 0 || !isShaped(type) || satisfies(allowed, type) !== false) return false;
      return satisfies(allowed, shapedType(type.kind, [1], type.element, type.encoding));
    }),
  );
}

/**
 * Whether an op of a dialect that changes often has operands, results, regions or attributes that its definition does
 * not describe. Another version may define it that way, and then nothing that the table says of it can be relied on.
 */
export function isOfOtherVersion(op: OpView): boolean {
  const { facts } = op;
  if (!facts?.unstable) return false;
  if (!op.fitsDefinition || !shareOut(facts.regions, op.regionCount) || hasOtherAttributes(op, facts)) return true;
  if (hasOtherScalar(op, facts) || hasLaterContainer(op.name, typesOf(op.results), typesOf(op.operands))) return true;
  return dialectOf(op.name) === "tosa" && hasOlderTosaTypes(op, facts);
}
