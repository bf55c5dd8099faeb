// Carries a state from operands to results, through calls, regions and loops, and gathers events on the way.
import { entryBlock, terminatorOf } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { calleesOf } from "../calls.ts";

/** How often each event occurs. A loop's body counts once, and a function once for each call. */
export type Tally<Event> = Map<Event, number>;

interface Call<State, Event> {
  readonly args: readonly State[];
  readonly results: readonly State[];
  readonly events: Tally<Event>;
}

/** Loops are run until nothing changes, and functions once for each kind of arguments. This keeps the total linear. */
const STEPS_PER_OP = 32;
const LEAST_STEPS = 20_000;
const DEEPEST_NESTING = 200;

export abstract class ForwardPass<State, Event> {
  /** Whether the limits were met. Every state from then on is unknown. */
  gaveUp = false;
  private readonly states = new Map<Value, State>();
  private readonly calls = new Map<Operation, Map<string, Call<State, Event>>>();
  private readonly running = new Set<Operation>();
  private stepsLeft: number;

  constructor(
    protected readonly unknown: State,
    opCount: number,
  ) {
    this.stepsLeft = LEAST_STEPS + STEPS_PER_OP * opCount;
  }

  /** Equal for two states that no step tells apart. */
  protected abstract keyOf(state: State): string;

  /** What holds for a value that may be either. */
  protected abstract join(a: State, b: State): State;

  /** The states of an op's results. Those that it leaves out are unknown. */
  protected abstract step(op: Operation, operands: readonly State[], events: Tally<Event>): readonly State[];

  /** Adapts the result of an earlier call to a call with arguments of the same keys. */
  protected reused(result: State, _earlier: readonly State[], _args: readonly State[]): State {
    return result;
  }

  protected note(events: Tally<Event>, event: Event, count = 1): void {
    events.set(event, (events.get(event) ?? 0) + count);
  }

  protected noteAll(events: Tally<Event>, more: Tally<Event>): void {
    this.stepsLeft -= more.size;
    for (const [event, count] of more) this.note(events, event, count);
  }

  /** Gives the states of what the region returns. */
  runRegion(owner: Operation, index: number, args: readonly State[], events: Tally<Event>): readonly State[] {
    const block = entryBlock(owner, index);
    if (!block || owner.regions[index]?.blocks.length !== 1 || this.running.has(owner)) return [];
    const stateOf = (value: Value) => this.states.get(value) ?? this.unknown;
    const define = (values: readonly Value[], states: readonly State[]) => {
      for (const [at, value] of values.entries()) this.states.set(value, states[at] ?? this.unknown);
    };
    this.running.add(owner);
    define(block.args, args);
    for (const op of block.ops) {
      this.gaveUp ||= --this.stepsLeft < 0 || this.running.size > DEEPEST_NESTING;
      if (this.gaveUp) break;
      define(op.results, op.status === "read" ? this.step(op, op.operands.map(stateOf), events) : []);
    }
    this.running.delete(owner);
    return (!this.gaveUp && terminatorOf(owner, index)?.operands.map(stateOf)) || [];
  }

  protected runCall(op: Operation, args: readonly State[], events: Tally<Event>): readonly State[] {
    const [callee] = calleesOf(op);
    if (!callee) return [];
    const known = this.calls.get(callee) ?? new Map<string, Call<State, Event>>();
    const key = args.map((arg) => this.keyOf(arg)).join(";");
    let call = known.get(key);
    if (!call) {
      const inside: Tally<Event> = new Map();
      call = { args, results: this.runRegion(callee, 0, args, inside), events: inside };
      this.calls.set(callee, known.set(key, call));
    }
    const earlier = call.args;
    this.noteAll(events, call.events);
    return earlier === args ? call.results : call.results.map((result) => this.reused(result, earlier, args));
  }

  /** `carried` holds at the start of every round of a `while`, and `next` at its end. */
  protected runLoop(op: Operation, initial: readonly State[]) {
    let carried = initial;
    for (;;) {
      const events: Tally<Event> = new Map();
      const next = this.runRegion(op, 1, carried, events);
      const widened = carried.map((state, at) => this.join(state, next[at] ?? this.unknown));
      const isStable = widened.every((state, at) => this.keyOf(state) === this.keyOf(carried[at] ?? this.unknown));
      carried = widened;
      if (!isStable && !this.gaveUp) continue;
      const [condition = this.unknown] = this.runRegion(op, 0, carried, events);
      return { carried, next, condition, events };
    }
  }
}
