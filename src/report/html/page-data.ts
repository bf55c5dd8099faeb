// What the command hands to the script of its page.
import type { Table } from "../precision/table.ts";

/** The ops of a model in the order of their data flow. There may be 100,000, so each field is one list. */
export interface MapData {
  /** The scopes form a tree: functions, and in them the parts of layer names. A function's parent is -1. */
  readonly scopeNames: readonly string[];
  readonly scopeParents: readonly number[];
  readonly opNames: readonly string[];
  readonly elementTypes: readonly string[];
  readonly resultTypes: readonly string[];
  /** For each op, its places in the four lists above. */
  readonly scope: readonly number[];
  readonly opName: readonly number[];
  readonly elementType: readonly number[];
  readonly resultType: readonly number[];
  readonly line: readonly number[];
  /** For each op, how many places before it stand the ops whose results it takes. */
  readonly inputs: readonly (readonly number[])[];
  readonly casts: readonly number[];
  readonly collectives: readonly number[];
}

export interface PageFinding {
  readonly rule: string;
  readonly severity: "error" | "warning" | "note";
  readonly message: string;
  readonly snippet: string;
  readonly notes: readonly string[];
  readonly help?: string;
  /** Its own line, and those of the findings that have the same cause. */
  readonly lines: readonly number[];
}

export interface ChartLayer {
  readonly name: string;
  readonly line: number;
  readonly alert?: string;
  /** The step of each tensor, and the width of its range. */
  readonly tensors: Readonly<Partial<Record<"input" | "weights" | "result", readonly [step: number, width: number]>>>;
}

export interface PageFile {
  readonly path: string;
  readonly verdict: string;
  readonly figures: readonly { readonly value: string; readonly label: string }[];
  readonly findings: readonly PageFinding[];
  /** The findings for which the page has no room. */
  readonly moreFindings: number;
  readonly map: MapData;
  readonly chart: readonly ChartLayer[];
  readonly changes: readonly Table[];
  readonly layers: Table;
  readonly tables: readonly Table[];
}
