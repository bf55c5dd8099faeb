import { type ParseOptions, printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "../diagnostics/user-error.ts";
import type { SourceText } from "../source/source-text.ts";

/** Far above any real file, and far below what exhausts the stack. */
const DEEPEST = 500;

/** A message that starts with the file, line and column. */
export function messageAt(source: SourceText, offset: number, message: string): string {
  const { line, column } = source.position(offset);
  return `${source.path}:${line}:${column}: ${message}`;
}

/** Throws a UserError that points to the first fault of syntax, if there is one. */
export function checkJsonSyntax(source: SourceText, options: ParseOptions): void {
  const fail = (offset: number, why: string) => {
    throw new UserError(messageAt(source, offset, `this is not valid JSON: ${why}`));
  };
  let depth = 0;
  const enter = (offset: number) => {
    if (++depth > DEEPEST) fail(offset, `it is nested more than ${DEEPEST} levels deep`);
  };
  const leave = () => depth--;
  const onError = (code: number, offset: number) => {
    if (source.text.startsWith("<<<<<<<", offset)) fail(offset, "it has an unresolved merge conflict");
    if (source.text.trim() === "") fail(0, "the file is empty");
    fail(
      offset,
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase(),
    );
  };
  visit(
    source.text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    options,
  );
}
