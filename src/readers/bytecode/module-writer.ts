// Writes ops in MLIR's generic form, which needs nothing of a dialect.
import { cached } from "../../collections/memoize.ts";
import { UNDECODED } from "../../source/generated.ts";
import type { GeneratedText } from "../binary/generated-text.ts";
import { stringLiteral } from "../binary/literals.ts";
import type { Container } from "./container.ts";
import type { StoredBlock, StoredOp, StoredRegion, StoredValue } from "./ir.ts";
import { OpHeads } from "./op-head.ts";
import { functionType } from "./spell/builtin.ts";
import { LocationAliases } from "./spell/locations.ts";
import { Speller } from "./speller.ts";

/** The op whose regions are being written, and the first numbers that are free for names in them. */
interface Surroundings {
  readonly parent: string;
  readonly indent: string;
  readonly results: number;
  readonly args: number;
}

const typeOf = ({ type }: StoredValue) => type;

export class ModuleWriter {
  private readonly speller: Speller;
  private readonly heads: OpHeads;
  private readonly locations: LocationAliases;
  private readonly quoted = cached(stringLiteral);
  /** The results of the casts that are left out, each with the value that it stands for. */
  private readonly sameAs = new Map<StoredValue, StoredValue>();

  constructor(
    container: Container,
    private readonly text: GeneratedText,
  ) {
    this.speller = new Speller(text);
    this.heads = new OpHeads(container, this.speller);
    this.locations = new LocationAliases(this.speller);
  }

  write(top: StoredBlock): void {
    const around = this.nameValues([top], { parent: "", indent: "", results: 0, args: 0 });
    for (const op of top.ops) this.op(op, around);
    for (const definition of this.locations.definitions) this.text.line(definition);
  }

  /** In a portable artifact, casts join VHLO's types to those of other dialects. As StableHLO, both sides are one. */
  private isIdleCast({ name, operands: [from, ...more], results: [to, ...others] }: StoredOp): boolean {
    if (name.name !== "builtin.unrealized_conversion_cast" || !from || !to || more.length + others.length > 0)
      return false;
    if (from.type === to.type || this.speller.of(from.type) !== this.speller.of(to.type)) return false;
    // A value that has no name yet is defined later, perhaps by this very cast.
    const source = this.sameAs.get(from) ?? from;
    if (source.name !== "") this.sameAs.set(to, source);
    return source.name !== "";
  }

  /** Numbers the values of a region as MLIR's printer does, and gives the numbers that are free after them. */
  private nameValues(region: StoredRegion, around: Surroundings): Surroundings {
    let { results, args } = around;
    for (const [at, block] of region.entries()) {
      for (const value of block.args) value.name = at === 0 ? `%arg${args++}` : `%${results++}`;
      for (const op of block.ops) {
        if (op.results.length === 0 || (this.heads.isPortable && this.isIdleCast(op))) continue;
        const name = `%${results++}`;
        for (const [index, value] of op.results.entries())
          value.name = op.results.length > 1 ? `${name}#${index}` : name;
      }
    }
    return { ...around, results, args };
  }

  private region(region: StoredRegion, outer: Surroundings): void {
    const { text, speller, locations } = this;
    const around = this.nameValues(region, { ...outer, indent: `${outer.indent}  ` });
    for (const [at, { args, ops }] of region.entries()) {
      const list = text.list(
        args.map(({ name, type, location }) => `${name}: ${speller.of(type)}${locations.suffix(location)}`),
      );
      if (at > 0 || args.length > 0 || ops.length === 0) text.line(`${outer.indent}^bb${at}${list && `(${list})`}:`);
      for (const op of ops) this.op(op, around);
    }
  }

  private op(op: StoredOp, around: Surroundings): void {
    const { text, speller, sameAs } = this;
    const { results, operands, successors, regions } = op;
    const [first] = results;
    if (first && sameAs.has(first)) return;
    const name = this.heads.nameOf(op, around.parent);
    const head = this.heads.headOf(op, name);
    const types = functionType(operands.map(typeOf), results.map(typeOf), speller);
    const hasUndecoded = head.hasUndecoded || (speller.hasUndecoded && types.includes(UNDECODED));

    const defines = first
      ? `${results.length > 1 ? first.name.replace("#0", `:${results.length}`) : first.name} = `
      : "";
    const uses = operands.map((value) => (sameAs.get(value) ?? value).name).join(", ");
    const targets = successors.length > 0 ? `[${successors.map((block) => `^bb${block}`).join(", ")}]` : "";
    const start = `${around.indent}${defines}${this.quoted(name)}(${uses})${targets}${head.properties}`;
    const end = `${hasUndecoded ? head.markedAttributes : head.attributes} : ${types}${this.locations.suffix(op.location)}`;

    for (const [at, region] of regions.entries()) {
      text.line(at === 0 ? `${start} ({` : `${around.indent}}, {`);
      this.region(region, { ...around, parent: name });
    }
    text.line(regions.length === 0 ? start + end : `${around.indent}})${end}`);
  }
}
