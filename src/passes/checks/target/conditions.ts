import { escapes, tableVerdict } from "../../../analysis/target-verdict.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { type Condition, conditionsOn } from "../../../targets/conversion-advice.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { shortfallOf } from "./requirements.ts";

/** A rule's `checks`, from the conditions that `concerns` picks. `consequence` words what follows from a broken one. */
export const conditionChecks =
  (concerns: (condition: Condition) => boolean, consequence: (op: OpView, condition: Condition) => string) =>
  (name: string): Check[] =>
    conditionsOn(name)
      .filter(concerns)
      .map((condition) => (op, context): Finding | undefined => {
        const at = op.part(condition.part);
        const [must, found] = (at.exists && shortfallOf(condition, at)) || [];
        // An op whose types have no builtin is reported for those.
        if (!must || !["works", "unknown"].includes(tableVerdict("tflite", op.node))) return undefined;
        if (escapes("tflite", op.node, op.module)) {
          context.uncheckedOn("tflite", op);
          return undefined;
        }
        return {
          at,
          message: `on TFLite, ${at.name} of ${op.name} must ${must}, but ${found}`,
          label: found,
          notes: [consequence(op, condition)],
          help: condition.help,
        };
      });
