// What the TFLite converter asks of an op besides its types, and what to write instead of an op that it refuses.
import { builtinTable } from "../tables/read-table.ts";
import { registryName } from "./target-table.ts";

/** One requirement on an operand or an attribute. */
export type Requirement =
  | { readonly mostAxes: number }
  /** The most dimensions that it may have, not counting those of size 1. */
  | { readonly mostLongAxes: number }
  /** The most dimensions that it may have once the op's `new_axis_mask` has added to them. */
  | { readonly mostWithNewAxes: number }
  /** What a string or a boolean may be. */
  | { readonly oneOf: readonly (string | boolean)[] }
  /** The least and the greatest that each of its numbers may be. */
  | { readonly within: readonly [least: number, most: number] }
  /** A requirement that takes no values. `passes/checks/target/requirements.ts` defines each. */
  | { readonly is: string };

export type Condition = Requirement & {
  readonly ops: readonly string[];
  /** The name of an operand or an attribute in the op's definition. */
  readonly part: string;
  /** Set where SELECT_TF_OPS does not help: the builtin is chosen anyway, and then fails at this point. */
  readonly failsTo?: "convert" | "run";
  readonly help: string;
};

interface WayOut {
  readonly ops: readonly string[];
  readonly help: string;
}

const table = () =>
  builtinTable<{ conditions: readonly Condition[]; waysOut: readonly WayOut[] }>("curated/tflite-conversion");

const entriesFor = <Entry extends WayOut>(entries: readonly Entry[], opName: string) =>
  opName.startsWith("tf.") ? entries.filter(({ ops }) => ops.includes(registryName(opName))) : [];

export const conditionsOn = (opName: string): readonly Condition[] => entriesFor(table().conditions, opName);

/** How to say the same with builtins, for an op that has none. */
export const wayOutOf = (opName: string): string | undefined => entriesFor(table().waysOut, opName)[0]?.help;
