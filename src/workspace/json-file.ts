import { checkJsonSyntax } from "../config/json-syntax.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { readText } from "../readers/mlir-text/reader.ts";
import { isBinary } from "../readers/other-formats.ts";
import type { SourceText } from "../source/source-text.ts";
import { readSource } from "./read-source.ts";

/** Reads a JSON file as UTF-8 or UTF-16 text. The path `-` means standard input. */
export const readJsonText = (path: string): SourceText =>
  readSource(path, (content) =>
    readText(content, (head) => (isBinary(head) ? "it is a binary file, not JSON" : undefined)),
  );

function parseJson(source: SourceText): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    // The built-in parser is quick, but gives no line.
    checkJsonSyntax(source, { disallowComments: true });
    throw new UserError(`${source.path}: this is not valid JSON: ${(error as Error).message}`);
  }
}

/**
 * Parses a JSON file and passes it to `interpret`.
 * Any UserError, including one from `interpret`, starts with the path.
 */
export function readJsonFile<Result>(path: string, interpret: (json: unknown) => Result): Result {
  const source = readJsonText(path);
  const json = parseJson(source);
  try {
    return interpret(json);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${source.path}: ${error.message}`) : error;
  }
}
