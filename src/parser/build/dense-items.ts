// The items of `dense<…>`. A constant may have millions, nested to any depth, so this uses neither tokens nor recursion.
import { realPartOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { Span } from "../../source/span.ts";
import { excerpt } from "../faults.ts";
import { RawText } from "../scan/raw-text.ts";
import { isNumeric, literalMisfit, type Misfit } from "./number-literals.ts";

/** The span is within the text that was read. */
interface ItemFault extends Misfit, Span {
  readonly rule: "syntax/invalid" | "ir/literal";
}

const SCALAR = /-?\s*(?:0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)|true|false/y;
const WORD = /[\w.+-]+|./y;

/** Follows the brackets of a nested list, to learn its shape. */
class ListShape {
  readonly sizes: number[] = [];
  regular = true;
  private readonly open: number[] = [];
  private itemDepth: number | undefined;

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  enter(): void {
    this.count();
    this.open.push(0);
  }

  leave(): void {
    const size = this.open.pop() ?? 0;
    this.sizes[this.open.length] ??= size;
    this.regular &&= this.sizes[this.open.length] === size;
  }

  item(): void {
    this.count();
    this.itemDepth ??= this.open.length;
    this.regular &&= this.itemDepth === this.open.length;
  }

  private count(): void {
    const last = this.open.length - 1;
    if (last >= 0) this.open[last] = (this.open[last] ?? 0) + 1;
  }
}

class ItemReader {
  private readonly shape = new ListShape();
  private readonly raw: RawText;
  private readonly part: Type;
  private at = 0;

  constructor(
    text: string,
    private readonly element: Type,
  ) {
    this.raw = new RawText(text, 0, text.length);
    this.part = realPartOf(element);
  }

  read(): ListShape | ItemFault {
    const { shape } = this;
    for (;;) {
      let opened = false;
      for (; this.accept("["); opened = true) shape.enter();
      if (!opened || this.raw.text[this.at] !== "]") {
        const fault = this.item();
        if (fault) return fault;
        shape.item();
      }
      while (shape.isOpen && this.accept("]")) shape.leave();
      if (!shape.isOpen) break;
      if (!this.accept(",")) return this.expected("',' or ']'");
    }
    return this.raw.skipBlanks(this.at) === this.raw.end
      ? shape
      : this.expected("'>'", "put several items in brackets");
  }

  private accept(mark: string): boolean {
    this.at = this.raw.skipBlanks(this.at);
    const found = this.raw.text[this.at] === mark;
    if (found) this.at++;
    return found;
  }

  private item(): ItemFault | undefined {
    const start = this.at;
    if (this.accept("(")) return this.restOfPair();
    const fault = this.scalar();
    if (fault || this.element.kind !== "complex") return fault;
    const message = `a constant of ${this.element.text} needs pairs, but this is a single number`;
    return { rule: "ir/literal", start, end: this.at, message, help: "write each item as (real, imaginary)" };
  }

  private restOfPair(): ItemFault | undefined {
    return (
      this.scalar() ??
      (this.accept(",") ? this.scalar() : this.expected("',' and the imaginary part")) ??
      (this.accept(")") ? undefined : this.expected("')'"))
    );
  }

  /** The items of a type that is not numeric are strings, whose meaning is the dialect's. */
  private scalar(): ItemFault | undefined {
    const { raw, part } = this;
    const start = raw.skipBlanks(this.at);
    const isString = raw.text[start] === '"';
    const literal = isString ? "" : raw.match(SCALAR, start);
    const end = isString ? (raw.stringEnd(start) ?? start) : start + literal.length;
    if (end === start)
      return { ...this.expected(isNumeric(part) ? `a literal of type ${part.text}` : "a literal"), rule: "ir/literal" };
    this.at = end;
    if (!isNumeric(part)) return undefined;
    const misfit = isString
      ? { message: `expected a literal of type ${part.text} in this constant, but found a string` }
      : literalMisfit(literal[0] === "-" ? `-${literal.slice(1).trim()}` : literal, part);
    return misfit && { rule: "ir/literal", start, end, ...misfit };
  }

  private expected(what: string, help?: string): ItemFault {
    const start = this.raw.skipBlanks(this.at);
    const found = this.raw.match(WORD, start) || ">";
    const message = `expected ${what} in this constant, but found '${excerpt(found)}'`;
    return { rule: "syntax/invalid", start, end: start + found.length, message, ...(help && { help }) };
  }
}

/** Reads one item, or a list of them, and checks each against the element type. */
export const readDenseItems = (text: string, element: Type): ListShape | ItemFault =>
  new ItemReader(text, element).read();
