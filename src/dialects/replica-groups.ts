import type { Axis, Mesh } from "../ast/sharding.ts";
import type { Shape } from "../ast/types.ts";
import type { OpView } from "./op-view.ts";
import { meshName, subAxisSizes } from "./sdy/attributes.ts";
import { type BodyReader, bodyGrammar } from "./sdy/body-reader.ts";

export interface ReplicaGroups {
  /** In a valid op, the number of groups and the size of each. */
  readonly shape: Shape;
  /** The ids, group after group. Undefined where they cannot be read. */
  readonly ids: readonly number[] | undefined;
}

/** The `replica_groups` of a collective as the verifier sees them, if they are a table of ids. `groupsOf` has their meaning. */
export function readReplicaGroups(op: OpView): ReplicaGroups | undefined {
  const { shape, numbers } = op.attribute("replica_groups");
  return shape && { shape, ids: numbers };
}

/** Reads `<key = …, key = …>`, with or without the attribute's name before it. */
function struct(reader: BodyReader, fields: Readonly<Record<string, () => void>>): void {
  if (reader.next.startsWith("#")) reader.accept(reader.next);
  reader.list("<", ">", () => field(reader, fields));
}

function field(reader: BodyReader, fields: Readonly<Record<string, () => void>>): void {
  const read = Object.entries(fields).find(([key]) => reader.accept(key))?.[1];
  if (!read) reader.fail(Object.keys(fields).join(" or "));
  reader.expect("=");
  read();
}

function namedAxis(reader: BodyReader): Axis & { size: number } {
  const axis: { name: string; size: number; sub?: Axis["sub"] } = { name: "", size: 1 };
  struct(reader, {
    name: () => Object.assign(axis, { name: reader.string("a name") }),
    size: () => Object.assign(axis, { size: reader.integer() }),
    sub_axis_info: () => Object.assign(axis, { sub: subAxisSizes(reader) }),
  });
  return axis;
}

/** Such as `dense<[1, 0]> : tensor<2xi64>`. */
function denseIds(reader: BodyReader): number[] {
  reader.expect("dense", "<");
  const ids = reader.list("[", "]", () => reader.integer());
  reader.expect(">", ":", "tensor", "<", String(ids.length), "xi64", ">");
  return ids;
}

function meshInPlace(reader: BodyReader): Mesh {
  const mesh: Mesh = { axes: [], deviceIds: [] };
  struct(reader, {
    axes: () => Object.assign(mesh, { axes: reader.list("[", "]", namedAxis) }),
    device_ids: () => Object.assign(mesh, { deviceIds: denseIds(reader) }),
  });
  return mesh;
}

function meshAxes(reader: BodyReader) {
  const groups: { mesh: string | Mesh; axes: readonly Axis[] } = { mesh: "", axes: [] };
  do {
    field(reader, {
      mesh: () => Object.assign(groups, { mesh: reader.next.startsWith("@") ? meshName(reader) : meshInPlace(reader) }),
      axes: () => Object.assign(groups, { axes: reader.list("[", "]", namedAxis) }),
    });
  } while (reader.accept(","));
  return groups;
}

/** Groups that are given as the axes of a mesh, as the partitioner writes them. */
export const MESH_AXES_GROUPS = ["stablehlo", "mhlo"].map((dialect) =>
  bodyGrammar(`${dialect}.replica_group_mesh_axes`, meshAxes),
);
