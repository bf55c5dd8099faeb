import type { Dialects } from "../../../dialects/dialects.ts";
import type { Rule } from "../../rule.ts";
import { groupOf, type RuleGroup } from "../rule-group.ts";

const SUBJECTS: Readonly<Record<RuleGroup, string>> = {
  op: "a tf op",
  "all-reduce": "a tf collective",
  quant: "a tf quantization op",
};

interface GroupedRule extends Omit<Rule, "id" | "summary" | "examples" | "ops"> {
  readonly name: string;
  readonly summary: (subject: string) => string;
  readonly examples: Readonly<Record<RuleGroup, Rule["examples"]>>;
  readonly ops: (name: string, dialects: Dialects) => boolean;
}

/** One check as three rules, so that the faults of collectives and of quantization ops come under their own groups. */
export const inEachGroup = ({ name, summary, examples, ops, ...rule }: GroupedRule): Rule[] =>
  (Object.keys(SUBJECTS) as RuleGroup[]).map((group) => ({
    ...rule,
    id: `${group}/${name}`,
    summary: summary(SUBJECTS[group]),
    examples: examples[group],
    ops: (opName, dialects) => groupOf(opName) === group && ops(opName, dialects),
  }));
