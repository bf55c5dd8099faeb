import { optimizerOf } from "../../analysis/arithmetic.ts";
import { writtenValues } from "../../analysis/constants.ts";
import { keepsNumbers, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Update } from "../../analysis/numbers/state.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import type { Module } from "../../ast/operation.ts";
import { oncePerMessage } from "../checks/cause.ts";
import { firstFinding } from "../checks/combine.ts";
import { averageExample } from "../checks/precision/examples.ts";
import { showNumber } from "../checks/precision/rounding.ts";
import { forTerms, inputPlace } from "../checks/precision/terms.ts";
import { findInUpdates, halfStepOf, hasNeutralDecay, keepStateWide } from "../checks/precision/updates.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule, type RuleContext } from "../rule.ts";

/** The number as the program has it before it is rounded. Tracing has usually rounded it already. */
function explanation(one: Term, small: Term) {
  const written = one.core.operator === "constant" ? writtenValues(one.core.op.attributes.get("value"))?.[0] : 1;
  const arithmetic =
    written === undefined || written === 1
      ? `tracing rounds every decay from ${showNumber(1 - halfStepOf(small) / 2, 4)} up, such as ${small.typeName === "f16" ? 0.9999 : 0.999}, to 1.0 in ${small.typeName}`
      : `${showNumber(written)} is 1.0 in ${small.typeName}`;
  const place = { at: one.core.op, message: "the constant is written here" };
  return {
    notes: [arithmetic],
    help: keepStateWide(small),
    related: [place],
  };
}

function powerOfOne(term: Term, context: RuleContext): Finding | undefined {
  const [base, exponent] = term.inputs;
  if (base?.constant !== 1 || exponent?.constant !== undefined) return undefined;
  const small = sourcesOf(base, keepsNumbers).find((each) => each.isSmallFloat);
  return (
    small && {
      at: inputPlace(term, 0, context),
      message: `${term.op.name} raises a constant that is 1.0 in ${small.typeName} to a power, so it never decays, and a bias correction of 1 minus that is 0`,
      label: "is 1.0",
      ...explanation(base, small),
    }
  );
}

function optimizerDecay(term: Term, context: RuleContext): Finding | undefined {
  return firstFinding(Object.entries(optimizerOf(term.op.name)?.decays ?? {}), ([name, index]) => {
    const decay = term.inputs[index];
    if (!decay?.isSmallFloat || decay.constant !== 1) return undefined;
    return {
      at: inputPlace(term, index, context),
      message: `${term.op.name} has a \`${name}\` that is 1.0 in ${decay.typeName}, so its average never ${name === "momentum" ? "decays" : "moves"}`,
      label: "is 1.0",
      ...explanation(decay, decay),
    };
  });
}

function stateDecay(update: Update, context: RuleContext): Finding | undefined {
  const { decay, store } = update;
  if (!decay || decay.core.operator === "power" || !hasNeutralDecay(update, context)) return undefined;
  return {
    message: `${store.op.name} keeps its state times a constant that is 1.0 in ${store.typeName}, so the state never decays`,
    ...explanation(decay, store),
  };
}

const inOps = forTerms({ power: powerOfOne, optimizer: optimizerDecay });

export const neutralConstant = defineRule({
  id: "precision/neutral-constant",
  severity: "warning",
  stage: "advice",
  summary: "A decay should not be rounded to 1.",
  why: "Adam's 0.999 is 1.0 in bf16, and so is a weight decay of 1 - 1e-4 in f16. The average then never forgets, and the bias correction 1 - 0.999^t is 0: under Keras's `bfloat16` policy no weight ever changes. The rule looks at the base of a power, at the factor on state, and at the decays of TensorFlow's fused optimizers.",
  examples: examplePair((type) => averageExample(type, "0.999", "0.001"), "bf16", "f32"),
  checkModule: oncePerMessage((module: Module, context: RuleContext) => [
    ...inOps(module, context),
    ...findInUpdates(module, (update) => stateDecay(update, context)),
  ]),
});
