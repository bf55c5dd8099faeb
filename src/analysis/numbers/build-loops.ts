// The terms of the three kinds of loop. Each function gives those of the loop's results.
import { entryBlock, terminatorOf } from "../../ast/navigation.ts";
import type { Operation, Region, Value } from "../../ast/operation.ts";
import { calleesOf } from "../calls.ts";
import { passedBy } from "../copies.ts";
import type { Graph } from "./graph.ts";
import { type Loop, outermost, type Term, type TermOperator } from "./term.ts";

/** The terms that a region or a function gives back. Undefined where it could not be followed. */
export type Yielded = readonly Term[] | undefined;

/** What a loop needs of the pass that it is met in. */
export interface Builder {
  readonly graph: Graph;
  /** The loop that new terms belong to. */
  loop: Loop | undefined;
  add(operator: TermOperator, inputs: readonly Term[], op: Operation, value: Value | undefined): Term;
  run(region: Region, args: readonly Term[]): Yielded;
  call(func: Operation | undefined, args: readonly Term[], caller: Operation): Yielded;
}

/** Goes through the body once, with a carry for each value that the loop may change. */
function iterate(
  builder: Builder,
  op: Operation,
  initial: readonly Term[],
  runBody: (args: readonly Term[]) => [control: Term | undefined, next: Yielded],
  isInvariant = (_index: number) => false,
): Term[] {
  const first = builder.graph.terms.length;
  const loop: Loop = { op, outer: builder.loop, first, end: first, next: new Map(), nest: [], control: undefined };
  builder.loop = loop;
  const args = initial.map((term, at) => (isInvariant(at) ? term : builder.add("carry", [term], op, op.results[at])));
  const [control, yielded] = runBody(args);
  loop.control = control;
  loop.end = builder.graph.terms.length;
  outermost(loop).nest.push(loop);
  builder.loop = loop.outer;
  return args.map((arg, at) => {
    if (arg === initial[at]) return arg;
    const next = yielded?.[at];
    if (next) loop.next.set(arg, next);
    return builder.add("carried", next ? [arg, next] : [arg], op, op.results[at]);
  });
}

/** Its condition and its body are regions, or functions. */
export function whileLoop(builder: Builder, op: Operation, initial: readonly Term[]): Term[] {
  const callees = calleesOf(op);
  const runPart = (part: number, args: readonly Term[]) => {
    const region = op.regions[part];
    return region ? builder.run(region, args) : builder.call(callees[part], args, op);
  };
  const isInvariant = (index: number) => passedBy(op, index) !== undefined;
  return iterate(builder, op, initial, (args) => [runPart(0, args)?.[0], runPart(1, args)], isInvariant);
}

export function countedLoop(builder: Builder, op: Operation, inputs: readonly Term[]): Term[] {
  // The bounds of affine.for are attributes, and its other operands only feed them.
  const bounds = op.name === "affine.for" ? [] : inputs.slice(0, 3);
  return iterate(builder, op, inputs.slice(inputs.length - op.results.length), (args) => {
    const counter = builder.add("counter", bounds, op, entryBlock(op)?.args[0]);
    return [counter, op.regions[0] && builder.run(op.regions[0], [counter, ...args])];
  });
}

/** A structured op of linalg that reduces: it carries its outputs. */
export function reductionLoop(builder: Builder, op: Operation, operands: readonly Term[]): Term[] {
  const firstOutput = operands.length - (terminatorOf(op)?.operands.length ?? 0);
  const elements = operands.slice(0, firstOutput);
  return iterate(builder, op, operands.slice(firstOutput), (totals) => [
    undefined,
    op.regions[0] && builder.run(op.regions[0], [...elements, ...totals]),
  ]);
}
