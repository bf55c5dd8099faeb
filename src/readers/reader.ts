import type { SourceText } from "../source/source-text.ts";
import type { Content } from "./content.ts";

/** Turns one binary format into MLIR text, so that one parser serves all formats. */
export interface Reader {
  /** Whether an input that starts with these bytes is in this format. The name of a file never decides. */
  recognizes(head: Buffer): boolean;
  /** Throws a UserError that says what is wrong with the input, without its path. */
  read(content: Content): SourceText;
}
