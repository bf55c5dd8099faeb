// The IR section: ops, regions and blocks, whose values are numbered in the order of their definitions.
import { UserError } from "../../diagnostics/user-error.ts";
import { type Container, type OpName, readSection, SINCE } from "./container.ts";
import { type Cursor, type Stretch, withFlag } from "./cursor.ts";
import type { Entry } from "./entry.ts";

/** A use may come before the definition, so a value is made empty and filled in later. */
export interface StoredValue {
  type: Entry;
  /** Of a block's argument. */
  location: Entry | undefined;
  /** Given when its region is written. */
  name: string;
  /** For the result of a cast that is left out: the value that it stands for. */
  sameAs?: StoredValue;
}

export interface StoredOp {
  readonly name: OpName;
  readonly location: Entry;
  readonly attributes: Entry | undefined;
  readonly properties: Stretch | undefined;
  readonly results: readonly StoredValue[];
  readonly operands: readonly StoredValue[];
  /** The numbers of blocks in its region. */
  readonly successors: readonly number[];
  /** Those in a section of their own are read on request, once, so that one function at a time is in memory. */
  readonly regions: readonly StoredRegion[] | (() => readonly StoredRegion[]);
}

export interface StoredBlock {
  readonly args: readonly StoredValue[];
  readonly ops: readonly StoredOp[];
}

export type StoredRegion = readonly StoredBlock[];

/** The bits that say which parts an op has. */
const HAS = { attributes: 1, results: 2, operands: 4, successors: 8, regions: 16, useListOrders: 32, properties: 64 };
const NOTHING: readonly never[] = [];
/** The reader is recursive. The parser has a lower limit, at which it reports the region that it skips. */
const DEEPEST = 300;

/** The region that is being read. */
interface Scope {
  /** Those that are visible here: of each region from the nearest isolated one down to this. */
  readonly values: StoredValue[];
  /** The number of the next value that this region defines. */
  next: number;
  readonly blockCount: number;
  readonly depth: number;
}

export class IrReader {
  constructor(private readonly container: Container) {}

  /** The ops at the top level. Nothing can use their results, so those have no numbers. */
  read(): StoredBlock {
    const { ir } = this.container;
    const block = this.block(ir, { values: [], next: 0, blockCount: 0, depth: 0 });
    ir.requireEnd();
    return block;
  }

  private define(from: Cursor, scope: Scope, type: Entry, location?: Entry): StoredValue {
    if (scope.depth === 0) return { type, location, name: "" };
    const value = from.item(scope.values, "value", scope.next++);
    value.type = type;
    value.location = location;
    return value;
  }

  private region(from: Cursor, values: StoredValue[], depth: number): StoredRegion {
    if (depth > DEEPEST) throw new UserError(`it is damaged, or its regions are nested more than ${DEEPEST} deep`);
    const blockCount = from.varint();
    if (blockCount === 0) return NOTHING;
    const first = values.length;
    for (let left = from.counted(); left > 0; left--) {
      values.push({ type: undefined as unknown as Entry, location: undefined, name: "" });
    }
    const scope = { values, next: first, blockCount, depth };
    const blocks = from.list(() => this.block(from, scope), blockCount);
    if (scope.next !== values.length) throw from.file.damaged("a region defines fewer values than it claims");
    values.length = first;
    return blocks;
  }

  private block(from: Cursor, scope: Scope): StoredBlock {
    const { version, types, attributes } = this.container;
    const [opCount, hasArguments] = withFlag(from.varint());
    const argument = () => {
      const stored = from.varint();
      const [index, hasLocation] = version >= SINCE.optionalArgumentLocations ? withFlag(stored) : [stored, true];
      const type = from.item(types, "type", index);
      return this.define(from, scope, type, hasLocation ? from.item(attributes, "location") : undefined);
    };
    const args = hasArguments ? from.list(argument) : NOTHING;
    if (hasArguments && version >= SINCE.useListOrders && from.byte()) skipUseListOrders(from, args.length);
    return { args, ops: from.list(() => this.op(from, scope), opCount) };
  }

  private op(from: Cursor, scope: Scope): StoredOp {
    const { container } = this;
    const name = from.item(container.opNames, "op name");
    const parts = from.byte();
    const location = from.item(container.attributes, "location");
    const attributes = parts & HAS.attributes ? from.item(container.attributes, "attribute") : undefined;
    const properties = parts & HAS.properties ? from.item(container.properties, "list of properties") : undefined;
    const results =
      parts & HAS.results ? from.list(() => this.define(from, scope, from.item(container.types, "type"))) : NOTHING;
    const operands = parts & HAS.operands ? from.list(() => from.item(scope.values, "value")) : NOTHING;
    const successors = parts & HAS.successors ? from.list(() => from.varint()) : NOTHING;
    if (successors.some((block) => block >= scope.blockCount)) throw from.file.damaged("an op branches to no block");
    if (parts & HAS.useListOrders) skipUseListOrders(from, results.length);
    const regions = parts & HAS.regions ? this.regions(from, scope) : NOTHING;
    return { name, location, attributes, properties, results, operands, successors, regions };
  }

  private regions(outer: Cursor, { values, depth }: Scope): StoredOp["regions"] {
    const [count, areIsolated] = withFlag(outer.varint());
    if (count === 0) return NOTHING;
    const read = (from: Cursor) => from.list(() => this.region(from, areIsolated ? [] : values, depth + 1), count);
    if (!areIsolated) return read(outer);
    if (this.container.version < SINCE.regionSections) return read(outer);
    const [, section] = readSection(outer);
    return () => {
      const regions = read(section);
      section.requireEnd();
      return regions;
    };
  }
}

/** The order of a value's uses matters only to passes. */
function skipUseListOrders(from: Cursor, valueCount: number): void {
  const skipOne = () => {
    if (valueCount > 1) from.varint();
    from.list(() => from.varint(), withFlag(from.varint())[0]);
  };
  from.list(skipOne, valueCount > 1 ? from.varint() : 1);
}
