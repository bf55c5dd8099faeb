import type { SourceText } from "../source/source-text.ts";
import { jaxExport } from "./bytecode/jax-export.ts";
import { bytecode } from "./bytecode/reader.ts";
import type { Content } from "./content.ts";
import { mlirText } from "./mlir-text/reader.ts";
import type { Reader } from "./reader.ts";
import { tflite } from "./tflite/reader.ts";

/**
 * The first reader that recognizes an input reads it.
 * Text has no magic number, so it comes last and takes the rest.
 */
const READERS: readonly Reader[] = [bytecode, tflite, jaxExport, mlirText];

/** Gives the MLIR text of an input in any format that has a reader. Throws a UserError for any other. */
export function readMlir(content: Content): SourceText {
  const reader = READERS.find((each) => each.recognizes(content.head)) ?? mlirText;
  return reader.read(content);
}
