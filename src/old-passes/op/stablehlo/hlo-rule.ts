import type { Operation } from "../../../ast/operation.ts";
import { showType } from "../../../ast/type-queries.ts";
import { boundSlots } from "../../../dialects/bind.ts";
import { defineRule, type Finding, type Options, type Place, type Rule, type RuleContext } from "../../rule.ts";
import { HloOp, type Item, NOT_KNOWN } from "./hlo-op.ts";

/** A broken constraint. The rule adds the op and the citation. */
export interface Fault extends Pick<Finding, "message" | "label" | "notes" | "cause"> {
  readonly help: string;
  /** The culprit; the op's name when absent. */
  readonly at?: Place;
  /** The values that it is at odds with. */
  readonly against?: readonly Item[];
}

export type Check = (op: HloOp) => Fault | undefined;

/**
 * The checks of one op, in order, by the label that the specification gives their constraint: `C5`, or `gather (C5)`
 * for that of another op. The key `unnumbered` holds those that only the verifier knows.
 */
export type Constraints = Readonly<Record<string, Check | readonly Check[]>>;

/** By op name. `stablehlo.` is left out, and `|` joins the names of ops with the same constraints. */
type ConstraintTable = Readonly<Record<string, Constraints>>;

interface CitedCheck {
  readonly citation: string | undefined;
  readonly check: Check;
}

const isLabel = (key: string): boolean => /^[CI]\d+$/.test(key);

/** For an op that is held to the constraints of another. */
export const citing = (name: string, constraints: Constraints): Constraints =>
  Object.fromEntries(
    Object.entries(constraints).map(([key, checks]) => [isLabel(key) ? `${name} (${key})` : key, checks]),
  );

export const when =
  (applies: (op: HloOp) => boolean, check: Check): Check =>
  (op) =>
    applies(op) ? check(op) : undefined;

function checksByOp(table: ConstraintTable): Map<string, CitedCheck[]> {
  const byOp = new Map<string, CitedCheck[]>();
  for (const [names, constraints] of Object.entries(table)) {
    for (const name of names.split("|")) {
      const checks = Object.entries(citing(name, constraints)).flatMap(([key, checks]) =>
        [checks].flat().map((check) => ({ citation: key === "unnumbered" ? undefined : key, check })),
      );
      byOp.set(name.includes(".") ? name : `stablehlo.${name}`, checks);
    }
  }
  return byOp;
}

function attempt(check: Check, op: HloOp): Fault | undefined {
  try {
    return check(op);
  } catch (thrown) {
    if (thrown === NOT_KNOWN) return undefined;
    throw thrown;
  }
}

/** A finding stands on the op itself, so a culprit inside a region becomes a related place. */
function toFinding(op: Operation, { at = { op }, against = [], ...fault }: Fault, citation?: string): Finding {
  const message = citation ? `${fault.message}; see ${citation}` : fault.message;
  const related = against.map(({ place, name, type }) => ({ ...place, message: `${name} is ${showType(type)}` }));
  if ("op" in at && at.op === op) return { ...fault, ...at, message, related };
  const { label = "here", ...unlabelled } = fault;
  return { ...unlabelled, op, message, related: [{ ...at, message: label }, ...related] };
}

interface HloRule<RuleOptions>
  extends Pick<Rule<RuleOptions>, "id" | "summary" | "why" | "examples" | "local" | "options"> {
  /** Built when the first StableHLO op is met. */
  readonly constraints: () => ConstraintTable;
  /** An MHLO op shares the row of its StableHLO twin, unless it has its own or its verifier is known to differ. */
  readonly notForMhlo?: true;
  /** For constraints that the verifier does not enforce: whether the user still wants this one. */
  readonly unenforced?: (citation: string | undefined, options: RuleOptions) => boolean;
}

export const HLO_OP = /^(?:stablehlo|chlo|mhlo)\./;

/** A rule that holds each op to its row of a table, and reports the first constraint that it breaks. */
export function defineHloRule<RuleOptions extends Options = Record<string, never>>({
  constraints,
  notForMhlo,
  unenforced,
  ...description
}: HloRule<RuleOptions>): Rule {
  let byOp: Map<string, CitedCheck[]> | undefined;
  const checksOf = (name: string) => {
    byOp ??= checksByOp(constraints());
    return byOp.get(name) ?? (notForMhlo ? undefined : byOp.get(name.replace(/^mhlo/, "stablehlo")));
  };
  return defineRule<RuleOptions>({
    ...description,
    severity: unenforced ? "warning" : "error",
    verifier: !unenforced,
    ops: (name) => HLO_OP.test(name) && checksOf(name) !== undefined,
    check(op, { module, dialects, options, report }: RuleContext<RuleOptions>) {
      const facts = dialects.op(op.name);
      if (!facts || !boundSlots(op, facts, "operand")) return;
      const view = new HloOp(op, { module, dialects }, facts);
      for (const { citation, check } of checksOf(op.name) ?? []) {
        const fault = attempt(check, view);
        if (fault && (!unenforced || unenforced(citation, options))) return report(toFinding(op, fault, citation));
      }
    },
  });
}
