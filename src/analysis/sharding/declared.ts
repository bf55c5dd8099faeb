// The meshes and shardings that a program declares.
import { asDictionaries } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { enclosing, owningOp } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import type { Mesh, Sharding } from "../../ast/sharding.ts";
import { memoize } from "../../collections/memoize.ts";
import { MANUAL_AXES, MESH, SHARDING, SHARDING_KEY, SHARDINGS } from "../../dialects/sdy/attributes.ts";
import { resolveSymbol } from "../symbols.ts";
import { usesOf } from "../uses.ts";

export const MANUAL_COMPUTATION = "sdy.manual_computation";

/** Ops that run their one region on their operands, and list the shardings of both sides. */
export const COMPUTATIONS = [MANUAL_COMPUTATION, "sdy.named_computation"];

export const meshReference = (name: string): Attribute => ({ kind: "symbol", path: [name] });

/** The mesh that a sharding on `user` names or holds. */
export const meshOf = (user: Operation, mesh: string | Mesh): Mesh | undefined =>
  typeof mesh === "string" ? MESH.read(resolveSymbol(user, meshReference(mesh))?.attributes.get("mesh")) : mesh;

export const manualAxesOf = (op: Operation): readonly string[] | undefined =>
  MANUAL_AXES.read(op.attributes.get("manual_axes"));

const dictionariesIn = memoize((attribute: Attribute) => asDictionaries(attribute));

/** The `sdy.sharding` of a function's argument or result. */
export function signatureSharding(func: Operation, side: "arg_attrs" | "res_attrs", index: number) {
  const all = func.attributes.get(side);
  return all && dictionariesIn(all)?.[index]?.get(SHARDING_KEY);
}

/** The attribute that holds a value's sharding, alone or in a list with those of its neighbours. */
function holderOf(value: Value, op: Operation): Attribute | undefined {
  const isArgument = value.owner?.kind === "block";
  if (op.name === "func.func") return signatureSharding(op, "arg_attrs", value.index);
  if (COMPUTATIONS.includes(op.name)) return op.attributes.get(isArgument ? "in_shardings" : "out_shardings");
  const own = op.name.startsWith("sdy.") && (op.attributes.get("out_sharding") ?? op.attributes.get("sharding"));
  // The arguments of a loop's regions have the shardings of its results.
  return own || (isArgument && op.name !== "stablehlo.while" ? undefined : op.attributes.get(SHARDING_KEY));
}

/** The sharding that is written for a value. It is null where none is, and undefined where that cannot be told. */
export function declaredSharding(value: Value | undefined): Sharding | null | undefined {
  const op = value && owningOp(value);
  if (op?.status !== "read" || !value) return undefined;
  const holder = holderOf(value, op);
  if (holder) return SHARDING.read(holder) ?? SHARDINGS.read(holder)?.[value.index];
  return value.owner?.kind === "block" && op.name !== "func.func" && !COMPUTATIONS.includes(op.name) ? undefined : null;
}

/** As Shardy's verifier finds it: a data-flow edge takes over the sharding of the value that it is attached to. */
export function operandSharding(value: Value | undefined): Sharding | null | undefined {
  const isOnEdge = value && usesOf(value).some(({ op }) => op.name.endsWith("data_flow_edge"));
  return isOnEdge ? undefined : declaredSharding(value);
}

/** The manual computation around an op that has made this axis manual. */
export function manualOwnerOf(op: Operation, axis: string): Operation | undefined {
  let around = enclosing(op, MANUAL_COMPUTATION);
  while (around && !manualAxesOf(around)?.includes(axis)) around = enclosing(around, MANUAL_COMPUTATION);
  return around;
}

/** The meshes of all the shardings of a computation, but for empty ones. Undefined if one cannot be found. */
export function meshesOf(computation: Operation): readonly Mesh[] | undefined {
  const sides = ["in_shardings", "out_shardings"].map((name) => SHARDINGS.read(computation.attributes.get(name)));
  const meshes = sides.flatMap((side) => side?.map(({ mesh }) => meshOf(computation, mesh)) ?? [undefined]);
  if (!meshes.every((mesh) => mesh !== undefined)) return undefined;
  return meshes.filter(({ axes, deviceIds }) => axes.length + deviceIds.length > 0);
}
