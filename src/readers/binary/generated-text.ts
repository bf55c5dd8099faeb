import { UserError } from "../../diagnostics/user-error.ts";
import type { LineOrigin, RandomAccess } from "../../source/generated.ts";
import { SourceText } from "../../source/source-text.ts";

/** A sound file gives about ten characters for each byte that is not a weight. */
const CHARACTERS_PER_BYTE = 400;
const LEAST_CHARACTERS = 1 << 20;
const MOST_CHARACTERS = 1 << 28;

/** Collects the MLIR text that a reader makes from a binary file. */
export class GeneratedText {
  private readonly lines: string[] = [];
  private readonly origins = new Map<number, LineOrigin>();
  private readonly resources = new Map<string, RandomAccess>();
  private readonly limit: number;
  private length = 0;

  constructor(fileLength: number) {
    this.limit = Math.min(LEAST_CHARACTERS + CHARACTERS_PER_BYTE * fileLength, MOST_CHARACTERS);
  }

  /** Adds one line. A finding anywhere on it gets the origin. */
  line(text: string, origin?: LineOrigin): void {
    this.length += text.length + 1;
    this.requireRoom(0);
    this.lines.push(text);
    if (origin) this.origins.set(this.lines.length, origin);
  }

  /** Joins with commas. A file can name one long part many times, so the length is tested before the string is made. */
  list(parts: readonly string[]): string {
    this.requireRoom(parts.reduce((sum, part) => sum + part.length, 0));
    return parts.join(", ");
  }

  /** The attribute that stands for data which stays in the file. */
  resource(name: string, data: RandomAccess): string {
    this.resources.set(name, data);
    return `dense_resource<${name}>`;
  }

  finish(path: string): SourceText {
    const { origins, resources } = this;
    return new SourceText(path, this.lines.concat("").join("\n"), [], { origins, resources });
  }

  private requireRoom(characters: number): void {
    if (this.length + characters <= this.limit) return;
    throw new UserError(`it is damaged or too large: its MLIR text would be longer than ${this.limit} characters`);
  }
}
