// The attributes that describe meshes and shardings, as in Shardy's attrs.td and parsers.cc.
import type { Axes, Axis, DimensionSharding, Mesh, Sharding } from "../../ast/sharding.ts";
import { type BodyReader, bodyGrammar } from "./body-reader.ts";

/** The attribute that gives the shardings of any op's results, or that of a function's argument or result. */
export const SHARDING_KEY = "sdy.sharding";

const AXIS_NAME = "an axis name in quotes";

export function subAxisSizes(reader: BodyReader): Axis["sub"] {
  reader.expect("(");
  const preSize = reader.integer();
  reader.expect(")");
  return { preSize, size: reader.integer() };
}

export function axis(reader: BodyReader): Axis {
  const name = reader.string(AXIS_NAME);
  return reader.accept(":") ? { name, sub: subAxisSizes(reader) } : { name };
}

const axes = (reader: BodyReader): Axes => reader.list("{", "}", axis);

function meshAxis(reader: BodyReader): Mesh["axes"][number] {
  const name = reader.string(AXIS_NAME);
  reader.expect("=");
  return { name, size: reader.integer() };
}

/** Shardy's first releases wrote the axes without brackets, and a single device as `device_id=0`. */
function earlyMesh(reader: BodyReader): Mesh {
  if (reader.accept("device_id")) {
    reader.expect("=");
    return { axes: [], deviceIds: [reader.integer()] };
  }
  const listed = reader.next.startsWith('"') ? [meshAxis(reader)] : [];
  while (reader.accept(",")) listed.push(meshAxis(reader));
  return { axes: listed, deviceIds: [] };
}

function mesh(reader: BodyReader): Mesh {
  if (reader.next !== "[") return earlyMesh(reader);
  const listed = reader.list("[", "]", meshAxis);
  if (!reader.accept(",")) return { axes: listed, deviceIds: [] };
  reader.expect("device_ids", "=");
  const deviceIds = reader.list("[", "]", () => reader.integer());
  const isInOrder = listed.length > 0 && deviceIds.every((id, at) => id === at);
  const fillsMesh = deviceIds.length === listed.reduce((count, { size }) => count * size, 1);
  return { axes: listed, deviceIds: isInOrder && fillsMesh ? [] : deviceIds };
}

export const meshName = (reader: BodyReader): string =>
  reader.matching(/^@./, "a mesh, such as @mesh").replace(/^@"?|"$/g, "");

function meshOrName(reader: BodyReader): string | Mesh {
  if (!reader.accept("mesh")) return meshName(reader);
  reader.expect("<");
  const inPlace = mesh(reader);
  reader.expect(">");
  return inPlace;
}

function dimension(reader: BodyReader): DimensionSharding {
  const items = reader.list("{", "}", () => {
    if (!reader.accept("?")) return axis(reader);
    return reader.next === "}" ? undefined : reader.fail("`}` after `?`");
  });
  const written = /^\w/.test(reader.next) && reader.matching(/^p(0|[1-9]\d{0,17})$/, "a priority, such as p0 or p12");
  return {
    axes: items.filter((item) => item !== undefined),
    isOpen: items.includes(undefined),
    priority: written ? Number(written.slice(1)) : undefined,
  };
}

function sharding(reader: BodyReader): Sharding {
  const on = meshOrName(reader);
  reader.expect(",");
  const dimensions = reader.list("[", "]", dimension);
  let [replicated, unreduced]: [Axes, Axes] = [[], []];
  let reduction = "sum";
  while (reader.accept(",")) {
    if (replicated.length === 0 && reader.accept("replicated")) {
      reader.expect("=");
      replicated = axes(reader);
    } else if (unreduced.length === 0 && reader.accept("unreduced")) {
      if (reader.accept("=") && reader.next !== "{") {
        reduction = reader.matching(/^(sum|max|min)$/, "`{`, sum, max or min");
      }
      unreduced = axes(reader);
    } else reader.fail("`replicated` or `unreduced`, each at most once");
  }
  return { mesh: on, dimensions, replicated, unreduced, reduction };
}

function bracketedSharding(reader: BodyReader): Sharding {
  reader.accept("#sdy.sharding");
  reader.expect("<");
  const inside = sharding(reader);
  reader.expect(">");
  return inside;
}

function allToAllMove(reader: BodyReader) {
  const moved = axes(reader);
  reader.expect(":");
  const source = reader.integer();
  reader.expect("->");
  return { axes: moved, source, target: reader.integer() };
}

export const MESH = bodyGrammar("sdy.mesh", mesh);
export const SHARDING = bodyGrammar("sdy.sharding", sharding);
export const SHARDINGS = bodyGrammar("sdy.sharding_per_value", (reader) => reader.list("[", "]", bracketedSharding));
export const AXES = bodyGrammar("sdy.axis_ref_list", axes);
export const AXES_BY_DIMENSION = bodyGrammar("sdy.list_of_axis_ref_lists", (reader) => reader.list("[", "]", axes));
export const ALL_TO_ALL_MOVES = bodyGrammar("sdy.all_to_all_param_list", (reader) =>
  reader.list("[", "]", allToAllMove),
);
export const MANUAL_AXES = bodyGrammar("sdy.manual_axes", (reader) =>
  reader.list("{", "}", () => reader.string(AXIS_NAME)),
);
