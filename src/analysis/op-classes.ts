// What ops do with the values that pass through them. The analyses know ops only through these lists.

import { dialectOf } from "../ast/navigation.ts";
import { CONSTANT_LIKE } from "../dialects/constant-ops.ts";
import { hlo, inDialect } from "../dialects/op-names.ts";

/** The result is the `value` attribute. */
export const CONSTANTS: ReadonlySet<string> = new Set([
  ...CONSTANT_LIKE,
  "tf.HostConst",
  "chlo.constant_like",
  "sdy.constant",
]);

/** The result is the operand's numbers in another element type. */
export const CASTS: ReadonlySet<string> = new Set([
  "tf.Cast",
  "tfl.cast",
  ...hlo("convert"),
  ...inDialect("arith", "extf", "truncf", "sitofp", "fptosi", "extsi", "trunci", "index_cast"),
]);

/** Each result is the operand of the same index. */
export const COPIES: ReadonlySet<string> = new Set([
  ...inDialect("tf", "Identity", "IdentityN", "Snapshot", "StopGradient", "PreventGradient", "EnsureShape"),
  ...inDialect("tf", "CheckNumerics", "GuaranteeConst", "XlaSharding", "XlaOptimizationBarrier", "DTensorLayout"),
  ...inDialect("tf_executor", "Enter", "Exit"),
  ...hlo("optimization_barrier"),
  ...inDialect("sdy", "sharding_constraint", "reshard"),
  "mhlo.copy",
  "tensor.cast",
]);

/** It forwards its first operand to whichever of its first two results is live. */
export const SWITCH = "tf_executor.Switch";

/** The result has the first operand's elements in the same order, under another shape. */
export const RESHAPES: ReadonlySet<string> = new Set([
  ...inDialect("tf", "Reshape", "ExpandDims", "Squeeze"),
  ...inDialect("tfl", "reshape", "expand_dims", "squeeze"),
  ...hlo("reshape", "dynamic_reshape"),
]);

/** The result repeats or reorders all the elements of the operand with this index. */
export const REARRANGEMENTS: ReadonlyMap<string, number> = new Map([
  ...[
    ...inDialect("tf", "BroadcastTo", "Tile", "Transpose"),
    ...inDialect("tfl", "broadcast_to", "tile", "transpose"),
    ...hlo("broadcast", "broadcast_in_dim", "dynamic_broadcast_in_dim", "transpose"),
    "tensor.splat",
  ].map((name) => [name, 0] as const),
  ["tf.Fill", 1],
  ["tfl.fill", 1],
]);

/** The results are what one of the regions yields. The regions take no arguments, and capture what they use. */
export const REGION_WRAPPERS: ReadonlySet<string> = new Set([
  ...inDialect("tf_executor", "graph", "island"),
  ...inDialect("tf_device", "launch", "cluster"),
  ...inDialect("tf", "IfRegion", "CaseRegion"),
  ...inDialect("tfl", "control_node", "if"),
  ...hlo("if", "case"),
  ...inDialect("scf", "if", "index_switch", "execute_region"),
  "affine.if",
]);

/** Both regions take the loop's operands, and the second yields their next values. */
export const REGION_LOOPS: ReadonlySet<string> = new Set(["tf.WhileRegion", "tfl.while", ...hlo("while")]);

interface CallFacts {
  /** The attributes that name the functions. One may hold an array of them. */
  readonly callees: readonly string[];
  /** The operand that becomes the first argument. */
  readonly firstArgument: number;
  /** For a loop, the attribute of the function whose results are the next arguments. */
  readonly loopBody?: string;
}

const plainCall = (attribute: string): CallFacts => ({ callees: [attribute], firstArgument: 0 });

/** Ops that hand their operands to functions and take over their results. */
export const CALLS: ReadonlyMap<string, CallFacts> = new Map([
  ["func.call", plainCall("callee")],
  ["tf.PartitionedCall", plainCall("f")],
  ["tf.StatefulPartitionedCall", plainCall("f")],
  ["tf.TPUPartitionedCall", plainCall("f")],
  ["tf.LegacyCall", plainCall("f")],
  ["tf_device.cluster_func", plainCall("func")],
  ["tf_device.launch_func", plainCall("func")],
  ["stablehlo.composite", plainCall("decomposition")],
  ["mhlo.composite", plainCall("decomposition")],
  ["tf.If", { callees: ["then_branch", "else_branch"], firstArgument: 1 }],
  ["tf.Case", { callees: ["branches"], firstArgument: 1 }],
  ["tf.While", { callees: ["cond", "body"], firstArgument: 0, loopBody: "body" }],
]);

/** Every op of the classes above. Any other makes new data, and ends a search for where a value comes from. */
export const FOLLOWED: ReadonlySet<string> = new Set([
  ...[CONSTANTS, CASTS, COPIES, RESHAPES, REARRANGEMENTS, REGION_WRAPPERS, REGION_LOOPS, CALLS].flatMap((each) => [
    ...each.keys(),
  ]),
  SWITCH,
]);

const STRUCTURAL_DIALECTS = new Set(["builtin", "func", "tf_executor", "tf_device", "tf_saved_model"]);

/** The ops that a target must run: all but the structure around them. */
export const isComputation = (name: string): boolean =>
  !STRUCTURAL_DIALECTS.has(dialectOf(name)) && !name.endsWith(".return") && !name.endsWith(".yield");
