import { expect, test } from "vitest";
import { firstViewOf, groupsOf, pathTo } from "./groups.ts";

const mapOf = (scopeNames, scopeParents, scope) => ({
  scopeNames,
  scopeParents,
  scope,
  opNames: ["tf.Neg"],
  opName: scope.map(() => 0),
  line: scope.map((_, at) => at + 1),
});

test("a layer stands where its middle op does, and a name with one thing in it is no group", () => {
  const { root } = groupsOf(mapOf(["@f", "late", "early", "only"], [-1, 0, 0, 2], [1, 3, 1, 1]));
  expect(root.children[0].children.map(({ name, ops }) => [name, ops])).toEqual([
    ["early/only", [1]],
    ["late", [0, 2, 3]],
  ]);
});

test("of 100,000 ops without names, no view has more than 60 tiles, and every op is a few steps away", () => {
  const { root, leaves } = groupsOf(mapOf(["@f"], [-1], Array(100_000).fill(0)));
  const widest = (tile) => Math.max(tile.children.length, ...tile.children.map(widest));
  expect(widest(root)).toBeLessThanOrEqual(60);
  expect(firstViewOf(root).name).toBe("@f");
  expect(pathTo(leaves[99_999]).length).toBeLessThanOrEqual(5);
  expect(root.ops).toHaveLength(100_000);
});
