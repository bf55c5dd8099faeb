// A term as a product of factors, or as a sum of such products, so that a rule need not know how it was spelled.
import { memoize } from "../../collections/memoize.ts";
import type { Term } from "./term.ts";

/** Both views stop after this many steps, and take what is left as it is. */
const MOST_STEPS = 32;

export interface Product {
  /** All the constant factors together. */
  readonly coefficient: number;
  /** The constant among them that makes the product smallest. */
  readonly smallest: Term | undefined;
  readonly above: readonly Term[];
  readonly below: readonly Term[];
}

/** Looks through casts, reshapes and signs. */
export function productOf(term: Term): Product {
  const product = { coefficient: 1, smallest: undefined as Term | undefined, above: [] as Term[], below: [] as Term[] };
  let [steps, least] = [0, Infinity];
  const visit = (factor: Term, isBelow: boolean): void => {
    const { constant, core } = factor;
    const [a, b] = core.inputs;
    const goesOn = a !== undefined && ++steps < MOST_STEPS;
    if (constant !== undefined) {
      const number = isBelow ? 1 / constant : constant;
      product.coefficient *= number;
      if (Math.abs(number) < least) [least, product.smallest] = [Math.abs(number), factor];
    } else if (goesOn && b && (core.operator === "multiply" || core.operator === "divide")) {
      visit(a, isBelow);
      visit(b, core.operator === "divide" ? !isBelow : isBelow);
    } else if (goesOn && (core.operator === "negate" || core.operator === "reciprocal")) {
      if (core.operator === "negate") product.coefficient *= -1;
      visit(a, core.operator === "negate" ? isBelow : !isBelow);
    } else (isBelow ? product.below : product.above).push(core);
  };
  visit(term, false);
  return product;
}

/**
 * Whether a term is one number that is only known at run time, such as a learning rate. TensorFlow's traces give no
 * shape to a variable, so there it is one that the program never changes.
 */
export function isRunTimeScalar({ count, operator, inputs: [variable] }: Term): boolean {
  if (count !== undefined || operator !== "read" || !variable) return count === 1;
  return isOnlyRead(variable);
}

const isOnlyRead = memoize((variable: Term) => variable.users.every((user) => user.operator === "read"));

export interface Summand extends Product {
  /** The term that it was read from. */
  readonly term: Term;
  /** A number that is only known at run time, such as a learning rate, multiplies it too. */
  readonly hasRate: boolean;
}

/** Multiplies out what constants and rates scale. They are then not among the factors `above`. */
export function sumOf(term: Term, sign = 1): Summand[] {
  const summands: Summand[] = [];
  let steps = 0;
  const visit = (part: Term, outer: Pick<Summand, "coefficient" | "smallest" | "hasRate">): void => {
    const product = productOf(part);
    const data = product.above.filter((factor) => !isRunTimeScalar(factor));
    const above = data.length > 0 ? data : product.above;
    const isSmaller = !outer.smallest || Math.abs(product.coefficient) < Math.abs(outer.coefficient);
    const scale = {
      coefficient: outer.coefficient * product.coefficient,
      smallest: (isSmaller && product.smallest) || outer.smallest,
      hasRate: outer.hasRate || above.length < product.above.length,
    };
    const only = above.length === 1 && product.below.length === 0 && ++steps < MOST_STEPS ? above[0] : undefined;
    if (only?.operator === "add" || only?.operator === "subtract" || only?.operator === "addAll") {
      for (const [at, input] of only.inputs.slice(0, MOST_STEPS).entries()) {
        visit(input, only.operator === "subtract" && at > 0 ? { ...scale, coefficient: -scale.coefficient } : scale);
      }
    } else summands.push({ ...scale, above, below: product.below, term: part });
  };
  visit(term, { coefficient: sign, smallest: undefined, hasRate: false });
  return summands;
}

/** The one term that a product is a constant multiple of. */
export const scaledIn = ({ above, below }: Product): Term | undefined =>
  above.length === 1 && below.length === 0 ? above[0] : undefined;
