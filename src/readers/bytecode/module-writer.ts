// Writes ops in MLIR's generic form, which needs nothing of a dialect.
import type { GeneratedText } from "../binary/generated-text.ts";
import type { Container } from "./container.ts";
import type { StoredBlock, StoredOp, StoredRegion, StoredValue } from "./ir.ts";
import { OpTexts } from "./op-text.ts";
import { LocationAliases } from "./spell/locations.ts";
import { Speller } from "./speller.ts";

/** The op whose regions are being written, and the first numbers that are free for names in them. */
interface Surroundings {
  readonly parent: string;
  readonly indent: string;
  readonly results: number;
  readonly args: number;
}

export class ModuleWriter {
  private readonly speller: Speller;
  private readonly texts: OpTexts;
  private readonly locations: LocationAliases;

  constructor(
    container: Container,
    private readonly text: GeneratedText,
  ) {
    this.speller = new Speller(text);
    this.texts = new OpTexts(container, this.speller);
    this.locations = new LocationAliases(this.speller);
  }

  write(top: StoredBlock): void {
    const around = this.nameValues([top], { parent: "", indent: "", results: 0, args: 0 });
    for (const op of top.ops) this.op(op, around);
    for (const definition of this.locations.definitions) this.text.line(definition);
  }

  /**
   * In a portable artifact, casts join VHLO's types to those of other dialects.
   * Such a cast is left out, since both its types are the same in StableHLO.
   */
  private isIdleCast({ name, operands, results }: StoredOp): boolean {
    if (name.name !== "builtin.unrealized_conversion_cast") return false;
    const [[from], [to]] = [operands, results];
    if (!from || !to || operands.length + results.length > 2) return false;
    if (from.type === to.type || this.speller.of(from.type) !== this.speller.of(to.type)) return false;
    // A value that has no name yet is defined later, perhaps by this very cast.
    const source = from.sameAs ?? from;
    if (source.name !== "") to.sameAs = source;
    return source.name !== "";
  }

  /** Numbers the values of a region as MLIR's printer does, and gives the numbers that are free after them. */
  private nameValues(region: StoredRegion, around: Surroundings): Surroundings {
    let { results, args } = around;
    for (const [at, block] of region.entries()) {
      for (const value of block.args) value.name = at === 0 ? `%arg${args++}` : `%${results++}`;
      for (const op of block.ops) {
        if (op.results.length === 0 || (this.texts.isPortable && this.isIdleCast(op))) continue;
        const name = `%${results++}`;
        if (op.results.length === 1) (op.results[0] as StoredValue).name = name;
        else for (const [index, value] of op.results.entries()) value.name = `${name}#${index}`;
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
    const { text } = this;
    const { results, operands, successors } = op;
    const first = results[0];
    if (first?.sameAs) return;
    const words = this.texts.of(op, around.parent);
    let start = around.indent;
    if (first) start += `${results.length > 1 ? first.name.replace("#0", `:${results.length}`) : first.name} = `;
    start += words.opening;
    for (let at = 0; at < operands.length; at++) {
      const value = operands[at] as StoredValue;
      start += at > 0 ? `, ${(value.sameAs ?? value).name}` : (value.sameAs ?? value).name;
    }
    const location = this.locations.suffix(op.location);
    const regions = typeof op.regions === "function" ? op.regions() : op.regions;
    if (regions.length + successors.length === 0) {
      text.line(start + words.closing + location);
      return;
    }

    const targets = successors.length > 0 ? `[${successors.map((block) => `^bb${block}`).join(", ")}]` : "";
    start += `)${targets}${words.properties}`;
    for (const [at, region] of regions.entries()) {
      text.line(at === 0 ? `${start} ({` : `${around.indent}}, {`);
      this.region(region, { ...around, parent: words.name });
    }
    text.line(`${regions.length === 0 ? start : `${around.indent}})`}${words.tail}${location}`);
  }
}
