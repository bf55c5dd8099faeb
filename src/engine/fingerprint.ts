import type { Diagnostic, Subject } from "../diagnostics/diagnostic.ts";

/** Identifies a finding without its position, so that it stays the same when lines move or values are renumbered. */
export interface Identity extends Subject {
  readonly rule: string;
}

/** TensorFlow numbers each traced function anew on every export. */
const withoutTraceNumber = (symbol: string): string =>
  symbol.replace(/(?<=^@?_+(inference|forward|backward).*)_?\d+$/, "");

/** A finding that has no op, such as a syntax error, is identified by its message. */
export function identityOf({ rule, subject, message }: Diagnostic): Identity {
  if (!subject)
    return { rule, symbol: "", op: "", types: message.replace(/%[\w.$#-]+/g, "%").replace(/\bline \d+/g, "line") };
  return { rule, symbol: withoutTraceNumber(subject.symbol), op: subject.op, types: subject.types };
}

/** Leaves out the scales, zero points and ranges that change whenever a model is calibrated again. */
export function withoutCalibration<Found extends Identity>(identity: Found): Found {
  const types = identity.types.replace(
    /(!quant\.uniform<\w+(?:<[^>]*>)?:[^,>]*), [^>]*|(!quant\.calibrated<\w+)<[^>]*>/g,
    "$1$2",
  );
  // The message of a finding without an op may quote the numbers by themselves.
  const quotesNumbers = identity.op === "" && identity.rule.startsWith("quant/");
  return { ...identity, types: quotesNumbers ? types.replace(/-?\b\d[\d.]*(e[+-]?\d+)?/gi, "#") : types };
}

export const keyOf = ({ rule, symbol, op, types }: Identity): string => `${rule}\n${symbol}\n${op}\n${types}`;

/**
 * Makes a function that gives each finding of a text a unique key.
 * Findings with one identity are numbered in call order.
 */
export function numberedKeys(identify = identityOf): (diagnostic: Diagnostic) => string {
  const counts = new Map<string, number>();
  return (diagnostic) => {
    const key = keyOf(identify(diagnostic));
    const occurrence = (counts.get(key) ?? 0) + 1;
    counts.set(key, occurrence);
    return `${key}\n${occurrence}`;
  };
}
