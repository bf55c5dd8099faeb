// The entries that a writer stored as text, because their dialect has no encoding or was unknown to it.
import type { Entry } from "../entry.ts";

/** TensorFlow's serialized tensors and TFLite's custom options: hex payloads of which nothing is read. */
const OPAQUE_PAYLOAD = /^#(?:tf_type[<.]tensor_proto|tfl[<.]const_bytes)[ :<]*"0x/;
const LONGEST_WITH_PAYLOAD = 1 << 16;
const READ_AT_EACH_END = 1 << 12;
const LONGEST = 1 << 25;

// biome-ignore lint/suspicious/noControlCharactersInRegex: no printer writes these
const CONTROL = /[\x00-\x08\x0B-\x1F\x7F]/;
const TOKEN = /\\.|->|>=|["<>()[\]{}]/g;
const CLOSERS: Readonly<Record<string, string>> = { "<": ">", "(": ")", "[": "]", "{": "}" };

/** Whether the strings and brackets of a text close, so that it cannot run on into the text around it. */
function isClosed(text: string): boolean {
  const open: string[] = [];
  let inString = false;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '"') inString = !inString;
    else if (inString || (token.length > 1 && !(token === ">=" && open.at(-1) === ">"))) continue;
    else if (CLOSERS[token]) open.push(CLOSERS[token]);
    else if (open.pop() !== token[0]) return false;
  }
  return !inString && open.length === 0;
}

function withoutPayload({ tables: { file }, start, length }: Entry): string | undefined {
  const head = OPAQUE_PAYLOAD.exec(file.bytes(start, READ_AT_EACH_END).toString())?.[0];
  const tail = file.bytes(start + length - READ_AT_EACH_END, READ_AT_EACH_END).toString();
  return head && head + tail.replace(/^[0-9A-Fa-f]*/, "");
}

export function printedText(entry: Entry): string | undefined {
  const { file } = entry.tables;
  const short = entry.length > LONGEST_WITH_PAYLOAD ? withoutPayload(entry) : undefined;
  if (!short && entry.length > LONGEST) return undefined;
  const stored = short ?? file.bytes(entry.start, entry.length).toString();
  const text = stored.slice(0, -1);
  if (!stored.endsWith("\0") || !/^[#!a-z]/.test(text) || CONTROL.test(text) || !isClosed(text)) {
    throw file.damaged("the text of an attribute or a type is broken");
  }
  // An op keeps to one line, and no string may pass for a comment.
  return text.replace(/\n\s*/g, " ").replaceAll("//", "/\\2F");
}
