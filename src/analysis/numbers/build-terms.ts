// Turns a module's ops into terms, in one pass. It follows calls into their functions, within a budget.

import { asString } from "../../ast/attribute-queries.ts";
import { entryBlock, isPublic, owningOp, terminatorOf } from "../../ast/navigation.ts";
import type { Operation, Region, Value } from "../../ast/operation.ts";
import { append } from "../../collections/append.ts";
import { cached } from "../../collections/memoize.ts";
import { type Computation, computationOf, type Operator } from "../arithmetic.ts";
import { calleesOf, callersOf, functionsNamedBy } from "../calls.ts";
import { reducedSizesOf } from "../linalg-loops.ts";
import { CALLS, COPIES, REGION_LOOPS, REGION_WRAPPERS, SWITCH } from "../op-classes.ts";
import { type Builder, countedLoop, reductionLoop, whileLoop, type Yielded } from "./build-loops.ts";
import { evaluateOnDemand } from "./evaluate.ts";
import { Graph } from "./graph.ts";
import { type Loop, Term, type TermOperator } from "./term.ts";
import { TermIndex } from "./term-index.ts";
import { operatorWithRegion } from "./with-regions.ts";

/** Functions are entered again for each call, until their repeated ops outnumber the others by this much. */
const MOST_REPEATS = { perOp: 3, spare: 20_000 };
const DEEPEST_CALL = 32;

type Role = "function" | "copy" | "switch" | "branch" | "loop" | "call" | Computation | undefined;

const roleOf = cached((name): Role => {
  if (name === "func.func") return "function";
  if (COPIES.has(name)) return "copy";
  if (name === SWITCH) return "switch";
  if (REGION_WRAPPERS.has(name)) return "branch";
  if (REGION_LOOPS.has(name) || CALLS.get(name)?.loopBody) return "loop";
  return CALLS.has(name) ? "call" : computationOf(name);
});

const NO_TERMS: readonly Term[] = [];
const isYield = cached((name) => /\.(return|yield|fetch|Yield)$/.test(name));

export class TermBuilder implements Builder {
  readonly graph = new Graph(evaluateOnDemand);
  /** The term of each value in the latest call of its function, and those in the calls before. */
  readonly latest = new TermIndex(this.graph.terms);
  readonly earlier = new Map<Value, Term[]>();
  private readonly variables = new Map<string, Term>();
  private readonly functions: Operation[] = [];
  private readonly entered = new Set<Operation>();
  /** The functions that may be given any arguments. */
  private readonly open = new Set<Operation>();
  private readonly ranOpen = new Set<Operation>();
  private readonly stack: Operation[] = [];
  private budget = MOST_REPEATS.spare;
  private isRepeat = false;
  loop: Loop | undefined;

  constructor(private readonly root: Operation) {
    for (const region of root.regions) this.run(region, []);
    // Public functions go first, then those that nothing calls, so that the rest are mostly reached through a call.
    // Running a function may add to both lists while they are read.
    const isUncalled = (func: Operation) => !this.entered.has(func) && !callersOf(func)?.length;
    for (const isOpen of [isPublic, isUncalled, (func: Operation) => !this.entered.has(func)]) {
      for (const func of this.functions) if (isOpen(func)) this.open.add(func);
      for (const func of this.open) this.runOpen(func);
    }
  }

  private runOpen(func: Operation): void {
    if (this.ranOpen.has(func)) return;
    this.ranOpen.add(func);
    const args = entryBlock(func)?.args.map((value) => this.add("argument", [], func, value)) ?? [];
    const end = terminatorOf(func) ?? func;
    for (const term of this.enter(func, args) ?? []) this.add("result", [term], end, undefined);
  }

  add(operator: TermOperator, inputs: readonly Term[], op: Operation, value: Value | undefined): Term {
    return new Term(this.graph, operator, inputs, op, value, this.loop);
  }

  /** Without a term, nothing is known of the value. */
  private bind(value: Value, term = this.add("unknown", [], owningOp(value) ?? this.root, value)): Term {
    const before = this.isRepeat ? this.latest.get(value) : undefined;
    if (before && before !== term) append(this.earlier, value, before);
    this.latest.set(value, term);
    return term;
  }

  /** A graph region may use a value ahead of its definition. Such a use must not find the term of an earlier call. */
  private termOf(value: Value, user: Operation): Term {
    const term = value.offset > user.end ? undefined : this.latest.get(value);
    return term ?? this.add("unknown", [], user, value);
  }

  private termsOf(values: readonly Value[], user: Operation): readonly Term[] {
    return values.length === 0 ? NO_TERMS : values.map((value) => this.termOf(value, user));
  }

  /** Gives what the region yields, if it has one block. */
  run({ blocks }: Region, args: readonly Term[]): Yielded {
    for (const block of blocks) {
      for (const value of block.args) this.bind(value, block === blocks[0] ? args[value.index] : undefined);
      const last = block.ops.at(-1);
      const yields = blocks.length === 1 && last?.status === "read" && isYield(last.name);
      for (const op of block.ops) if (op !== last || !yields) this.visit(op);
      if (yields) return this.termsOf(last.operands, last);
    }
    return undefined;
  }

