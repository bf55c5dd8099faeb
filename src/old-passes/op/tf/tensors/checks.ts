import type { Operation } from "../../../../ast/operation.ts";
import { memoize } from "../../../../collections/memoize.ts";
import { directConstant } from "../../../../dialects/constant-ops.ts";
import type { Dialects } from "../../../../dialects/dialects.ts";
import type { OpFacts } from "../../../../dialects/table.ts";
import { BySignature } from "../../../by-signature.ts";
import { firstFault } from "../../../first-fault.ts";
import type { Finding, Rule } from "../../../rule.ts";
import { OpView } from "../../op-view.ts";

/** One requirement of an op's verifier. It finds no fault where too little is known. */
export type Check = (view: OpView) => Finding | undefined;

/** The checks of each op. A key lists ops without their `tf.`, between spaces. */
type CheckTable = Readonly<Record<string, readonly Check[]>>;

/** Checks that the verifier makes only in some cases. */
export const when =
  (applies: (view: OpView) => boolean | undefined, ...checks: Check[]): Check =>
  (view) =>
    applies(view) ? firstFault(checks, (check) => check(view)) : undefined;

export const isRanked =
  (...names: string[]) =>
  (view: OpView): boolean =>
    names.every((name) => view.get(name).shape);

export const isStatic =
  (...names: string[]) =>
  (view: OpView): boolean =>
    names.every((name) => view.get(name).staticShape);

export const isConstant =
  (...names: string[]) =>
  (view: OpView): boolean =>
    names.every((name) => view.get(name).constant);

/** Whether the channels follow the batch, as in NCHW. They come last by default. */
export const channelsFirst = (view: OpView): boolean => view.string("data_format")?.startsWith("NC") ?? false;

const byOpName = memoize((table: CheckTable) => {
  const rows = Object.entries(table).flatMap(([names, checks]) => names.split(" ").map((name) => ({ name, checks })));
  return new Map(rows.map(({ name, checks }) => [`tf.${name}`, checks]));
});

/** The parts of a verifier rule that run a table of checks. `otherwise` may give those of an op that is not listed. */
export function checksByOp(
  table: CheckTable,
  otherwise?: (facts: OpFacts) => readonly Check[] | undefined,
): Pick<Rule, "ops" | "concerns" | "check"> {
  const checksOf = (name: string, facts: OpFacts) => byOpName(table).get(name) ?? otherwise?.(facts);
  const inspect = (op: Operation, dialects: Dialects) => {
    const view = OpView.of(op, dialects);
    return view && { view, fault: firstFault(checksOf(op.name, view.facts), (check) => check(view)) };
  };
  const passedWithoutConstants = memoize((_: OpFacts) => new BySignature<true>());
  return {
    ops(name, dialects) {
      const facts = name.startsWith("tf.") ? dialects.op(name) : undefined;
      return facts !== undefined && checksOf(name, facts) !== undefined;
    },
    // Checks that pass without asking for a constant pass on every op that is spelled alike.
    concerns(op, dialects) {
      const { view, fault } = inspect(op, dialects) ?? {};
      return fault !== undefined || view?.askedForConstant === true;
    },
    check(op, { dialects, report }) {
      // In a graph no operand is a constant, since each comes from an island.
      const facts = op.operands.some(directConstant) ? undefined : dialects.op(op.name);
      const passed = facts && passedWithoutConstants(facts);
      if (passed?.get(op)) return;
      const fault = inspect(op, dialects)?.fault;
      if (fault) report(fault);
      else passed?.set(op, true);
    },
  };
}
