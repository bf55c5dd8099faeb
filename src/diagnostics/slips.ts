import { groupBy } from "../collections/group-by.ts";
import type { Span } from "../source/span.ts";
import type { TextFix } from "./diagnostic.ts";
import { orList } from "./wording.ts";

/** A name that the tables lack, but that is one typo away from some that they have. */
export interface Slip {
  /** Exactly the text that one of `meant` would replace. */
  readonly span: Span;
  readonly written: string;
  readonly meant: readonly string[];
}

/** In a name up to this long, one changed letter often makes another real name, as with `sine` and `sinh`. */
const SHORT_NAME = 4;

/** A leading underscore stays, since it marks TensorFlow's internal twin of an op. */
const folded = (name: string): string => name.toLowerCase().replace(/(?<=[^_])_/g, "");

/** One character is dropped, added or replaced, or two neighbours are swapped. */
function isOneEditApart(written: string, known: string): boolean {
  let at = 0;
  while (at < written.length && written[at] === known[at]) at++;
  const [own, other] = [written.slice(at), known.slice(at)];
  if (own.length < other.length) return own === other.slice(1);
  if (own.length > other.length)
    return own.slice(1) === other && (known.length > SHORT_NAME || own[0] === known[at - 1]);
  const isSwapped = own[0] === other[1] && own[1] === other[0] && own.slice(2) === other.slice(2);
  return isSwapped || (own.slice(1) === other.slice(1) && known.length > SHORT_NAME);
}

/** Names that differ in a number or a leading underscore are siblings, such as `Conv1D` and `Conv2D`. */
const familyMark = (name: string): string => name.replace(/(?!^_)\D/g, "");

/** Makes a search for the known names that a name may be a slip for. It gives none for a known name. */
export function slipSearch(known: Iterable<string>): (written: string) => readonly string[] {
  const names = new Set(known);
  const byLength = groupBy(
    [...names].map((name) => ({ name, plain: folded(name) })),
    ({ plain }) => plain.length,
  );
  return (written) => {
    if (names.has(written)) return [];
    const own = folded(written);
    const near = [own.length + 1, own.length, own.length - 1].flatMap((length) => byLength.get(length) ?? []);
    const alike = near.filter(({ plain }) => plain === own);
    const isSlip = (plain: string) => isOneEditApart(own, plain) && familyMark(own) === familyMark(plain);
    return (alike.length > 0 ? alike : near.filter(({ plain }) => isSlip(plain))).map(({ name }) => name);
  };
}

const correction = (span: Span, [text, other]: readonly string[]): TextFix | undefined =>
  text === undefined || other !== undefined
    ? undefined
    : { safety: "safe", message: `write ${text}`, edits: [{ span, text }] };

/** `what` says what the name is not, such as "op". */
export const slipFinding = (what: string, { span, written, meant }: Slip) => ({
  span,
  message: `${written} is no known ${what}; did you mean ${orList(meant)}?`,
  help: "correct the name; until then, what it stands for is not checked",
  fix: correction(span, meant),
});