  private enter(func: Operation, args: readonly Term[]): Yielded {
    const wasRepeat = this.isRepeat;
    this.isRepeat = this.entered.has(func);
    this.entered.add(func);
    this.stack.push(func);
    const yielded = func.regions[0] && this.run(func.regions[0], args);
    this.stack.pop();
    if (this.isRepeat) this.budget -= (args.length + (yielded?.length ?? 0)) / 4;
    this.isRepeat = wasRepeat;
    return yielded;
  }

  call(func: Operation | undefined, args: readonly Term[], caller: Operation): Yielded {
    const affordable = func && (this.budget > 0 || !this.entered.has(func));
    if (affordable && entryBlock(func) && this.stack.length < DEEPEST_CALL && !this.stack.includes(func)) {
      return this.enter(func, args);
    }
    if (func) this.open.add(func);
    this.add("unknown", args, caller, undefined);
    return undefined;
  }

  private visit(op: Operation): void {
    this.budget += this.isRepeat ? -1 - (op.operands.length + op.results.length) / 4 : MOST_REPEATS.perOp;
    if (op.wrapped) {
      this.visit(op.wrapped);
      for (const value of op.wrapped.results) {
        const outer = op.results[value.index];
        if (outer) this.bind(outer, this.latest.get(value));
      }
      return;
    }
    const role = op.status === "read" || op.name === "func.func" ? roleOf(op.name) : undefined;
    const operands = this.termsOf(op.operands, op);
    const result = op.results[0];
    // Nearly every op is of this kind, and a short path for it is compiled quickly.
    if (
      typeof role === "object" &&
      result &&
      op.results.length === 1 &&
      op.regions.length === 0 &&
      role.operator !== "variable"
    ) {
      this.bind(result, this.add(role.operator, role.inputsOf?.(operands) ?? operands, op, result));
    } else this.visitOther(op, role, operands);
  }

  private visitOther(op: Operation, role: Role, operands: readonly Term[]): void {
    if (!role) this.visitUnknown(op, operands);
    else if (typeof role === "object") this.visitComputation(op, role, operands);
    else if (role === "function") this.functions.push(op);
    else if (role === "copy") this.bindResults(op, [operands]);
    else if (role === "switch") this.bindResults(op, [operands[0] && [operands[0], operands[0]]]);
    else if (role === "loop") this.bindResults(op, [whileLoop(this, op, operands)]);
    else {
      const first = CALLS.get(op.name)?.firstArgument ?? operands.length;
      if (first > 0) this.add("unknown", operands.slice(0, first), op, undefined);
      const args = operands.slice(first);
      const called = role === "call" && calleesOf(op).map((func) => this.call(func, args, op));
      this.bindResults(op, called || op.regions.map((region) => this.run(region, [])));
    }
  }

  /** Each result is what one of the alternatives yields for it. */
  private bindResults(op: Operation, alternatives: readonly Yielded[]): void {
    for (const value of op.results) {
      const terms = alternatives.map((yielded) => yielded?.[value.index]);
      if (terms.every((term) => term === terms[0])) this.bind(value, terms[0]);
      else if (terms.every((term) => term !== undefined)) this.bind(value, this.add("either", terms, op, value));
      else this.bind(value);
    }
  }

  private visitComputation(op: Operation, computation: Computation, operands: readonly Term[]): void {
    const { operator } = computation;
    const inputs = computation.inputsOf?.(operands) ?? operands;
    if (operator === "countedLoop") this.bindResults(op, [countedLoop(this, op, inputs)]);
    else if (operator === "loopNest" && reducedSizesOf(op)?.length !== 0) {
      this.bindResults(op, [reductionLoop(this, op, inputs)]);
    } else if (operator === "scope" || operator === "loopNest") {
      const yielded = op.regions.map((region) => this.run(region, inputs));
      this.bindResults(op, yielded);
    } else if (operator === "variable" && op.results[0]) this.bind(op.results[0], this.variable(op));
    else {
      // A reducer of one op and its yield needs no terms, since the result's operator says what it does.
      for (const region of op.regions) if (region.blocks[0]?.ops.length !== 2) this.run(region, []);
      this.addResults(op, operator, inputs);
    }
  }

  /** An unknown op may do anything with the functions that it names, and with what its regions yield. */
  private visitUnknown(op: Operation, operands: readonly Term[]): void {
    for (const func of functionsNamedBy(op)) this.open.add(func);
    for (const region of op.regions) {
      const yielded = this.run(region, []);
      if (yielded) this.add("unknown", yielded, op, undefined);
    }
    this.addResults(op, "unknown", operands);
  }

  private addResults(op: Operation, ofOp: Operator | "unknown", inputs: readonly Term[]): void {
    if (op.results.length === 0) this.add(ofOp, inputs, op, undefined);
    for (const value of op.results) {
      const operator = ofOp === "unknown" ? ofOp : operatorWithRegion(ofOp, op, value.index);
      // Only the first result of an unknown or wide op lists the operands, or time would be quadratic.
      const listsInputs = value.index === 0 || (operator !== "unknown" && inputs.length <= 4);
      this.bind(value, this.add(operator, listsInputs ? inputs : NO_TERMS, op, value));
    }
  }

  /** Handles of one name are one variable. */
  private variable(op: Operation): Term {
    const name = asString(op.attributes.get("shared_name"));
    const term = (name && this.variables.get(name)) || this.add("variable", [], op, op.results[0]);
    if (name) this.variables.set(name, term);
    return term;
  }
}
