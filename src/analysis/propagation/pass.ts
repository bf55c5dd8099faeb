// Carries the declared shardings forward, and notes where an op reduces a dimension that they split.
import { entryBlock } from "../../ast/navigation.ts";
import type { Module, Operation, Value } from "../../ast/operation.ts";
import { type Axes, partsOf, showAxes } from "../../ast/sharding.ts";
import { shapeOf } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { OpView } from "../../dialects/op-view.ts";
import { COLLECTIVES } from "../collective-table.ts";
import { CALLS, COPIES, REGION_LOOPS, REGION_WRAPPERS, RESHAPES } from "../op-classes.ts";
import { COMPUTATIONS, declaredSharding, manualAxesOf, meshOf } from "../sharding/declared.ts";
import { ForwardPass, type Tally } from "../sharding/forward-pass.ts";
import { usesOf } from "../uses.ts";
import { type FactorRule, factorRuleOf } from "./factors.ts";
import { filledFrom, isWhole, type Layout, lostAt, reshaped, WHOLE, without } from "./layout.ts";

/** An op whose results are partial on each device. Where `layout` is lost, it only may be such an op. */
export interface PartialResult {
  readonly op: Operation;
  readonly layout: Layout;
  readonly axes: Axes;
}

/** The layout of a value with a declared sharding. Only an open dimension takes what would otherwise reach it. */
export function asDeclared(op: Operation, value: Value, reaching: Layout): Layout {
  const sharding = declaredSharding(value);
  if (!sharding) return reaching;
  const mesh = meshOf(op, sharding.mesh);
  if (!mesh) return lostAt(op);
  if (reaching.lostAt && sharding.dimensions.some(({ isOpen }) => isOpen)) return reaching;
  const dimensions = sharding.dimensions.map(({ axes }) => axes);
  const open = reaching.dimensions.map((axes, at) => (sharding.dimensions[at]?.isOpen ? axes : []));
  return filledFrom({ mesh, dimensions, unreduced: sharding.unreduced }, { dimensions: open });
}

/** JAX declares a result's sharding with a constraint right after its op. */
function keptUnreduced(result: Value | undefined): Axes {
  const user = result && usesOf(result).find(({ op }) => op.name === "sdy.sharding_constraint");
  return (declaredSharding(user?.op.results[0]) ?? declaredSharding(result))?.unreduced ?? [];
}

export class PropagationPass extends ForwardPass<Layout, PartialResult> {
  constructor(private readonly module: Module) {
    super(lostAt(true), module.ops.length);
  }

  protected keyOf(layout: Layout): string {
    if (layout.lostAt || isWhole(layout)) return layout.lostAt ? "?" : "";
    return [layout.unreduced ?? [], ...layout.dimensions].map(showAxes).join();
  }

  protected join(a: Layout, b: Layout): Layout {
    return a.lostAt || isWhole(b) ? a : b.lostAt ? b : filledFrom(a, b);
  }

  protected step(op: Operation, operands: readonly Layout[], events: Tally<PartialResult>): readonly Layout[] {
    const reaching = this.reaching(op, operands, events);
    return op.results.map((result, at) => {
      const before = reaching[at] ?? lostAt(op);
      const layout = asDeclared(op, result, before);
      const finished = COLLECTIVES.has(op.name) ? [] : without(before.unreduced ?? [], layout.unreduced ?? []);
      if (finished.length > 0) this.note(events, { op, layout, axes: finished });
      return layout;
    });
  }

