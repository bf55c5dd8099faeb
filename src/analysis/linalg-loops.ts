// The loops that a structured op of linalg stands for.
import { asNumbers } from "../ast/attribute-queries.ts";
import type { Attribute } from "../ast/attributes.ts";
import { product } from "../ast/numbers.ts";
import type { Operation } from "../ast/operation.ts";
import { shapeOf } from "../ast/type-queries.ts";
import { DYNAMIC } from "../ast/types.ts";

/** The result expressions of an affine map, such as `d0` and `d1 + d2`, with each dimension named by its position. */
function resultsOf(map: Attribute): string[] | undefined {
  const [, names, results] = (map.kind === "dialect" && /^\s*\((.*?)\).*?->\s*\((.*)\)\s*$/s.exec(map.body)) || [];
  const dimensions = names?.split(",").map((name) => name.trim());
  const renamed = results?.replace(/[A-Za-z_]\w*/g, (name) => `d${dimensions?.indexOf(name)}`);
  return renamed?.split(",").flatMap((expression) => expression.trim() || []);
}

/** The sizes of the dimensions that some input is indexed by, and the last output is not. */
function reducedByMaps({ operands }: Operation, maps: readonly Attribute[]): number[] | undefined {
  const results = maps.map(resultsOf);
  if (!results.every((each) => each !== undefined)) return undefined;
  const kept = new Set(results.at(-1)?.join(" ").match(/d\d+/g));
  const sizes = new Map<string, number>();
  results.forEach((expressions, operand) => {
    for (const [axis, expression] of expressions.entries()) {
      const size = shapeOf(operands[operand]?.type)?.[axis] ?? DYNAMIC;
      for (const name of expression.match(/d\d+/g) ?? []) {
        if (!kept.has(name))
          sizes.set(name, Math.max(sizes.get(name) ?? DYNAMIC, name === expression ? size : DYNAMIC));
      }
    }
  });
  return [...sizes.values()];
}

/** The operand and its axes that a named op sums over. The name of a convolution ends in the layout of its filter. */
function reducedByName({ name, attributes }: Operation): [operand: number, axes: readonly number[]] | undefined {
  if (name === "linalg.reduce") return [0, asNumbers(attributes.get("dimensions")) ?? []];
  if (name === "linalg.batch_reduce_matmul") return [0, [0, -1]];
  if (name.endsWith("mmt4d")) return [0, [-3, -1]];
  if (/mat|dot/.test(name)) return [0, [-1]];
  const [, rank, layout = "dhw".slice(-Number(rank))] = /conv_(\d)d(?:_\w+_([a-z]{2,}))?$/.exec(name) ?? [];
  const summed = name.includes("depthwise") ? "dhw" : "dhwc";
  return rank ? [1, [...layout].flatMap((letter, axis) => (summed.includes(letter) ? axis : []))] : undefined;
}

/** The sizes of the loops that add to one element of the output. None where the op is parallel in every loop. */
export function reducedSizesOf(op: Operation): readonly number[] | undefined {
  const maps = op.attributes.get("indexing_maps");
  if (maps) return maps.kind === "array" ? reducedByMaps(op, maps.items) : undefined;
  const [operand = 0, axes] = reducedByName(op) ?? [];
  return axes?.map((axis) => shapeOf(op.operands[operand]?.type)?.at(axis) ?? DYNAMIC);
}

/** How often the op updates each element of its output, if every size is known. */
export function updatesOf(op: Operation): number | undefined {
  const sizes = reducedSizesOf(op);
  return sizes && !sizes.includes(DYNAMIC) ? product(sizes) : undefined;
}
