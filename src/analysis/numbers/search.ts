// Short searches among terms. Each gives up after a few steps, which keeps a rule's time linear in the module.
import type { Term, TermOperator } from "./term.ts";

const MOST_VISITED = 48;

/** A test of a term's operator. */
export function isAny(...operators: TermOperator[]): (term: Term) => boolean {
  const wanted = new Set(operators);
  return (term) => wanted.has(term.operator);
}

export const isLimit = isAny("clamp", "maximum", "minimum");
export const isLayer = isAny("dot", "convolution");
/** The same numbers, possibly in another shape or type. */
export const keepsNumbers = isAny("move", "convert", "reorder", "either");

/** The nearest user that `matches`, behind users that the search `passes`. Both also get the term that is used. */
export function findUser(
  start: Term,
  matches: (user: Term, used: Term) => boolean,
  passes: (user: Term, used: Term) => boolean = keepsNumbers,
): Term | undefined {
  const queue = [start];
  let visited = 0;
  for (const used of queue) {
    for (const user of used.users) {
      if (matches(user, used)) return user;
      if (++visited > MOST_VISITED) return undefined;
      if (passes(user, used)) queue.push(user);
    }
  }
  return undefined;
}

/** Whether a term is used, and every use that the search does not pass `matches`. */
export function isUsedOnlyAs(
  start: Term,
  matches: (user: Term, used: Term) => boolean,
  passes: (user: Term, used: Term) => boolean = keepsNumbers,
): boolean {
  const onward = (user: Term, used: Term) => !matches(user, used) && passes(user, used);
  const isOther = (user: Term, used: Term) => !matches(user, used) && !passes(user, used);
  return findUser(start, matches, passes) !== undefined && findUser(start, isOther, onward) === undefined;
}

/** A term and those that it is computed from, nearest first. The search goes on to the inputs of what it `passes`. */
export function sourcesOf(start: Term | undefined, passes: (term: Term) => boolean): Term[] {
  const found = start ? [start] : [];
  let visited = 0;
  for (const term of found) {
    if (!passes(term)) continue;
    for (const input of term.inputs) {
      if (++visited >= MOST_VISITED) return found;
      if (!found.includes(input)) found.push(input);
    }
  }
  return found;
}

const isOpaque = isAny("unknown", "argument", "carry", "carried", "counter", "variable", "uniform", "noise", "either");

/** Whether two terms hold the same data but for casts. Tracing computes a repeated expression anew each time. */
export function isSameData(first: Term | undefined, second: Term | undefined, depth = 4): boolean {
  const [a, b] = [first?.core, second?.core];
  if (!a || !b || a === b) return a !== undefined && a === b;
  if (depth === 0 || a.op.name !== b.op.name || a.op.attributes !== b.op.attributes || isOpaque(a)) return false;
  if (a.value?.index !== b.value?.index || a.inputs.length !== b.inputs.length || a.inputs.length > 3) return false;
  return a.inputs.every((input, at) => isSameData(input, b.inputs[at], depth - 1));
}

/** What a term is the square of, however that is spelled. Constant factors may stand between, as in `c * x * x`. */
export function squaredIn(term: Term): Term | undefined {
  const [a, b] = term.inputs;
  if (term.operator === "square" || (term.operator === "power" && b?.constant === 2)) return a;
  if (term.operator === "squaredDifference") return term;
  if (term.operator !== "multiply" || !a || !b || a.constant !== undefined) return undefined;
  if (isSameData(a, b)) return a;
  const scales = ({ operator, inputs }: Term, data: Term) =>
    operator === "multiply" &&
    inputs.some((input, at) => input.constant !== undefined && isSameData(inputs[1 - at], data));
  if (scales(a, b)) return b;
  return scales(b, a) ? a : undefined;
}

/** What a sampler does to random bits on their way to a distribution. */
export const shapesNoise = isAny(
  "move",
  "convert",
  "negate",
  "add",
  "subtract",
  "multiply",
  "maximum",
  "minimum",
  "clamp",
);
const isRandom = isAny("uniform", "noise", "bitcast");

/** Whether a term is random noise, or has some added or multiplied in. */
export const isNoisy = (term: Term): boolean => sourcesOf(term, shapesNoise).some(isRandom);

/** Whether a term has an integer type of 2 to 8 bits. */
export const isSmallInteger = ({ type }: Term): boolean =>
  type?.kind === "integer" && type.width > 1 && type.width <= 8;
