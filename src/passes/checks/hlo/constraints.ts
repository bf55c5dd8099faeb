import { listOf } from "../../finding.ts";
import type { Check, OpChecks } from "../../rule.ts";

/**
 * Checks by the label that StableHLO's specification gives their constraint, such as `C5`.
 * The key `unnumbered` holds those that only the verifier knows.
 */
export type Constraints = Readonly<Record<string, OpChecks>>;

/** The checks in order, each with its label on its findings. `citedOp` is for an op that is held to another's constraints. */
export const constraints = (table: Constraints, citedOp?: string): Check[] =>
  Object.entries(table).flatMap(([label, checks]) => {
    const constraint = label === "unnumbered" ? undefined : citedOp ? `${citedOp} (${label})` : label;
    return [checks].flat().map(
      (check): Check =>
        (op, context) => {
          const found = op.fitsDefinition ? check(op, context) : undefined;
          return found && listOf(found).map((finding) => ({ ...finding, constraint }));
        },
    );
  });
