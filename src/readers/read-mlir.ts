import type { SourceText } from "../source/source-text.ts";
import { jaxExport } from "./bytecode/jax-export.ts";
import { bytecode } from "./bytecode/reader.ts";
import type { Content } from "./content.ts";
import { readMlirText } from "./mlir-text/reader.ts";
import type { Reader } from "./reader.ts";
import { tflite } from "./tflite/reader.ts";

/** Text has no magic number, so whatever none of these recognizes is read as text. */
const BINARY_READERS: readonly Reader[] = [bytecode, tflite, jaxExport];

/** Gives the MLIR text of an input in any format that has a reader. Throws a UserError for any other. */
export function readMlir(content: Content): SourceText {
  const reader = BINARY_READERS.find((each) => each.recognizes(content.head));
  return reader ? reader.read(content) : readMlirText(content);
}
