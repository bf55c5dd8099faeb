import { UserError } from "../../diagnostics/user-error.ts";
import type { LineOrigin, RandomAccess } from "../../source/generated.ts";
import { SourceText } from "../../source/source-text.ts";

/** A sound file gives about ten characters for each byte that is not a weight. */
const CHARACTERS_PER_BYTE = 400;
const LEAST_CHARACTERS = 1 << 20;
const MOST_CHARACTERS = 1 << 28;
const BATCH_LINES = 2048;

/** Collects the MLIR text that a reader makes from a binary file. */
export class GeneratedText {
  /** V8 keeps a concatenated line as a tree of its pieces. Joining lines in batches frees those pieces early. */
  private readonly batches: string[] = [];
  private lines: string[] = [];
  private readonly origins = new Map<number, LineOrigin>();
  private readonly resources = new Map<string, RandomAccess>();
  private readonly limit: number;
  private length = 0;
  private numbersGiven = 0;

  constructor(fileLength: number) {
    this.limit = Math.min(LEAST_CHARACTERS + CHARACTERS_PER_BYTE * fileLength, MOST_CHARACTERS);
  }

  /** Adds one line. A finding anywhere on it gets the origin. */
  line(text: string, origin?: LineOrigin): void {
    this.length += text.length + 1;
    this.requireFit(this.length);
    this.lines.push(text);
    if (origin) this.origins.set(this.batches.length * BATCH_LINES + this.lines.length, origin);
    if (this.lines.length < BATCH_LINES) return;
    this.batches.push(this.lines.join("\n"));
    this.lines = [];
  }

  /** Joins the parts. A file can name one long part many times, so the length is tested before the string is made. */
  list(parts: readonly string[], separator = ", "): string {
    this.requireFit(parts.reduce((sum, part) => sum + part.length, this.length));
    return parts.join(separator);
  }

  /** The attribute that stands for data which stays in the file. */
  resource(name: string, data: RandomAccess): string {
    this.resources.set(name, data);
    return `dense_resource<${name}>`;
  }

  /** A number that this text has not used yet, to make a name unique. */
  freshNumber(): number {
    return ++this.numbersGiven;
  }

  finish(path: string, { spellsTypesAlike = false } = {}): SourceText {
    const { origins, resources } = this;
    return new SourceText(path, this.batches.concat(this.lines, "").join("\n"), [], {
      origins,
      resources,
      spellsTypesAlike,
    });
  }

  /** Throws if a whole text of this length would be past the limit. */
  requireFit(length: number): void {
    if (length <= this.limit) return;
    throw new UserError(`it is damaged or too large: its MLIR text would be longer than ${this.limit} characters`);
  }
}
