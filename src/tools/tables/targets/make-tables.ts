import { groupBy } from "../../../collections/group-by.ts";
import { type KernelTarget, type OpRow, OUTCOMES, type TargetTable } from "../../../targets/target-table.ts";
import { type Kernel, kernelsByOp, mergeKernels } from "./kernels.ts";
import { caseOf, type Measurements, type Trial } from "./measurements.ts";
import type { Registrations } from "./read-registrations.ts";
import { conversionVerdicts, runVerdicts, type Verdicts } from "./verdicts.ts";

interface Evidence {
  readonly kernels?: readonly Kernel[];
  readonly verdicts?: Verdicts;
}

function trialFields(verdicts: Verdicts = new Map()): OpRow {
  const [first] = verdicts.keys();
  if (!first) return {};
  const lists = OUTCOMES.map((outcome) => {
    const cases = [...verdicts].filter(([, each]) => each === outcome).map(([trial]) => caseOf(trial));
    return [outcome, cases.length > 0 ? cases.sort().join(" ") : undefined];
  });
  return { by: Object.keys({ ...first.types, ...first.attributes }), ...Object.fromEntries(lists) };
}

function encode(evidence: Iterable<readonly [op: string, Evidence]>): Pick<TargetTable, "typeSets" | "ops"> {
  const indexOfSet = new Map<string, number>();
  function intern(types: readonly string[]): number {
    const key = types.join(" ");
    if (!indexOfSet.has(key)) indexOfSet.set(key, indexOfSet.size);
    return indexOfSet.get(key) ?? 0;
  }
  const kernelRow = ({ types }: Kernel) =>
    Object.fromEntries(Object.entries(types).map(([name, allowed]) => [name, intern(allowed)]));
  const rows = [...evidence]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([op, { kernels, verdicts }]) => [
      op,
      { kernels: kernels && mergeKernels(kernels).map(kernelRow), ...trialFields(verdicts) },
    ]);
  return { typeSets: [...indexOfSet.keys()].map((key) => (key ? key.split(" ") : [])), ops: Object.fromEntries(rows) };
}

const countTried = (trials: readonly Trial[]) => ({
  ops: new Set(trials.map(({ op }) => op)).size,
  cases: trials.length,
});

/** A target that was run: its kernels, corrected by its trials. Each op in `needKernel` fails where it has none. */
function measuredTable(measured: Measurements, name: "cpu" | "xla", devices: string[], needKernel: Iterable<string>) {
  const kernelsOf = kernelsByOp(measured.kernels, ...devices);
  const trials = measured.trials.filter(({ trial }) => trial === name);
  const trialsOf = groupBy(trials, ({ op }) => op);
  const evidence = [...new Set([...kernelsOf.keys(), ...needKernel])].map((op) => {
    const kernels = kernelsOf.get(op) ?? [];
    return [op, { kernels, verdicts: runVerdicts(trialsOf.get(op) ?? [], kernels) }] as const;
  });
  return { tried: countTried(trials), ...encode(evidence) };
}

function tfliteTable({ trials }: Measurements) {
  const evidence = [...groupBy(trials, ({ op }) => op)]
    .map(([op, ofOp]) => [op, { verdicts: conversionVerdicts(ofOp) }] as const)
    .filter(([, { verdicts }]) => verdicts.size > 0);
  return { tried: countTried(trials.filter(({ trial }) => trial === "tflite")), ...encode(evidence) };
}

/** Only for ops of which the source shows some kernel: the others are registered in a way that is not read. */
function gpuTable(measured: Measurements, source: Registrations) {
  const kernelsOf = kernelsByOp([...source.kernels, ...measured.kernels], "GPU", "DEFAULT");
  const ops = new Set(source.kernels.filter(({ device }) => !device.startsWith("TPU")).map(({ op }) => op));
  return encode([...ops].map((op) => [op, { kernels: kernelsOf.get(op) ?? [] }]));
}

/** A registration that names no device holds for a TPU as it does for XLA:CPU, within the types that a TPU has. */
function tpuTable(measured: Measurements, source: Registrations, xla: Pick<TargetTable, "ops">) {
  const shared = kernelsByOp(measured.kernels, "XLA_CPU_JIT");
  const own = new Set(source.xlaOps.filter(({ devices }) => devices.includes("TPU")).map(({ op }) => op));
  const registered = new Set(source.xlaOps.map(({ op }) => op));
  const evidence = new Map<string, Evidence>();
  for (const op of new Set([...Object.keys(xla.ops), ...registered])) {
    const kernels = shared.get(op);
    if (kernels && !own.has(op)) evidence.set(op, { kernels });
    else if (registered.has(op)) evidence.set(op, { kernels: [{ op, device: "TPU", types: {} }] });
    else if (!source.bridgeOps.includes(op)) evidence.set(op, { kernels: [] });
  }
  return encode(evidence);
}

export function makeTables(measured: Measurements, source: Registrations): Record<KernelTarget, TargetTable> {
  const run = { upstream: `TensorFlow ${measured.version}`, method: "run" } as const;
  const read = { upstream: `TensorFlow ${source.version}`, method: "read" } as const;
  // An op with no kernel on any device is one that the runtime rewrites, or one of a library that is not linked in.
  const withSomeKernel = [
    ...kernelsByOp(measured.kernels, "CPU", "DEFAULT", "XLA_CPU_JIT").keys(),
    ...[...kernelsByOp(source.kernels, "GPU").keys(), ...source.xlaOps.map(({ op }) => op)].filter((op) =>
      measured.ops.includes(op),
    ),
  ].filter((op) => !op.startsWith("_"));
  const xla = measuredTable(measured, "xla", ["XLA_CPU_JIT"], withSomeKernel);
  return {
    cpu: { ...run, ...measuredTable(measured, "cpu", ["CPU", "DEFAULT"], withSomeKernel) },
    gpu: { ...read, ...gpuTable(measured, source) },
    xla: { ...run, elementTypes: source.xlaTypes, ...xla },
    tpu: { ...read, elementTypes: source.tpuTypes, ...tpuTable(measured, source, xla) },
    tflite: { ...run, ...tfliteTable(measured) },
  };
}
