// Follows variance through the code that each device runs.
import type { Attributes } from "../../ast/attributes.ts";
import { dialectOf, entryBlock, terminatorOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { memoize } from "../../collections/memoize.ts";
import { operatorOf } from "../arithmetic.ts";
import { COLLECTIVES } from "../collective-table.ts";
import { collectiveOf } from "../collectives.ts";
import { constantScalar } from "../constants.ts";
import { keepsNumbers } from "../flow.ts";
import { CALLS, CONSTANTS, COPIES, REGION_LOOPS, REGION_WRAPPERS } from "../op-classes.ts";
import { COMPUTATIONS } from "../sharding/declared.ts";
import { ForwardPass, type Tally } from "../sharding/forward-pass.ts";
import { resultTable } from "./device-arithmetic.ts";
import type { Devices, Factors, Span } from "./devices.ts";
import { COMPUTING_DIALECTS, computedFrom, computesFromOperands, exchanged } from "./effects.ts";
import { isDividedBefore, mayDivideBy } from "./idioms.ts";
import { combined, originAlong, SAME, settled, type Variance, varying } from "./variance.ts";

export type Event = { readonly op: Operation; readonly factors: Factors } & (
  | { readonly kind: "meeting" }
  /** Only some members of a group reach the collective, because of this branch or loop. */
  | { readonly kind: "divergence"; readonly control: Operation; readonly origin: Value | undefined }
  | { readonly kind: "second sum"; readonly first: Operation }
);

/** Devices in different branches still meet if each branch has the same collectives in the same order. */
const schedule = (events: Tally<Event>): string =>
  [...events]
    .flatMap(([{ kind, op, factors }, count]) =>
      kind === "meeting" ? `${count} ${op.name} ${factors} ${op.operands.map(({ type }) => type.text)}` : [],
    )
    .join();

export class VariancePass extends ForwardPass<Variance, Event> {
  /** Collectives whose attributes have the same text share them, and most of a program's do. */
  private readonly spans = memoize((_: Attributes) => new Map<string, Span | undefined>());

  constructor(
    readonly devices: Devices,
    opCount: number,
  ) {
    super({ ...SAME, unknown: devices.all }, opCount);
  }

  protected keyOf({ varies, unknown, shifted, partly, table, sum }: Variance): string {
    return `${varies} ${unknown} ${shifted} ${partly} ${sum?.factors} ${table}`;
  }

  protected join(a: Variance, b: Variance): Variance {
    return this.keyOf(a) === this.keyOf(b) ? a : combined(a, b);
  }

  protected override reused(result: Variance, earlier: readonly Variance[], args: readonly Variance[]): Variance {
    const origins = result.origins.map(({ factors, value }) => {
      const from = args[earlier.findIndex((arg) => originAlong(arg, factors) === value)];
      return { factors, value: (from && originAlong(from, factors)) ?? value };
    });
    const sum = result.sum && (args[earlier.findIndex((arg) => arg.sum === result.sum)]?.sum ?? result.sum);
    return { ...result, origins, sum };
  }

  protected step(op: Operation, operands: readonly Variance[], events: Tally<Event>): readonly Variance[] {
    const { name } = op;
    if (COPIES.has(name)) return operands;
    if (COMPUTATIONS.includes(name)) return this.runRegion(op, 0, operands, events);
    if (!COMPUTING_DIALECTS.has(dialectOf(name)) && name !== "func.call" && !CONSTANTS.has(name)) return [];
    if (CALLS.has(name)) {
      // Constants matter only beside a device id, and would make each call a new case.
      const hasIds = operands.some(({ table }) => table && table.length > 1);
      return this.runCall(op, hasIds ? operands : operands.map((each) => (each.table ? SAME : each)), events);
    }
    if (REGION_LOOPS.has(name)) return this.loop(op, operands, events);
    if (REGION_WRAPPERS.has(name)) return this.branch(op, operands[0] ?? this.unknown, events);
    // Shardy's own collectives work on free axes, which are not followed.
    if (COLLECTIVES.has(name) && !name.startsWith("sdy.")) return this.collective(op, operands, events);
    if (name.endsWith(".sort")) {
      const [order = this.unknown] = this.runRegion(
        op,
        0,
        operands.flatMap((each) => [each, each]),
        events,
      );
      return operands.map((operand) => combined(operand, order));
    }
    const result = this.computed(op, operands);
    return op.results.map(() => result);
  }

  private tabulated(table: readonly number[], origin: Value | undefined): Variance {
    return { ...varying(table.length > 1 ? this.devices.changing(table) : 0, origin), table };
  }

  private computed(op: Operation, operands: readonly Variance[]): Variance {
    const [{ name }, [result]] = [op, op.results];
    if (name.endsWith(".replica_id")) return this.tabulated(this.devices.replicaIds, result);
    if (name.endsWith(".partition_id")) return this.tabulated(this.devices.partitionIds, result);
    if (CONSTANTS.has(name)) {
      const integer = dataTypeOf(result)?.kind === "integer" ? constantScalar(result) : undefined;
      return integer === undefined || !Number.isSafeInteger(integer) ? SAME : { ...SAME, table: [integer] };
    }
    if (!computesFromOperands(op)) return this.unknown;
    const all = computedFrom(op, operands);
    const table = resultTable(
      op,
      operands.map((operand) => operand.table),
    );
    if (table) return this.tabulated(table, all.origins[0]?.value);
    const sum = this.keptSum(op, operands);
    return sum ? { ...all, sum } : all;
  }

  /** A finished sum stays one when it is moved, scaled, or added to another. */
  private keptSum(op: Operation, operands: readonly Variance[]): Variance["sum"] {
    const operand = operands.findIndex(({ sum }) => sum);
    const [sum, operator] = [operands[operand]?.sum, operand < 0 ? undefined : operatorOf(op)];
    if (!sum || keepsNumbers({ op, operand }) || operator === "negate") return sum;
    if (operator === "add" || operator === "subtract") {
      return operands.every((each) => each.sum?.factors === sum.factors) ? sum : undefined;
    }
    const isScaled = operator === "multiply" && constantScalar(op.operands[1 - operand]) !== undefined;
    return isScaled && !mayDivideBy(this.devices.sizeOf(sum.factors), { op, operand }) ? sum : undefined;
  }

  private collective(op: Operation, operands: readonly Variance[], events: Tally<Event>): readonly Variance[] {
    const spans = this.spans(op.attributes);
    if (!spans.has(op.name)) spans.set(op.name, this.devices.spanOf(op));
    const span = spans.get(op.name);
    if (!span) return [];
    this.note(events, { kind: "meeting", op, factors: span.touched });
    const isSum = collectiveOf(op)?.reduction === "sum";
    return op.results.map((_, at) => {
      const operand = operands[at] ?? this.unknown;
      const { factors = 0, by: first } = operand.sum ?? {};
      if (isSum && first && factors & span.covered) {
        this.note(events, { kind: "second sum", op, factors: factors & span.covered, first });
      }
      const result = exchanged(op, at, operand, span);
      const added = isSum && COLLECTIVES.get(op.name)?.kind === "all-reduce" ? operand.varies & span.covered : 0;
      if (!added || isDividedBefore(this.devices.sizeOf(added), op.operands[at])) return result;
      return { ...result, sum: { factors: added | factors, by: op } };
    });
  }

  /** Notes the first collective under a condition that differs within its group. */
  private guard(control: Operation, condition: Variance, inside: Tally<Event>, events: Tally<Event>): void {
    this.noteAll(events, inside);
    if (!condition.varies) return;
    const met = [...inside.keys()].find(({ kind, factors }) => kind === "meeting" && factors & condition.varies);
    if (!met) return;
    const factors = met.factors & condition.varies;
    this.note(events, { kind: "divergence", op: met.op, factors, control, origin: originAlong(condition, factors) });
  }

  private branch(op: Operation, condition: Variance, events: Tally<Event>): readonly Variance[] {
    const tallies = op.regions.map((): Tally<Event> => new Map());
    const branches = tallies.map((inside, at) => this.runRegion(op, at, [], inside));
    const meetAnyway = !condition.varies || new Set(tallies.map(schedule)).size === 1;
    for (const inside of tallies) this.guard(op, meetAnyway ? SAME : condition, inside, events);
    return op.results.map((_, at) => {
      const [first = this.unknown, ...others] = branches.map((returned) => returned[at] ?? this.unknown);
      const returned = new Set(branches.map((_, region) => terminatorOf(op, region)?.operands[at]));
      return returned.size === 1 ? first : [...others, condition].reduce(combined, first);
    });
  }

  private loop(op: Operation, initial: readonly Variance[], events: Tally<Event>): readonly Variance[] {
    const { carried, next, condition, events: inside } = this.runLoop(op, initial);
    this.guard(op, condition, inside, events);
    return carried.map((state, at) => {
      if (terminatorOf(op, 1)?.operands[at] === entryBlock(op, 1)?.args[at]) return state;
      // What only the initial value has is gone after one round, and whether there is one is not known.
      return combined(settled(state, 0, state.varies & ~(next[at]?.varies ?? 0)), condition);
    });
  }
}
