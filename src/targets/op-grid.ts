// The grid that `mlir-lint op` prints: which targets support an op in which element types.
import { allowsElement } from "../dialects/evaluate-type.ts";
import type { OpFacts } from "../dialects/table.ts";
import { registeredOp } from "../dialects/tf-registry.ts";
import { allowedTypes, defaultFlags, typeAttributeNames } from "./choices.ts";
import { hasStockCustomKernel } from "./converter-lists.ts";
import { DEVICE_TARGETS, type DeviceTarget, runsOnDevice } from "./device-support.ts";
import { elementTypes, sampleOf } from "./element-types.ts";
import { decidingValues, type HloOutcome, hloOutcomeOn, rowNameOf } from "./hlo-support.ts";
import { type Choice, lacksType, outcomeOn } from "./support.ts";
import { KERNEL_TARGETS, type KernelTarget, opRow } from "./target-table.ts";

/**
 * `cpu`: a GPU run falls back on the CPU. `flex`: it converts only with SELECT_TF_OPS. `custom`: with
 * allow_custom_ops too, since the stock interpreter has a custom kernel.
 */
export type Support = "yes" | "no" | "cpu" | "flex" | "custom" | "unknown";

export interface Grid {
  /** What the rows vary: a type attribute, or an operand. Null for an op whose types are all fixed. */
  readonly varies: string | null;
  /** The attributes that are the same in every row. */
  readonly fixed: Readonly<Record<string, string>>;
  readonly rows: readonly ({ readonly type: string | null } & Record<KernelTarget | DeviceTarget, Support>)[];
}

export const GRID_TARGETS = [...KERNEL_TARGETS, ...DEVICE_TARGETS] as const;

function row(opName: string, type: string | null, supportOn: (target: KernelTarget) => Support) {
  const onDevice = (target: DeviceTarget): Support => {
    // What does not convert to builtins reaches neither device.
    const converted = opName.startsWith("tf.") ? supportOn("tflite") : "yes";
    if (converted !== "yes") return converted === "unknown" ? converted : "no";
    const runs = runsOnDevice(target, opName, type);
    return runs === undefined ? "unknown" : runs ? "yes" : "no";
  };
  const cells = [
    ...KERNEL_TARGETS.map((each) => [each, supportOn(each)]),
    ...DEVICE_TARGETS.map((each) => [each, onDevice(each)]),
  ];
  return { type, ...(Object.fromEntries(cells) as Record<KernelTarget | DeviceTarget, Support>) };
}

function supportOf(target: KernelTarget, opName: string, choice: Choice): Support {
  const outcome = outcomeOn(target, opName, choice);
  if (outcome === "works" || outcome === "unknown") return outcome === "works" ? "yes" : outcome;
  const onCpu = outcomeOn("cpu", opName, choice);
  if (outcome === "fails") return target === "gpu" && onCpu === "works" ? "cpu" : "no";
  if (hasStockCustomKernel(opName)) return "custom";
  return onCpu === "fails" ? "no" : "flex";
}

function usualType(opName: string, attribute: string): string {
  const fallback = registeredOp(opName)?.attributes.get(attribute)?.default;
  const allowed = allowedTypes(opName, attribute);
  return String(fallback ?? ["f32", "i32"].find((type) => allowed.includes(type)) ?? allowed[0]);
}

function tensorFlowGrid(opName: string): Grid {
  const [varies, ...others] = typeAttributeNames(opName);
  const flags = [...defaultFlags(opName)].filter(([name]) => opRow("tflite", opName)?.by?.includes(name));
  const fixed = Object.fromEntries([
    ...others.map((name) => [name, usualType(opName, name)]),
    ...flags.map(([name, [value]]) => [name, value]),
  ]);
  const rowFor = (type: string | null) => {
    const values: Record<string, string> = varies && type ? { ...fixed, [varies]: type } : fixed;
    const choice = new Map(Object.entries(values).map(([name, value]) => [name, [value]]));
    return row(opName, type, (target) => supportOf(target, opName, choice));
  };
  return { varies: varies ?? null, fixed, rows: (varies ? allowedTypes(opName, varies) : [null]).map(rowFor) };
}

const HLO_SUPPORT = { works: "yes", fails: "no", unknown: "unknown" } as const;

/** With every operand and result in the one type. */
function hloSupport(target: KernelTarget, name: string, { operands, results }: OpFacts, type: string): HloOutcome {
  const types = decidingValues({ name, operands, results }).map(() => type);
  return hloOutcomeOn(target, rowNameOf({ name, attributes: new Map() }), types.join());
}

/** The grid of an op that is not in TensorFlow's registry: one that TFLite or XLA runs. */
function dialectGrid(opName: string, facts: OpFacts): Grid | undefined {
  const slot = facts.operands[0] ?? facts.results[0];
  const forXla = /^(stablehlo|mhlo|chlo)\./.test(opName);
  if (!slot || !(forXla || slot.runtimeType)) return undefined;
  const rows = elementTypes().flatMap((type) => {
    const sample = sampleOf(type);
    if (!sample || !allowsElement(slot.type, sample) || (!forXla && !type.tflite && sample.kind !== "quantized"))
      return [];
    return row(opName, type.mlir, (target) => {
      if (target === "tflite" && slot.runtimeType) return allowsElement(slot.runtimeType, sample) ? "yes" : "no";
      if (!forXla) return "unknown";
      return lacksType(target, type.mlir) ? "no" : HLO_SUPPORT[hloSupport(target, opName, facts, type.mlir)];
    });
  });
  return { varies: slot.name, fixed: {}, rows };
}

export const gridOf = (opName: string, facts: OpFacts | undefined): Grid | undefined =>
  registeredOp(opName) ? tensorFlowGrid(opName) : facts && dialectGrid(opName, facts);
