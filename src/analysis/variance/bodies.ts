// The code that each device runs by itself: manual computations, and the entry points of a replicated program.

import { asBoolean } from "../../ast/attribute-queries.ts";
import { entryBlock, isPublic, terminatorOf } from "../../ast/navigation.ts";
import type { Module, Operation, Value } from "../../ast/operation.ts";
import { deviceCount, type Mesh, type Sharding, showMesh, splitAxes } from "../../ast/sharding.ts";
import { memoize } from "../../collections/memoize.ts";
import { SHARDINGS } from "../../dialects/sdy/attributes.ts";
import { referrersOf } from "../calls.ts";
import { argumentAttributes } from "../captures.ts";
import { MOST_DEVICES, moduleCount } from "../groups.ts";
import { MANUAL_COMPUTATION, manualAxesOf, meshesOf } from "../sharding/declared.ts";
import { Devices, type Factors } from "./devices.ts";
import { isRepeated, isStepCounter } from "./idioms.ts";
import { type Event, VariancePass } from "./pass.ts";
import { originAlong, SAME, type Variance, varying } from "./variance.ts";

/** A result that is declared to be the same along some factors, and is not. */
interface Unreduced {
  readonly index: number;
  readonly factors: Factors;
  readonly origin: Value | undefined;
}

export interface Body {
  /** The manual computation, or the function. */
  readonly op: Operation;
  readonly devices: Devices;
  readonly events: readonly Event[];
  readonly unreduced: readonly Unreduced[];
  /** It was too deeply nested to follow to its end. */
  readonly isPartial: boolean;
}

type PassFor = (mesh: Mesh, axes: readonly string[], replicas: number) => VariancePass | undefined;

const unknownAlong = (factors: Factors): Variance => ({ ...SAME, unknown: factors });

function run(pass: VariancePass, op: Operation, args: readonly Variance[]) {
  const events = new Map<Event, number>();
  const returned = pass.runRegion(op, 0, args, events);
  return { returned, body: { op, devices: pass.devices, events: [...events.keys()], isPartial: pass.gaveUp } };
}

function manualBody(op: Operation, passFor: PassFor): Body | undefined {
  const [[mesh] = [], axes] = [meshesOf(op), manualAxesOf(op)];
  const pass = mesh && axes && passFor(mesh, axes, moduleCount(op, "replicas") ?? 1);
  if (!pass || !terminatorOf(op)) return undefined;
  const [inputs, outputs] = ["in_shardings", "out_shardings"].map((name) => SHARDINGS.read(op.attributes.get(name)));
  const { devices } = pass;
  const allowedBy = (sharding: Sharding | undefined) =>
    sharding ? devices.along([...splitAxes(sharding), ...sharding.unreduced].map(({ name }) => name)) : devices.all;
  const args = (entryBlock(op)?.args ?? []).map((arg, at) => {
    const factors = allowedBy(inputs?.[at]);
    const mayBeCopies = factors && (isRepeated(op.operands[at]) || isStepCounter(arg));
    return mayBeCopies ? unknownAlong(factors) : varying(factors, arg);
  });
  const { returned, body } = run(pass, op, args);
  const unreduced = returned.flatMap((variance, index) => {
    const factors = variance.varies & devices.along(axes) & ~allowedBy(outputs?.[index]);
    return factors ? { index, factors, origin: originAlong(variance, factors) } : [];
  });
  return { ...body, unreduced };
}

function replicatedBody(func: Operation, passFor: PassFor): Body | undefined {
  const replicas = moduleCount(func, "replicas") ?? 1;
  if (replicas < 2 || !isPublic(func) || referrersOf(func).length > 0) return undefined;
  const partitions = { name: "partitions", size: moduleCount(func, "partitions") ?? 1 };
  const pass = passFor({ axes: [partitions], deviceIds: [] }, [], replicas);
  if (!pass) return undefined;
  const args = (entryBlock(func)?.args ?? []).map((arg, at) => {
    const mark = argumentAttributes(func)[at]?.get("mhlo.is_same_data_across_replicas");
    if (mark && asBoolean(mark) !== false) return SAME;
    return isStepCounter(arg) ? unknownAlong(pass.devices.all) : varying(pass.devices.all, arg);
  });
  return { ...run(pass, func, args).body, unreduced: [] };
}

/** Bodies on the same devices share a pass, so that a function which several of them call is followed once. */
const passesIn = memoize((module: Module): PassFor => {
  const passes = new Map<string, VariancePass>();
  return (mesh, axes, replicas) => {
    const count = deviceCount(mesh) * replicas;
    if (count < 2 || count > MOST_DEVICES || mesh.axes.some(({ size }) => size < 1)) return undefined;
    const key = `${showMesh(mesh)} ${axes} ${replicas}`;
    const pass = passes.get(key) ?? new VariancePass(new Devices(mesh, axes, replicas), module.ops.length);
    passes.set(key, pass);
    return pass;
  };
});

const bodiesIn = memoize((module: Module) =>
  memoize((op: Operation) => (op.name === MANUAL_COMPUTATION ? manualBody : replicatedBody)(op, passesIn(module))),
);

/** The ops that may start a body. */
export const BODY_OPS = [MANUAL_COMPUTATION, "func.func"];

/** How the values in one of the `BODY_OPS` vary. Undefined unless it runs on several devices. */
export const bodyOf = (op: Operation, module: Module): Body | undefined => bodiesIn(module)(op);
