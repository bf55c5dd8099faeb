import type { Entry } from "../entry.ts";
import type { Speller } from "../speller.ts";

/** Gives what stands in `loc(…)`. `inner` gives the same for a location inside this one. */
type LocationSpelling = (entry: Entry, speller: Speller, inner: (location: Entry) => string) => string;

const fileOf = (entry: Entry, speller: Speller): string => speller.literal(entry.field("entry", "filename"));

const fused: LocationSpelling = (entry, speller, inner) => {
  const metadata = entry.optional("entry", "metadata");
  return `fused${metadata ? `<${speller.of(metadata)}>` : ""}[${speller.text.list(entry.list("entry", "locations").map(inner))}]`;
};

export const LOCATIONS: Readonly<Record<string, LocationSpelling>> = {
  CallSiteLoc: (entry, _, inner) =>
    `callsite(${inner(entry.field("entry", "callee"))} at ${inner(entry.field("entry", "caller"))})`,
  FileLineColLoc: (entry, speller) =>
    `${fileOf(entry, speller)}:${entry.field("varint", "start_line")}:${entry.field("varint", "start_column")}`,
  FileLineColRange: (entry, speller) => {
    const [line = 0, column, ...end] = entry.list("varint", "raw_loc_data");
    const to = end.length === 0 ? "" : ` to ${end.length > 1 ? end[0] : ""}:${end.at(-1)}`;
    return `${fileOf(entry, speller)}:${line}${column === undefined ? "" : `:${column}`}${to}`;
  },
  FusedLoc: fused,
  FusedLocWithMetadata: fused,
  NameLoc: (entry, speller, inner) => {
    const child = inner(entry.field("entry", "child_loc"));
    return speller.literal(entry.field("entry", "name")) + (child === "unknown" ? "" : `(${child})`);
  },
  UnknownLoc: () => "unknown",
};

/** Far deeper than a Python stack. What lies below is left out, since no check depends on a location. */
const DEEPEST = 1000;

/** Gives each location an alias, since ops share most of their call stacks. */
export class LocationAliases {
  /** Each follows those that it uses. */
  readonly definitions: string[] = [];
  private depth = 0;

  constructor(private readonly speller: Speller) {}

  /** What follows an op or an argument that has this location. */
  suffix(location: Entry | undefined): string {
    const alias = location ? this.aliasOf(location) : "unknown";
    return alias === "unknown" ? "" : ` loc(${alias})`;
  }

  private readonly aliasOf = (location: Entry): string => {
    if (location.alias !== undefined) return location.alias;
    // This also ends a cycle.
    location.alias = "unknown";
    const spell = LOCATIONS[location.kind];
    if (!spell || this.depth === DEEPEST) return location.alias;
    this.depth++;
    const text = spell(location, this.speller, this.aliasOf);
    this.depth--;
    if (text === "unknown") return text;
    location.alias = `#loc${this.speller.text.freshNumber()}`;
    this.definitions.push(this.speller.counted(`${location.alias} = loc(${text})`));
    return location.alias;
  };
}
