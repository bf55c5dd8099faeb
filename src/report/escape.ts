/** Control characters, line separators, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu;
/** GitHub's and Azure's runners obey `##[…]` and `##vso[…]` anywhere in a line of the log. */
const RUNNER_COMMAND = /##(?=(vso)?\[)/g;

const hex = (char: string, digits: number): string =>
  char.charCodeAt(0).toString(16).toUpperCase().padStart(digits, "0");

/** Text from an input, made safe for one line of a terminal or a CI log. */
export const printable = (text: string): string =>
  text
    .replace(UNPRINTABLE, (char) => (char < "\u0100" ? `\\x${hex(char, 2)}` : `\\u${hex(char, 4)}`))
    .replace(RUNNER_COMMAND, "#\\x23");

/** A path that starts a line must not read as a `::command::` of GitHub's. */
export const printablePath = (path: string): string => printable(/^\s*::/.test(path) ? `./${path}` : path);

/** Serializes to JSON, and escapes the same characters as `printable` without changing the parsed value. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value)
    .replace(UNPRINTABLE, (char) => `\\u${hex(char, 4)}`)
    .replace(RUNNER_COMMAND, "#\\u0023");
