import { computationOf } from "../../../analysis/arithmetic.ts";
import { between, type Interval } from "../../../analysis/numbers/interval.ts";
import { type Numbers, numbersAround } from "../../../analysis/numbers/numbers.ts";
import { rangeOfType } from "../../../analysis/numbers/range.ts";
import { isAny } from "../../../analysis/numbers/search.ts";
import type { Term, TermOperator } from "../../../analysis/numbers/term.ts";
import { typeCauseOf } from "../../../analysis/type-origin.ts";
import type { FloatFormat } from "../../../ast/float-formats.ts";
import type { Module, Value } from "../../../ast/operation.ts";
import { dataTypeOf } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { memoize } from "../../../collections/memoize.ts";
import { Part } from "../../../dialects/part.ts";
import type { Finding, Place } from "../../finding.ts";
import type { RuleContext } from "../../rule.ts";

function hasSmallType(value: Value): boolean {
  const type = dataTypeOf(value);
  return type?.kind === "float" ? type.width <= 16 : type?.kind === "integer" && type.width > 1 && type.width <= 8;
}

/** The analysis of a module's numbers. It is skipped where there are no floats of up to 16 bits or integers of up to 8. */
export const smallNumbersOf = memoize((module: Module): Numbers | undefined => {
  const hasAny = module.ops.some((op) => op.results.some(hasSmallType) || op.operands.some(hasSmallType));
  return hasAny ? numbersAround(module.root) : undefined;
});

export type TermCheck<Options = unknown> = (term: Term, context: RuleContext<Options>) => Finding | undefined;

type TermChecks<Options> = Partial<Record<TermOperator, TermCheck<Options>>>;

/** A rule's `checkModule` from checks by operator. An op gets one finding, however often its function is called. */
export const forTerms =
  <Options>(
    checks: TermChecks<Options>,
    termsIn = (module: Module, operator: TermOperator) => smallNumbersOf(module)?.computing(operator),
  ) =>
  (module: Module, context: RuleContext<Options>): Finding[] => {
    const findings = new Map<Place, Finding>();
    for (const [operator, check] of Object.entries(checks)) {
      for (const term of termsIn(module, operator as TermOperator) ?? []) {
        const finding = check(term, context);
        if (!finding) continue;
        const place = finding.at instanceof Part ? term.op : (finding.at ?? term.op);
        if (!findings.has(place)) findings.set(place, { at: term.op, ...finding });
      }
    }
    return [...findings.values()];
  };

/** Like `forTerms`, for checks that only concern terms that have a small type themselves. */
export const forSmallTerms = <Options>(checks: TermChecks<Options>) =>
  forTerms(checks, (module, operator) => smallNumbersOf(module)?.computingSmall(operator));

/** The same check for several operators, to be spread into those of `forTerms`. */
export const forOperators = <Options>(operators: readonly TermOperator[], check: TermCheck<Options>) =>
  Object.fromEntries(operators.map((operator) => [operator, check]));

/** The operand that is this input of a term, as the place of a finding. */
export function inputPlace({ op }: Term, input: number, context: RuleContext): Place {
  const { operands } = context.viewOf(op);
  return (computationOf(op.name)?.inputsOf?.(operands) ?? operands)[input] ?? op;
}

/** Where a term's data got its element type, as a finding's `cause`. */
export const inputCauseOf = ({ inputs: [input] }: Term) => typeCauseOf(input?.value);

export const isTotal = isAny("sum", "mean", "average");

/** Whether the op is of a dialect of TensorFlow or TFLite. Help texts take any other to come from JAX. */
export const comesFromTensorFlow = ({ op }: Term): boolean => op.name.startsWith("tf");

/** The finite numbers that a type holds. `format` is that of a float type. */
export const finiteRangeOf = (type: Type, format: FloatFormat | undefined): Interval =>
  format ? between(-format.largest, format.largest) : rangeOfType(type);
