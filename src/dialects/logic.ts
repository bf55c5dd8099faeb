import type { Bounds, Logic } from "./constraints.ts";

/** Undefined is "not known", which never causes a finding. */
export type Verdict = boolean | undefined;

/** Three-valued "and". */
export function allHold<Item>(items: readonly Item[], holds: (item: Item) => Verdict): Verdict {
  let verdict: Verdict = true;
  for (const item of items) {
    const each = holds(item);
    if (each === false) return false;
    if (each === undefined) verdict = undefined;
  }
  return verdict;
}

const negate = (verdict: Verdict): Verdict => (verdict === undefined ? undefined : !verdict);

export function evaluate<Test>(logic: Logic<Test>, test: (leaf: Test) => Verdict): Verdict {
  if (logic === "any") return true;
  if (logic === "unknown") return undefined;
  if (typeof logic !== "object" || logic === null) return test(logic);
  if ("allOf" in logic) return allHold(logic.allOf, (each) => evaluate(each, test));
  if ("anyOf" in logic) return negate(allHold(logic.anyOf, (each) => negate(evaluate(each, test))));
  return "not" in logic ? negate(evaluate(logic.not, test)) : test(logic);
}

export const inBounds = (value: number, { min, max }: Bounds): boolean =>
  (min === undefined || value >= min) && (max === undefined || value <= max);

/** The operands of an `allOf`. Any other constraint gives a list of just itself. */
export const conjuncts = <Test>(logic: Logic<Test>): readonly Logic<Test>[] =>
  typeof logic === "object" && logic !== null && "allOf" in logic ? logic.allOf : [logic];

export const alternatives = <Test>(logic: Logic<Test>): readonly Logic<Test>[] =>
  typeof logic === "object" && logic !== null && "anyOf" in logic ? logic.anyOf : [logic];

type FieldOf<Test, Field extends string> = Test extends { readonly [Name in Field]?: infer Value } ? Value : never;

/** The value of a field in the first of some tests that has it. */
export function fieldIn<Test, Field extends string>(tests: readonly Test[], field: Field) {
  const test = tests.find((each) => typeof each === "object" && each !== null && field in each);
  return (test as Record<Field, FieldOf<Extract<Test, object>, Field>> | undefined)?.[field];
}