  private reaching(op: Operation, operands: readonly Layout[], events: Tally<PartialResult>): readonly Layout[] {
    if (CALLS.has(op.name)) return this.runCall(op, operands, events);
    if (COMPUTATIONS.includes(op.name)) {
      const args = entryBlock(op)?.args.map((arg, at) => asDeclared(op, arg, operands[at] ?? WHOLE));
      const manual = (manualAxesOf(op) ?? []).map((name) => ({ name }));
      const free = args?.map((arg) => ({
        ...arg,
        dimensions: arg.dimensions.map((axes) => without(axes, manual)),
        unreduced: without(arg.unreduced ?? [], manual),
      }));
      return this.runRegion(op, 0, free ?? [], events);
    }
    if (REGION_LOOPS.has(op.name)) {
      const loop = this.runLoop(op, operands);
      this.noteAll(events, loop.events);
      return loop.carried;
    }
    if (REGION_WRAPPERS.has(op.name)) {
      const branches = op.regions.map((_, at) => this.runRegion(op, at, [], events));
      return op.results.map((_, at) => branches.reduce((all, each) => this.join(all, each[at] ?? lostAt(op)), WHOLE));
    }
    if (COPIES.has(op.name) || COLLECTIVES.has(op.name) || op.name.startsWith("sdy.")) {
      return op.results.map((_, at) => operands[at] ?? WHOLE);
    }
    const layout = operands.every(isWhole) ? WHOLE : this.computed(op, operands, events);
    return op.results.map(() => layout);
  }

  private computed(op: Operation, operands: readonly Layout[], events: Tally<PartialResult>): Layout {
    const [lost, mesh] = [operands.find((each) => each.lostAt), operands.find((each) => !isWhole(each))?.mesh];
    if (RESHAPES.has(op.name)) {
      const [from, to] = [op.operands[0], op.results[0]].map((value) => shapeOf(value?.type));
      const isStatic = from && to && ![...from, ...to].includes(DYNAMIC);
      const dimensions = mesh && isStatic && reshaped(mesh, operands[0]?.dimensions ?? [], from, to);
      return lost ?? (dimensions ? { ...operands[0], dimensions } : lostAt(op));
    }
    const view = new OpView(op, this.module, builtinDialects);
    const rule = factorRuleOf(view);
    const reduces = rule?.some((labels) => labels.some((label) => typeof label === "string"));
    if (lost && reduces) this.note(events, { op, layout: lost, axes: [] });
    if (lost || !rule || !mesh) return lost ?? lostAt(op);
    const { dimensions, reduced } = applyRule(view, rule, operands);
    const unreduced = operands.find((each) => each.unreduced?.length)?.unreduced;
    const layout = { mesh, dimensions, unreduced };
    // The partitioner makes an all-reduce for each reduced dimension.
    for (const each of reduced) {
      const axes = without(each, keptUnreduced(op.results[0]));
      if (partsOf(mesh, axes) > 1) this.note(events, { op, layout, axes });
    }
    return layout;
  }
}

/**
 * An axis can split only one factor. As in Shardy, the results' dimensions come first, and the larger operand wins:
 * the other is gathered, as the weights are in fully sharded training.
 */
function applyRule(op: OpView, rule: FactorRule, operands: readonly Layout[]) {
  const largestFirst = [...operands.entries()].sort(
    ([a], [b]) => (op.operand(b).count ?? 0) - (op.operand(a).count ?? 0),
  );
  const chosen = new Map<number | string, Axes>();
  for (const kind of ["number", "string"]) {
    for (const [operand, { mesh, dimensions }] of largestFirst) {
      for (const [at, axes] of dimensions.entries()) {
        const label = rule[operand]?.[at];
        if (label === undefined || typeof label !== kind || chosen.has(label) || !mesh) continue;
        const free = without(axes, [...chosen.values()].flat());
        const size = typeof label === "number" ? op.result().size(label) : DYNAMIC;
        if (free.length > 0 && (size === DYNAMIC || size >= partsOf(mesh, free))) chosen.set(label, free);
      }
    }
  }
  return {
    dimensions: (op.result().shape ?? []).map((_, at) => chosen.get(at) ?? []),
    reduced: [...chosen].flatMap(([label, axes]) => (typeof label === "string" ? [axes] : [])),
  };
}
