// Holds an op's scales and zero points against what its kernel was measured to need.

import { layerOf } from "../../../analysis/tflite-layer.ts";
import { tfliteFacts } from "../../../analysis/tflite-quantization.ts";
import type { KernelCall, KernelTensor } from "../../../analysis/tflite-slots.ts";
import { storageRange } from "../../../ast/make-type.ts";
import { storedAs } from "../../../ast/quantized.ts";
import { quantizedElementOf, storageName } from "../../../ast/type-queries.ts";
import type { QuantizedType } from "../../../ast/types.ts";
import { showApart } from "../../../diagnostics/real-numbers.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import { type Breaches, type Demands, isAmong, kernelRow, type Runtime } from "../../../targets/kernel-table.ts";
import type { Finding } from "../../finding.ts";

export interface Breach extends Finding {
  readonly demand: Exclude<keyof Demands, "types">;
  readonly outcome: Breaches[string];
  readonly tensor: KernelTensor;
}

/** A smaller relative gap between two scales moves no int8 value by more than a step. */
const HARMLESS_GAP = 1 / 128;

/** The pooling kernels allow this gap between two scales. */
const POOLING_SLACK = 1e-6;

const parametersOf = ({ part }: KernelTensor) => quantizedElementOf(part.type);
const scaleCount = (tensor: KernelTensor) => parametersOf(tensor)?.scales.length ?? 0;

/** The tensors that a demand concerns, each with what happens where it breaks it. */
const bound = (tensors: readonly KernelTensor[], breaches: Breaches = {}) =>
  tensors.flatMap((tensor) => {
    const outcome = breaches[tensor.slot];
    return outcome && scaleCount(tensor) > 0 ? { tensor, outcome, at: tensor.part } : [];
  });

/** What is wrong with one tensor, as the rest of a sentence about it, and what to do. */
type Fault = (type: QuantizedType, op: OpView) => readonly [what: string, remedy: string] | undefined;

const FAULTS: Partial<Record<Breach["demand"], Fault>> = {
  oneScale: ({ scales }) =>
    scales.length > 1 ? [`${scales.length} scales, but the kernel reads only one`, "per tensor"] : undefined,
  positiveScale: ({ scales }) =>
    scales.every((scale) => scale === 0)
      ? ["scale 0, but the kernel needs a positive one", "over a range of some width"]
      : undefined,
  noZeroPoint: ({ zeroPoints }) => {
    const found = zeroPoints.find((each) => each !== 0);
    return found ? [`zero point ${found}, but the kernel needs 0`, "symmetrically"] : undefined;
  },
  fixedZeroPoint: ({ zeroPoints: [found], storage }, op) => {
    const name = storage && storageName(storage) === storedAs(op.operand(0)) ? storageName(storage) : "";
    const fixed = tfliteFacts(op.name)?.fixedOutputs.ops[op.name]?.[name]?.zeroPoint ?? found;
    return fixed === found
      ? undefined
      : [`zero point ${found}, but the kernel needs ${fixed}`, `with zero point ${fixed}`];
  },
  storableZeroPoint: ({ zeroPoints: [found = 0], storage }) => {
    const { min, max } = storageRange(storage?.signed ?? true, storage?.width ?? 32);
    return found < min || found > max
      ? [`zero point ${found}, but the kernel needs ${min} to ${max}`, "over a range that holds 0"]
      : undefined;
  },
};

function* faults(op: OpView, tensors: readonly KernelTensor[], demands: Demands): Iterable<Breach> {
  // A kernel that only moves stored values is right to pass the channels on.
  const moved = bound(tensors, demands.sameScale);
  const passesChannelsOn = moved.length > 0 && moved.every(({ tensor }) => scaleCount(tensor) > 1);
  for (const [demand, fault] of Object.entries(FAULTS) as [Breach["demand"], Fault][]) {
    for (const each of bound(tensors, demands[demand])) {
      const type = parametersOf(each.tensor);
      const [what, remedy] = (type && fault(type, op)) ?? [];
      if (!what || (passesChannelsOn && each.outcome === "wrong")) continue;
      const { name } = each.at;
      yield { ...each, demand, message: `${name} of ${op.name} has ${what}`, help: `quantize ${name} ${remedy}` };
    }
  }
}

function scalesDiffer(op: OpView, outcome: Breach["outcome"], first: number, second: number): boolean {
  const gap = Math.abs(Math.fround(first) - Math.fround(second));
  return outcome === "wrong" ? gap > HARMLESS_GAP * first : gap > (op.name.endsWith("pool_2d") ? POOLING_SLACK : 0);
}

function* differences(op: OpView, tensors: readonly KernelTensor[], demands: Demands): Iterable<Breach> {
  for (const [demand, what, key] of [
    ["sameScale", "scale", "scales"],
    ["sameZeroPoint", "zero point", "zeroPoints"],
  ] as const) {
    const [first, ...others] = bound(tensors, demands[demand]).filter(({ tensor }) => scaleCount(tensor) === 1);
    for (const each of first ? others : []) {
      const [expected = 0, found = 0] = [first, each].map((one) => one && parametersOf(one.tensor)?.[key][0]);
      const outcome = first?.outcome === "refused" ? each.outcome : "wrong";
      if (!first || (key === "scales" ? !scalesDiffer(op, outcome, expected, found) : expected === found)) continue;
      const [shownFound, shownExpected] = showApart(found, expected);
      yield {
        ...each,
        demand,
        outcome,
        message: `${what} of ${each.at.name} of ${op.name} is ${shownFound}, but that of ${first.at.name} is ${shownExpected}, and the kernel does not rescale`,
        related: [{ at: first.at, message: `${what} ${shownExpected}` }],
        help: `give both one scale and zero point, and rescale with a quantize ${each.at.place.role === "operand" ? "before" : "after"} the op`,
      };
    }
  }
}

/** Whether quant/int16-zero-point or quant/bias-scale reports it. They know better when the kernel checks. */
function hasRuleOfItsOwn({ demand, tensor: { part, type } }: Breach, op: OpView): boolean {
  if (demand === "noZeroPoint") {
    const isListed = tfliteFacts(op.name)?.symmetricInt16.ops.includes(op.name) === true;
    return isListed && type === "qi16" && ["i16", "f32"].includes(storedAs(op.result()) ?? "");
  }
  return part.place.role === "result" && op.once(layerOf)?.kernel.refuses?.includes("bias-scale") === true;
}

/** The demands of a runtime's kernel that the op breaks, the refusals first. */
export function breachesOn(runtime: Runtime, { tensors }: KernelCall, op: OpView): Breach[] {
  const demands = kernelRow(runtime, op.name)?.demands?.find(({ types }) => isAmong(types, tensors));
  if (!demands) return [];
  const found = [...faults(op, tensors, demands), ...differences(op, tensors, demands)];
  return found.filter((each) => !hasRuleOfItsOwn(each, op)).sort((a, b) => a.outcome.localeCompare(b.outcome));
}

export const breachFinding = ({ at, message, related, help }: Breach): Finding => ({ at, message, related, help });
