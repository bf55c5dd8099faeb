import type * as v from "valibot";
import { didYouMean } from "../diagnostics/suggest.ts";
import { unknownRule } from "./rule-patterns.ts";

type Issue = v.BaseIssue<unknown>;
type Path = (string | number)[];

/** What is wrong in a configuration, and the keys that lead to it. */
interface ConfigFault {
  readonly message: string;
  readonly path: Path;
  /** True if the last key of the path is wrong, and false if its value is. */
  readonly inKey: boolean;
}

const KINDS: Readonly<Record<string, string>> = {
  Array: "a list",
  Object: "an object",
  string: "a string",
  number: "a number",
  boolean: "true or false",
};

/** The keys that the schema allows at a path. */
function keysAt(schema: unknown, path: Path): string[] {
  const { wrapped, item, options, entries, getter } = schema as Partial<Record<"wrapped" | "item", unknown>> & {
    getter?: () => unknown;
    options?: unknown[];
    entries?: Record<string | number, unknown>;
  };
  const [key, ...rest] = path;
  if (wrapped) return keysAt(wrapped, path);
  if (getter) return keysAt(getter(), path);
  if (item) return keysAt(item, rest);
  if (!entries) return options?.flatMap((option) => keysAt(option, path)) ?? [];
  return key === undefined ? Object.keys(entries) : keysAt(entries[key], rest);
}

function unknownKey(schema: unknown, path: Path): string {
  const key = String(path.at(-1));
  if (path.at(-2) === "rules") return unknownRule(key);
  const known = keysAt(schema, path.slice(0, -1)).filter((each) => each !== "$schema");
  const listed = known.length > 0 ? `; the keys here are ${known.join(", ")}` : "; this rule has no options";
  return `there is no key "${key}"${didYouMean(key, known) || listed}`;
}

function wrongValue({ expected, received, input }: Pick<Issue, "expected" | "received" | "input">, path: Path): string {
  const choices = [...(expected ?? "").matchAll(/"([^"]*)"/g)].map(([, choice = ""]) => choice);
  const wanted = choices.length > 0 ? `one of ${choices.join(", ")}` : (KINDS[expected ?? ""] ?? expected);
  const suggestion = typeof input === "string" ? didYouMean(input, choices) : "";
  // The validator takes an object without a prototype, as the parser makes them, for null.
  const found =
    typeof input === "object" && input !== null ? KINDS[Array.isArray(input) ? "Array" : "Object"] : received;
  const where = path.findLast((key) => typeof key === "string");
  return `${where ? `"${where}": ` : ""}expected ${wanted}, but found ${found}${suggestion}`;
}

/** Puts the validator's issue into words, with a suggestion for what is misspelt. */
export function describeIssue(issue: Issue, schema: unknown, outer: Path = []): ConfigFault {
  const path = [...outer];
  for (const { type, input, key } of issue.path ?? []) {
    // The validator takes a list for an object whose keys are numbers.
    if (type === "object" && Array.isArray(input)) {
      return { message: wrongValue({ expected: "Object", received: "Array", input }, path), path, inKey: false };
    }
    path.push(key as string | number);
  }
  // Of a union's alternatives, the one that got furthest into the value is the one that was meant.
  const meant = issue.issues?.find((each) => each.path) ?? issue.issues?.[0];
  if (meant) return describeIssue(meant, schema, path);
  if (issue.kind === "validation") return { message: issue.message, path, inKey: false };
  if (issue.expected === "never") return { message: unknownKey(schema, path), path, inKey: true };
  if (issue.input === undefined)
    return { message: `"${path.at(-1)}" is missing`, path: path.slice(0, -1), inKey: false };
  return { message: wrongValue(issue, path), path, inKey: false };
}
