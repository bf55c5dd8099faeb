// State is a variable, a loop's carry, or an argument that comes back updated. This finds what a step does to it.

import { memoize } from "../../collections/memoize.ts";
import { argumentAttributes } from "../captures.ts";
import { type Summand, scaledIn, sumOf } from "./algebra.ts";
import type { Numbers } from "./numbers.ts";
import { isAny, sourcesOf } from "./search.ts";
import type { Term, TermOperator } from "./term.ts";

/** `state = kept × state + changes` */
export interface Update {
  /** The assignment, or the last op that computes the new value. Its type is that of the state. */
  readonly store: Term;
  readonly state: Term;
  /** An `argument` may be mere input that a result resembles. A `donated` one shares its memory with a result. */
  readonly kind: "variable" | "carry" | "donated" | "argument";
  readonly kept: number;
  /** The constant that the old value is multiplied by, if one is. */
  readonly decay: Term | undefined;
  readonly changes: readonly Summand[];
}

function split(store: Term, state: Term, kind: Update["kind"], summands: readonly Summand[], kept = 0): Update {
  const changes: Summand[] = [];
  let decay: Term | undefined;
  for (const summand of summands) {
    const scaled = scaledIn(summand);
    if (scaled !== state && !(scaled?.operator === "read" && scaled.inputs[0] === state)) changes.push(summand);
    else if (!summand.hasRate) [kept, decay] = [kept + summand.coefficient, decay ?? summand.smallest];
  }
  return { store, state, kind, kept, decay, changes };
}

const chooses = isAny("select", "either");
const computes = (term: Term) => ["add", "subtract", "multiply", "addAll"].includes(term.core.operator);

/** A step may be skipped, as one with infinite gradients is, so the new value may stand behind a choice. */
const newValuesIn = (stored: Term | undefined): Term[] =>
  stored?.format ? sourcesOf(stored, chooses).filter((term) => term.type === stored.type && computes(term)) : [];

function variableUpdates(store: Term): Update[] {
  const [variable, data] = store.inputs;
  if (!variable || !data?.format) return [];
  if (store.operator === "assign")
    return newValuesIn(data).map((value) => split(store, variable, "variable", sumOf(value)));
  return [split(store, variable, "variable", sumOf(data, store.operator === "assignSubtract" ? -1 : 1), 1)];
}

const DONATIONS = ["tf.aliasing_output", "jax.buffer_donor"];

function argumentUpdate(value: Term): Update[] {
  const summands = sumOf(value);
  const state = summands
    .filter(({ coefficient, hasRate }) => !hasRate && coefficient >= 0.5 && coefficient <= 1)
    .map(scaledIn)
    .find((term) => term?.operator === "argument" && term.value?.type.text === value.value?.type.text);
  if (!state?.value) return [];
  const attributes = argumentAttributes(state.op)[state.value.index];
  return [split(value, state, DONATIONS.some((name) => attributes?.has(name)) ? "donated" : "argument", summands)];
}

function updatesIn(numbers: Numbers, isWanted: (stored: Term) => boolean): readonly Update[] {
  const storing = (input: number, ...operators: TermOperator[]) =>
    numbers.computing(...operators).filter(({ inputs }) => inputs[input] && isWanted(inputs[input]));
  const carryUpdates = (carry: Term) =>
    newValuesIn(carry.loop?.next.get(carry)).map((next) => split(next, carry, "carry", sumOf(next)));
  return [
    ...storing(1, "assign", "assignAdd", "assignSubtract", "assignRows").flatMap(variableUpdates),
    ...storing(0, "result").flatMap(({ inputs }) => newValuesIn(inputs[0]).flatMap(argumentUpdate)),
    ...storing(0, "carry").flatMap(carryUpdates),
  ];
}

/** The updates of a module's state in floats of 16 bits or fewer, and of that in wider ones. */
export const updatesOf = memoize((numbers: Numbers) => updatesIn(numbers, (stored) => stored.isSmallFloat));
export const wideUpdatesOf = (numbers: Numbers) => updatesIn(numbers, (stored) => !stored.isSmallFloat);

/** The largest share of the state, or of the data that changes it, by which one step moves it. */
export const rateOf = ({ kept, changes }: Update): number =>
  changes.reduce((most, { coefficient }) => Math.max(most, Math.abs(coefficient)), Math.abs(1 - kept));
