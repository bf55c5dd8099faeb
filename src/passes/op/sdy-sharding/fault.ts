import { manualOwnerOf, meshOf, meshReference } from "../../../analysis/sharding/declared.ts";
import { isUndefinedSymbol } from "../../../analysis/symbols.ts";
import { type Axes, isMaximal, type Mesh, type Sharding, showAxis, splitAxes } from "../../../ast/sharding.ts";
import { isShaped, showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { listsFault, orderFault, subAxesFault } from "../../checks/sdy/axes.ts";
import { type Fault, firstFault } from "../../checks/sdy/fault.ts";
import { meshFault } from "../../checks/sdy/meshes.ts";

/** An op without results may still say on which devices it runs. */
export function placesNoValue(op: OpView, sharding: Sharding): boolean {
  const mesh = meshOf(op.node, sharding.mesh);
  return !mesh || isMaximal(mesh) || splitAxes(sharding).length === 0;
}

function notEmpty({ dimensions, replicated, unreduced }: Sharding, reason: string): Fault | undefined {
  if (dimensions.length + replicated.length + unreduced.length === 0) return undefined;
  return [`must have no dimensions and no axes, since ${reason}`, "write [] after the mesh, and nothing more"];
}

const emptyWithPriority = ({ dimensions }: Sharding) =>
  firstFault(dimensions, ({ axes, isOpen, priority }, at) =>
    priority === undefined || isOpen || axes.length > 0
      ? undefined
      : [`gives dimension ${at} a priority, though it is empty and closed`, "drop the priority, or write {?}"],
  );

const alreadyManual = (op: OpView, axes: Axes) =>
  firstFault(axes, (axis) =>
    manualOwnerOf(op.node, axis.name)
      ? [`uses ${showAxis(axis)}, which the sdy.manual_computation around it has made manual`, "use only free axes"]
      : undefined,
  );

function axesFault(op: OpView, sharding: Sharding, mesh: Mesh): Fault | undefined {
  const { dimensions, replicated, unreduced } = sharding;
  const lists = [...dimensions.map(({ axes }) => axes), replicated, unreduced];
  return (
    emptyWithPriority(sharding) ??
    listsFault(mesh, lists) ??
    orderFault(mesh, replicated, "replicated") ??
    orderFault(mesh, unreduced, "unreduced") ??
    subAxesFault(mesh, lists.flat()) ??
    alreadyManual(op, lists.flat())
  );
}

function typeFault(op: OpView, sharding: Sharding, mesh: Mesh, whole: Type): Fault | undefined {
  const [type = whole, ...others] = whole.kind === "tuple" ? whole.members : [];
  if (whole.kind === "tuple" && (type === whole || others.length > 0)) {
    return [`is on ${showType(whole)}, but only a tuple of one item can have one`, "shard the items themselves"];
  }
  // A type of another dialect may be shaped.
  if (type.kind === "unknown" || (type.kind === "opaque" && !type.text.endsWith(".token"))) return undefined;
  if (!isShaped(type)) return notEmpty(sharding, `${showType(type)} has no shape`);
  if (!type.shape) return [`is on the unranked ${showType(type)}`, "give the tensor a rank"];
  if (type.shape.length === sharding.dimensions.length) return axesFault(op, sharding, mesh);
  const problem = `has ${counted(sharding.dimensions.length, "dimension")}, but ${showType(type)} has ${type.shape.length}`;
  return [problem, "write {} for each dimension that is not split"];
}

/** `type` is undefined for the sharding of an op that has no results. */
export function shardingFault(op: OpView, sharding: Sharding, type: Type | undefined): Fault | undefined {
  const [written, mesh] = [sharding.mesh, meshOf(op.node, sharding.mesh)];
  if (typeof written === "string" && isUndefinedSymbol(op.node, meshReference(written), op.module, op.dialects)) {
    return [`names the mesh @${written}, which is not defined`, `declare it with sdy.mesh @${written} = <[…]>`];
  }
  if (!mesh) return undefined;
  const inMesh = meshFault(mesh);
  // A mesh that has a name is reported where it is declared.
  if (inMesh) return typeof written === "string" ? undefined : [`has a mesh that ${inMesh[0]}`, inMesh[1]];
  if (isMaximal(mesh)) return notEmpty(sharding, "its mesh is a single device");
  return type ? typeFault(op, sharding, mesh, type) : notEmpty(sharding, "the op has no results");
}
