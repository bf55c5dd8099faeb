import type { Span } from "../source/span.ts";
import type { Operation, Value } from "./operation.ts";

/** `%0` and `%0#0` are one value. */
export const canonicalName = (name: string): string =>
  name[name.length - 2] === "#" && name[name.length - 1] === "0" ? name.slice(0, -2) : name;

/** The `%0` of `%0#1`. */
export const groupName = (name: string): string => name.replace(/#\d+$/, "");

/** The span of a value's name at its definition. */
export const definitionSpan = ({ offset, name }: Value): Span => ({
  start: offset,
  end: offset + groupName(name).length,
});

/** Where an op's name would stand if it were written in full and without quotes. */
export const nameSpan = ({ name, nameStart, end }: Operation): Span => ({
  start: nameStart,
  end: Math.min(end, nameStart + Math.max(1, name.length)),
});
