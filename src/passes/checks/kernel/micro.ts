// What the rules about TFLite Micro share.
import { builtinTable } from "../../../tables/read-table.ts";
import { kernelTable } from "../../../targets/kernel-table.ts";

interface MicroFacts {
  /** By builtin, what does the same with builtins that Micro has. */
  readonly alternatives: Readonly<Record<string, string>>;
}

export const microNote = (effect: string): string => `${kernelTable("micro").upstream} ${effect}`;

export const microHelp = (builtin: string): string =>
  builtinTable<MicroFacts>("curated/tflite-micro").alternatives[builtin] ??
  "express it with builtins that Micro has, or move it out of the model into the firmware";
