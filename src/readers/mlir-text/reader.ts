import { UserError } from "../../diagnostics/user-error.ts";
import { type SourceText, STDIN_PATH } from "../../source/source-text.ts";
import type { Content } from "../content.ts";
import { refusalOf } from "../other-formats.ts";
import { asUtf8 } from "./encoding.ts";
import { TextBuilder } from "./text-builder.ts";

/**
 * Reads UTF-8 or UTF-16 text.
 * `refuse` sees the first chunk as UTF-8, and may say why the input is of the wrong kind.
 */
export function readText(content: Content, refuse: (head: Buffer) => string | undefined): SourceText {
  const builder = new TextBuilder();
  let first = true;
  for (const chunk of asUtf8(content.chunks())) {
    const refusal = first && refuse(chunk);
    if (refusal) throw new UserError(refusal);
    first = false;
    builder.add(chunk);
  }
  return builder.finish(content.path);
}

/** Reads textual MLIR. An input in a format that has no reader is refused, with a command that converts it. */
export const readMlirText = (content: Content): SourceText =>
  readText(content, (head) => refusalOf(head, content.path === STDIN_PATH ? "FILE" : content.path));
