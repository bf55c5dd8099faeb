// Queries on the ops of the map.
import type { PageFile, PageFinding } from "../report/html/page-data.ts";
import { groupsOf, type Tile } from "./groups.ts";

const COLOURED_TYPES = ["f32", "bf16", "f16", "f64", "f8", "quantized i8", "quantized u8", "quantized"];

/** The class that gives an element type its colour. Integers and the rest are grey. */
export function colourOf(type: string): string {
  const known = COLOURED_TYPES.find((each) => type.startsWith(each));
  return `type-${known?.replace(" ", "-") ?? "other"}`;
}

function tally<Key>(keys: readonly Key[]): [Key, number][] {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

export class Model {
  readonly root: Tile;
  readonly leaves: readonly Tile[];
  private readonly casts: ReadonlySet<number>;
  private readonly collectives: ReadonlySet<number>;
  private readonly findingsByOp = new Map<number, PageFinding[]>();
  private readonly opByLine = new Map<number, number>();
  private readonly paths: string[] = [];

  constructor(readonly file: PageFile) {
    const { map, findings } = file;
    ({ root: this.root, leaves: this.leaves } = groupsOf(map));
    this.casts = new Set(map.casts);
    this.collectives = new Set(map.collectives);
    for (const [op, line] of map.line.entries()) if (!this.opByLine.has(line)) this.opByLine.set(line, op);
    for (const finding of findings) {
      for (const op of finding.lines.flatMap((line) => this.opAt(line) ?? [])) {
        this.findingsByOp.set(op, [...this.findingsOn(op), finding]);
      }
    }
    // A scope is numbered after its parent.
    for (const [scope, name] of map.scopeNames.entries()) {
      const parent = this.paths[map.scopeParents[scope] ?? -1];
      this.paths.push(parent === undefined ? name : `${parent}/${name}`);
    }
  }

  opAt(line: number | undefined): number | undefined {
    return line === undefined ? undefined : this.opByLine.get(line);
  }

  findingsOn(op: number): readonly PageFinding[] {
    return this.findingsByOp.get(op) ?? [];
  }

  describe(op: number) {
    const { map } = this.file;
    return {
      path: this.paths[map.scope[op] ?? 0] ?? "",
      name: map.opNames[map.opName[op] ?? 0] ?? "",
      element: map.elementTypes[map.elementType[op] ?? 0] ?? "",
      type: map.resultTypes[map.resultType[op] ?? 0] ?? "",
      line: map.line[op] ?? 0,
    };
  }

  inputsOf(op: number): number[] {
    return (this.file.map.inputs[op] ?? []).map((distance) => op - distance);
  }

  usersOf(op: number): number[] {
    return this.file.map.inputs.flatMap((distances, user) => (distances.includes(user - op) ? user : []));
  }

  /** The element types and the op names in a tile, the commonest first, and what is marked in it. */
  contentOf({ ops }: Tile) {
    const { map } = this.file;
    const named = (names: readonly string[], numbers: readonly number[]) =>
      tally(ops.map((op) => numbers[op] ?? 0)).map(([at, count]) => ({ name: names[at] ?? "", count }));
    const severities = ops.flatMap((op) => this.findingsOn(op).map(({ severity }) => severity));
    return {
      types: named(map.elementTypes, map.elementType),
      opNames: named(map.opNames, map.opName),
      casts: ops.filter((op) => this.casts.has(op)).length,
      collectives: ops.filter((op) => this.collectives.has(op)).length,
      errors: severities.filter((each) => each === "error").length,
      warnings: severities.filter((each) => each === "warning").length,
    };
  }

  /** The ops that have every word in their layer's name, their own name or their element type. */
  search(query: string): number[] {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    return this.root.ops.filter((op) => {
      const { path, name, element } = this.describe(op);
      const text = `${path} ${name} ${element}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
