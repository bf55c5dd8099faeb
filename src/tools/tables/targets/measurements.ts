// Reads what probe.py has left in its folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseJsonLines } from "../../script.ts";
import { type Kernel, mlirName, mlirNames } from "./kernels.ts";

export interface Trial {
  readonly trial: "cpu" | "xla" | "tflite" | "tflite-constant-weights";
  readonly op: string;
  /** By type attribute, in MLIR's spelling. */
  readonly types: Readonly<Record<string, string>>;
  readonly attributes: Readonly<Record<string, string | number | boolean>>;
  readonly outcome: "passed" | "failed" | "crashed" | "inconclusive" | "unbuildable";
  readonly error?: string;
  /** The ways out that the converter's error names. */
  readonly offers?: readonly string[];
}

export interface Measurements {
  readonly version: string;
  /** The public ops of that version. */
  readonly ops: readonly string[];
  readonly kernels: readonly Kernel[];
  readonly trials: readonly Trial[];
}

const mapValues = <From, To>(record: Readonly<Record<string, From>>, convert: (value: From) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));

export const caseOf = ({ types, attributes }: Trial): string =>
  [...Object.values(types), ...Object.values(attributes)].join(",");

export function readMeasurements(folder: string): Measurements {
  const registry: { version: string; ops: string[]; kernels: (Kernel & { label: string })[] } = JSON.parse(
    readFileSync(join(folder, "registry.json"), "utf8"),
  );
  const latest = new Map<string, Trial>();
  for (const entry of parseJsonLines<Trial>(readFileSync(join(folder, "journal.jsonl"), "utf8"))) {
    const types = mapValues(entry.types, (name) => mlirName(name) ?? name);
    latest.set(`${entry.trial} ${entry.op} ${caseOf(entry)}`, { ...entry, types });
  }
  return {
    version: registry.version,
    ops: registry.ops,
    // A kernel with a label is chosen only when a node asks for it.
    kernels: registry.kernels
      .filter(({ label }) => label === "")
      .map(({ op, device, types }) => ({ op, device, types: mapValues(types, mlirNames) })),
    trials: [...latest.values()].filter(({ outcome }) => outcome !== "unbuildable" && outcome !== "inconclusive"),
  };
}
