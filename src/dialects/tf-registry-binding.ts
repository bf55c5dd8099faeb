import { asInteger, asNumbers } from "../ast/attribute-queries.ts";
import type { Attribute } from "../ast/attributes.ts";
import { integerType, tfType } from "../ast/make-type.ts";
import { sum } from "../ast/numbers.ts";
import type { OpSignature, Value } from "../ast/operation.ts";
import { elementOf, withoutRef } from "../ast/type-queries.ts";
import type { Type } from "../ast/types.ts";
import { partAt, type Side, segmentAttribute } from "./bind.ts";
import { type RegisteredOp, type RegistryArgument, registeredOp } from "./tf-registry.ts";

type Typed = { readonly type: Type };

/** An op of the tree, whose values are `Value`s, or a view of one, whose values are `Part`s. */
interface OpOf<Each extends Typed> extends OpSignature {
  readonly operands: readonly Each[];
  readonly results: readonly Each[];
}

/** An operand or result, with the registry's input or output that it belongs to. */
export interface BoundValue<Each = Value> {
  readonly argument: RegistryArgument;
  readonly value: Each;
  readonly part: { readonly operand: number } | { readonly result: number };
  /** Its place among the values of its argument. */
  readonly position: number;
  /** Its element type, as `registryTypeOf` names it. */
  readonly type: string | undefined;
}

/**
 * The element type as TensorFlow's runtime tells types apart: without a ref or subtypes, and with siN as iN.
 * Undefined where the type is not known.
 */
export function registryTypeOf(type: Type): string | undefined {
  const element = withoutRef(elementOf(type));
  if (element.kind === "unknown") return undefined;
  if (element.kind === "tf" && element.subtypes.length > 0) return tfType(element.name).text;
  return element.kind === "integer" && element.signedness === "signed" ? integerType(element.width).text : element.text;
}

/** The types that a `type` or `list(type)` attribute spells out. */
export function writtenTypes(attribute: Attribute | undefined): (string | undefined)[] | undefined {
  const typeIn = (item: Attribute) => (item.kind === "type" ? registryTypeOf(item.type) : undefined);
  if (attribute?.kind === "array") return attribute.items.map(typeIn);
  return attribute?.kind === "type" ? [typeIn(attribute)] : undefined;
}

/** How many of `total` values go to each argument, if the op says enough to tell. */
function groupSizes(op: OpSignature, args: readonly RegistryArgument[], total: number, side: Side) {
  if (!args.some(({ countAttribute }) => countAttribute)) return args.map(() => 1);
  const lists = args.flatMap(({ countAttribute }) => countAttribute ?? []);
  const share = (total - args.length + lists.length) / lists.length;
  if (new Set(lists).size === 1) return args.map(({ countAttribute }) => (countAttribute ? share : 1));
  const segments = asNumbers(op.attributes.get(segmentAttribute(op, side)));
  if (segments?.length === args.length) return segments;
  return args.map(({ countAttribute }) => {
    if (countAttribute === undefined) return 1;
    const written = op.attributes.get(countAttribute);
    return asInteger(written) ?? writtenTypes(written)?.length ?? Number.NaN;
  });
}

/** The operands or results of an op in order. Undefined where their number does not fit the registry's, or is ambiguous. */
function bindSide<Each extends Typed>(op: OpOf<Each>, facts: RegisteredOp, side: Side) {
  const [args, values] = side === "operand" ? [facts.inputs, op.operands] : [facts.outputs, op.results];
  const sizes = groupSizes(op, args, values.length, side);
  if (sum(sizes) !== values.length || !sizes.every((size) => Number.isInteger(size) && size >= 0)) return undefined;
  const bound: BoundValue<Each>[] = [];
  args.forEach((argument, group) => {
    for (let position = 0; position < (sizes[group] ?? 0); position++) {
      const value = values[bound.length] as Each;
      const part = partAt(side, bound.length);
      bound.push({ argument, value, part, position, type: registryTypeOf(value.type) });
    }
  });
  return bound;
}

/** Operands, then results, as far as they can be bound. Empty for an op that the registry lacks. */
export function boundValues<Each extends Typed>(op: OpOf<Each>): BoundValue<Each>[] {
  const facts = registeredOp(op.name);
  return facts ? [...(bindSide(op, facts, "operand") ?? []), ...(bindSide(op, facts, "result") ?? [])] : [];
}

export interface TypeBinding<Each = Value> {
  /** One for a `type` attribute, and any number for a `list(type)` one. */
  readonly types: readonly string[];
  /** The operands and results that carry it; empty where it is only written, or has its default. */
  readonly values: readonly BoundValue<Each>[];
}

/**
 * The value of each type attribute, such as `T`, as TensorFlow derives it: from the first operand or result that has it,
 * or else as written, or else the default. An attribute whose value is not known is left out.
 */
export function typeAttributes<Each extends Typed>(op: OpOf<Each>): Map<string, TypeBinding<Each>> {
  const bound = boundValues(op);
  const bindings = new Map<string, TypeBinding<Each>>();
  const facts = registeredOp(op.name);
  if (!facts) return bindings;
  for (const [name, attribute] of facts.attributes) {
    if (attribute.kind !== "type" && attribute.kind !== "list(type)") continue;
    const values = bound.filter(({ argument }) => argument.typeAttribute === name);
    const known = values.filter(({ type }) => type !== undefined);
    const carriers =
      attribute.kind === "type" ? known.slice(0, 1) : values.filter(({ argument }) => argument === values[0]?.argument);
    const carried = [...facts.inputs, ...facts.outputs].some(({ typeAttribute }) => typeAttribute === name);
    const fallback = !carried && typeof attribute.default === "string" ? [attribute.default] : undefined;
    const types =
      carriers.length > 0 ? carriers.map(({ type }) => type) : (writtenTypes(op.attributes.get(name)) ?? fallback);
    if (types?.every((type) => type !== undefined)) bindings.set(name, { types, values });
  }
  return bindings;
}
