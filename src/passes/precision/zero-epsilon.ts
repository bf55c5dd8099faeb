import { optimizerOf } from "../../analysis/arithmetic.ts";
import { findUser, isAny } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { writtenExtremes } from "../../analysis/rounding.ts";
import { smallestNormal } from "../../ast/float-formats.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forOperators, forSmallTerms, inputPlace } from "../checks/precision/terms.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

function failsOnZero({ operator, inputs }: Term, used: Term): boolean {
  if (operator === "power") return inputs[0] === used && (inputs[1]?.range.greatest ?? 0) < 0;
  return (
    operator === "rsqrt" ||
    operator === "log" ||
    operator === "reciprocal" ||
    (operator === "divide" && inputs[1] === used)
  );
}

const keepsZero = isAny("move", "convert", "sqrt", "square", "abs", "negate", "slice", "reorder");
const scalesZero = isAny("multiply", "power", "divide");

/** A constant that is written as 0, or that arithmetic has made 0. One that a cast flushes has its own finding. */
function isZero({ constant, core }: Term): boolean {
  return constant === 0 && (core.operator !== "constant" || writtenExtremes(core.op.attributes).zero);
}

function emptyGuard(term: Term, context: RuleContext): Finding | undefined {
  if (!term.hasShortRange) return undefined;
  const { operator, inputs } = term;
  const index = operator === "clamp" ? 1 : inputs.findIndex((input) => input.constant === 0);
  const [epsilon, data] = [inputs[index], inputs[1 - index]];
  if (!epsilon || !data || !isZero(epsilon) || data.core.operator === "constant" || data.range.least > 0)
    return undefined;
  // A maximum with 0 is also a ReLU, which any network multiplies further.
  const passes = (user: Term) => keepsZero(user) || (operator === "add" && scalesZero(user));
  const guarded = findUser(term, failsOnZero, passes)?.op;
  return (
    guarded && {
      at: inputPlace(term, index, context),
      message: `${term.op.name} guards ${guarded.name} with an ${term.typeName} epsilon that is 0`,
      related: [{ at: guarded, message: "gives infinity or NaN for 0" }],
      ...explanation(term),
    }
  );
}

/** TensorFlow's optimizer turns a maximum with 0 into a ReLU, which nobody writes for what cannot be negative. */
function foldedGuard(term: Term): Finding | undefined {
  const guarded =
    term.hasShortRange && term.inputs[0]?.range.least === 0 ? findUser(term, failsOnZero, keepsZero)?.op : undefined;
  return (
    guarded && {
      message: `${term.op.name} is what is left of an ${term.typeName} epsilon that guards ${guarded.name}: a maximum with 0`,
      related: [{ at: guarded, message: "gives infinity or NaN for 0" }],
      ...explanation(term),
      label: undefined,
    }
  );
}

function emptyOptimizerGuard(term: Term, context: RuleContext): Finding | undefined {
  const index = optimizerOf(term.op.name)?.epsilon ?? -1;
  const epsilon = term.inputs[index];
  if (!epsilon?.hasShortRange || !isZero(epsilon)) return undefined;
  return {
    at: inputPlace(term, index, context),
    message: `${term.op.name} guards its division with an ${epsilon.typeName} epsilon that is 0`,
    ...explanation(epsilon),
  };
}

function explanation({ format, typeName }: Term) {
  const [flushed, normal] = format ? [format.smallestSubnormal / 2, smallestNormal(format)] : [0, 0];
  return {
    label: "is 0",
    notes: [
      `tracing flushes any number up to ${showNumber(flushed, 1)}, such as an epsilon of 1e-12, to zero in ${typeName}`,
    ],
    help: `do this step in f32, or use an epsilon of at least ${showNumber(normal, 2)}, the smallest normal ${typeName}`,
  };
}

const epsilonExample = (epsilon: string): string => `func.func @normalize(%variance: tensor<8xf16>) -> tensor<8xf16> {
  %epsilon = stablehlo.constant dense<${epsilon}> : tensor<8xf16>
  %0 = stablehlo.add %variance, %epsilon : tensor<8xf16>
  %1 = stablehlo.rsqrt %0 : tensor<8xf16>
  return %1 : tensor<8xf16>
}`;

export const zeroEpsilon = defineRule({
  id: "precision/zero-epsilon",
  severity: "warning",
  stage: "advice",
  summary: "The f16 or 8-bit epsilon that guards a division, an inverse root or a logarithm should not be zero.",
  why: "Tracing rounds an epsilon such as 1e-12 to f16, and the dump shows only a 0 that is added or taken as a lower bound. TensorFlow's optimizer may then remove the addition, and nothing is left for a linter to see.",
  examples: examplePair(epsilonExample, "0.0", "1.0e-4"),
  checkModule: oncePerMessage(
    forSmallTerms({
      ...forOperators(["add", "maximum", "clamp"], emptyGuard),
      relu: foldedGuard,
      optimizer: emptyOptimizerGuard,
    }),
  ),
});
