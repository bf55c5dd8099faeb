// Folds a model's ops into groups, so that no view of the map has more than a screenful.
import type { MapData } from "../report/html/page-data.ts";

const MOST_TILES = 60;

/** A function, a layer, a run of neighbours, or without children a single op. */
export interface Tile {
  readonly name: string;
  readonly children: readonly Tile[];
  /** The places of all the ops in it. */
  readonly ops: readonly number[];
  parent?: Tile;
}

function tileOf(name: string, children: readonly Tile[]): Tile {
  const tile = { name, children, ops: children.flatMap(({ ops }) => ops).sort((a, b) => a - b) };
  for (const child of children) child.parent = tile;
  return tile;
}

/** A layer's weights may be read long before it runs, so it stands where its middle op does. */
const placeOf = ({ ops }: Tile): number => ops[ops.length >> 1] ?? 0;

function inRuns(tiles: readonly Tile[], lines: MapData["line"]): readonly Tile[] {
  if (tiles.length <= MOST_TILES) return tiles;
  const length = Math.max(MOST_TILES / 2, Math.ceil(tiles.length / MOST_TILES));
  return Array.from({ length: Math.ceil(tiles.length / length) }, (_, at) => {
    const run = tiles.slice(at * length, (at + 1) * length);
    const [first, last] = [run[0], run.at(-1)] as [Tile, Tile];
    if (first === last) return first;
    const isNamed = first.children.length > 0 && last.children.length > 0;
    const name = isNamed ? `${first.name} … ${last.name}` : `lines ${lines[placeOf(first)]}–${lines[placeOf(last)]}`;
    return tileOf(name, inRuns(run, lines));
  });
}

/** Gives the whole model, and the tile of each op. */
export function groupsOf(map: MapData): { root: Tile; leaves: readonly Tile[] } {
  const own = map.scopeNames.map((): number[] => []);
  for (const [op, scope] of map.scope.entries()) own[scope]?.push(op);
  const inner = new Map<number, number[]>([[-1, []], ...map.scopeNames.map((_, at): [number, number[]] => [at, []])]);
  for (const [scope, parent] of map.scopeParents.entries()) inner.get(parent)?.push(scope);

  const leaves: Tile[] = [];
  const leaf = (op: number, name = map.opNames[map.opName[op] ?? 0] ?? ""): Tile => {
    leaves[op] = { name, children: [], ops: [op] };
    return leaves[op];
  };
  function build(scope: number, prefix = ""): Tile {
    const name = prefix + (map.scopeNames[scope] ?? "all functions");
    const [ops = [], scopes = []] = [own[scope], inner.get(scope)];
    const isFunction = (map.scopeParents[scope] ?? -1) < 0;
    // A part of a name that has only one thing in it is no group.
    if (!isFunction && ops.length + scopes.length === 1) {
      return ops[0] === undefined ? build(scopes[0] ?? 0, `${name}/`) : leaf(ops[0], name);
    }
    const children = [...ops.map((op) => leaf(op)), ...scopes.map((each) => build(each))];
    return tileOf(
      name,
      inRuns(
        children.sort((a, b) => placeOf(a) - placeOf(b)),
        map.line,
      ),
    );
  }
  return { root: build(-1), leaves };
}

export function pathTo(tile: Tile): Tile[] {
  return tile.parent ? [...pathTo(tile.parent), tile] : [tile];
}

/** Where to start: inside the group that holds nearly all of the model, since a view of that one tile says nothing. */
export function firstViewOf(tile: Tile): Tile {
  const main = tile.children.find(({ ops, children }) => children.length > 0 && ops.length > 0.8 * tile.ops.length);
  return main ? firstViewOf(main) : tile;
}
