// The attributes by which the tf_saved_model dialect marks modules, functions and their arguments.
import { dialectsUsed, usesTensorFlow } from "../../../analysis/dialects-used.ts";
import { asDictionaries, asString } from "../../../ast/attribute-queries.ts";
import type { Attributes } from "../../../ast/attributes.ts";
import { parentOp, signatureOf } from "../../../ast/navigation.ts";
import type { Module, Operation } from "../../../ast/operation.ts";
import { cached } from "../../../collections/memoize.ts";
import { slipSearch } from "../../../diagnostics/slips.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Finding } from "../../finding.ts";

export const SEMANTICS = "tf_saved_model.semantics";
export const UNDER_CONSTRUCTION = "tf_saved_model.under_construction";
export const EXPORTED_NAMES = "tf_saved_model.exported_names";
export const INITIALIZER_TYPE = "tf_saved_model.initializer_type";
export const INDEX_PATH = "tf_saved_model.index_path";
export const BOUND_INPUT = "tf_saved_model.bound_input";

export const inSavedModel = (op: Operation): boolean => parentOp(op)?.attributes.has(SEMANTICS) ?? false;

/** The ops of these dialects do not show whether a module has been lowered out of TensorFlow. */
const STRUCTURE = ["builtin", "func"];

const isLowered = (module: Module): boolean =>
  !usesTensorFlow(module) && [...dialectsUsed(module)].some((dialect) => !STRUCTURE.includes(dialect));

/** The dialect's attributes that a name may be a slip for. */
export const attributeSlips = cached(
  slipSearch([SEMANTICS, UNDER_CONSTRUCTION, EXPORTED_NAMES, INITIALIZER_TYPE, INDEX_PATH, BOUND_INPUT]),
);

function hasMisspeltAttribute(op: Operation): boolean {
  const holders = [
    op.attributes,
    parentOp(op)?.attributes ?? NONE,
    ...attributesOfEach(op, "argument"),
    ...attributesOfEach(op, "result"),
  ];
  return holders.some((attributes) => [...attributes.keys()].some((name) => attributeSlips(name).length > 0));
}

/**
 * Silences a check on a module that is lowered out of TensorFlow: later compilers leave these attributes behind, and
 * do not verify them. It also drops an error that may follow from a misspelt attribute, which has its own warning.
 */
export const whileSavedModel =
  (check: (op: OpView) => Finding | undefined) =>
  (op: OpView): Finding | undefined => {
    const finding = check(op);
    if (!finding || isLowered(op.module)) return undefined;
    return finding.severity === "warning" || !hasMisspeltAttribute(op.node) ? finding : undefined;
  };

const NONE: Attributes = new Map();

/** The attributes of each argument or result of a function. */
export function attributesOfEach(func: Operation, side: "argument" | "result"): Attributes[] {
  const signature = signatureOf(func);
  const written = func.attributes.get(side === "argument" ? "arg_attrs" : "res_attrs");
  if (!signature || written?.kind === "unknown") return [];
  const each = asDictionaries(written);
  return (side === "argument" ? signature.inputs : signature.results).map((_, at) => each?.[at] ?? NONE);
}

export function exportedNames(op: Operation): string[] {
  const names = op.attributes.get(EXPORTED_NAMES);
  return names?.kind === "array" ? names.items.flatMap((item) => asString(item) ?? []) : [];
}
