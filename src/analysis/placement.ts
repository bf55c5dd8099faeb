// Which parts of a module are compiled with XLA, and which stay on the host.

import { asBoolean, asString } from "../ast/attribute-queries.ts";
import { enclosing, parentOp, symbolName } from "../ast/navigation.ts";
import type { Module, Operation } from "../ast/operation.ts";
import { memoize, memoizeOverGraph } from "../collections/memoize.ts";
import { referrersOf } from "./calls.ts";

const CLUSTERS = new Set(["tf_device.cluster", "tf_device.cluster_func"]);
const CLUSTER_NAMES = ["_tpu_replicate", "_replication_info", "_xla_compile_device_type"];
/** Once a cluster has been rewritten, only these host ops are left of it. */
const LAUNCHERS = new Set(["tf._TPUCompileMlir", "tf.TPUExecute", "tf.TPUExecuteAndUpdateVariables", "tf.XlaLaunch"]);

const hasText = (op: Operation, attribute: string): boolean => Boolean(asString(op.attributes.get(attribute)));

const isMarkedCompiled = (op: Operation): boolean =>
  CLUSTERS.has(op.name) ||
  CLUSTER_NAMES.some((name) => hasText(op, name)) ||
  asBoolean(op.attributes.get("_XlaMustCompile") ?? op.attributes.get("tf._XlaMustCompile")) === true;

/** The ops that cause this one to run: its parent or, for a function, the ops that refer to it. */
export function runnersOf(op: Operation): readonly Operation[] {
  if (op.name === "func.func") return referrersOf(op);
  const around = parentOp(op);
  return around && around.name !== "builtin.module" ? [around] : [];
}

/** The outermost cluster, call or function that compiles an op with XLA, if the module says that one does. */
export const compilerOf = memoizeOverGraph<Operation, Operation>(
  runnersOf,
  (op, outer) => outer.find(Boolean) ?? (isMarkedCompiled(op) ? op : undefined),
);

/** The function from which an op is first reached. */
export const entryOf = memoizeOverGraph<Operation, Operation>(runnersOf, (op, outer) => outer.find(Boolean) ?? op);

const marksCompiledParts = memoize((module: Module) =>
  module.ops.some((op) => isMarkedCompiled(op) || LAUNCHERS.has(op.name)),
);

/** Outside compilation sends an op of a cluster back to the host; it is marked first, and put in a launch later. */
const isSentToHost = memoizeOverGraph<Operation, boolean>(
  runnersOf,
  (op, outer) =>
    outer.includes(true) ||
    hasText(op, "_xla_outside_compilation") ||
    (op.name === "tf_device.launch" && enclosing(op, "tf_device.cluster") !== undefined),
);

const isLeftoverTrace = (func: Operation): boolean =>
  asString(func.attributes.get("sym_visibility")) === "private" &&
  (parentOp(func)?.attributes.has("tf_saved_model.semantics") ?? false);

const isInLeftoverTrace = memoizeOverGraph<Operation, boolean>(runnersOf, (op, outer) =>
  outer.length > 0 ? outer.every(Boolean) : isLeftoverTrace(op),
);

/**
 * Whether an op is in a SavedModel function that is not deployed: one for checkpoints, an initializer, or a trace that
 * nothing calls.
 */
export function isHousekeeping(op: Operation): boolean {
  if (isInLeftoverTrace(op)) return true;
  const entry = entryOf(op);
  if (!entry) return false;
  return (
    entry.attributes.has("tf_saved_model.initializer_type") || /__traced_(save|restore)/.test(symbolName(entry) ?? "")
  );
}

/** Whether XLA will compile an op: all of a module, unless the module marks the parts that are compiled. */
export function isCompiled(op: Operation, module: Module): boolean {
  return marksCompiledParts(module) ? compilerOf(op) !== undefined && !isSentToHost(op) : !isHousekeeping(op);
}

/** The kind of device that an op is assigned to, such as `CPU`. */
export function assignedDevice(op: Operation): string | undefined {
  const named = (each: Operation | undefined) => asString(each?.attributes.get("device"));
  const device = named(op) || named(enclosing(op, "tf_device.launch"));
  return /\b([CGT]PU)\b/i.exec(device ?? "")?.[1]?.toUpperCase();
}

const isSoft = (op: Operation | undefined): boolean => asBoolean(op?.attributes.get("allow_soft_placement")) === true;

// Until a cluster is formed, its attributes are on a separate op.
const hasSoftMetadata = memoize((module: Module) =>
  module.ops.some((op) => op.name === "tf.TPUReplicateMetadata" && isSoft(op)),
);

/** Whether the TPU bridge moves an op of this cluster to the host when it cannot compile it. */
export const allowsSoftPlacement = (op: Operation, module: Module): boolean =>
  isSoft(compilerOf(op)) || hasSoftMetadata(module);
