import { counted } from "../../diagnostics/wording.ts";
import { hlo } from "../../dialects/op-names.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { fieldOf } from "../checks/hlo/inputs.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const precisionPerOperand: Check = (op) => {
  const config = op.attribute("precision_config");
  const length = config.items?.length ?? 0;
  if (length <= 2) return undefined;
  return unmet(config, "must have at most 2 entries", "give one precision for each operand", `has ${length}`);
};

const defaultPrecision: Check = (op) => {
  const config = op.attribute("precision_config");
  const isSet = config.items?.some((item) => item.kind === "dialect" && item.body.trim() !== "DEFAULT");
  if (!isSet || !op.attribute("algorithm").exists) return undefined;
  return unmet(config, "must be DEFAULT beside an algorithm", "drop one of the two", "sets a precision");
};

/** Operand precision, accumulation type and number of primitive operations, from `getKnownDotAlgorithm` in Base.cpp. */
const DOT_ALGORITHMS = [
  ...["f16 f16 1", "f16 f32 1", "bf16 bf16 1", "bf16 f32 1", "bf16 f32 3", "bf16 f32 6", "bf16 f32 9"],
  ...["tf32 f32 1", "tf32 f32 3", "f32 f32 1", "f64 f64 1"],
];

const knownAlgorithm: Check = (op) => {
  const algorithm = op.attribute("algorithm");
  const fields = (...names: string[]) => names.map((name) => fieldOf(algorithm, name));
  const [lhs, rhs, sum] = fields("lhs_precision_type", "rhs_precision_type", "accumulation_type");
  const counts = fields("num_primitive_operations", "lhs_component_count", "rhs_component_count").map(Number);
  const [steps = 1, ...components] = counts;
  // A type that starts with ! is an alias, which is not resolved inside an attribute.
  if (!lhs || !rhs || !sum || [lhs, rhs, sum].some((type) => type.startsWith("!")) || counts.some(Number.isNaN))
    return undefined;
  const isPrecise = fieldOf(algorithm, "allow_imprecise_accumulation") !== "true";
  const isEightBit = [lhs, rhs].every((type) => /^f8E[345]/.test(type)) && sum === "f32" && steps === 1;
  const isListed = lhs === rhs && isPrecise && DOT_ALGORITHMS.includes(`${lhs} ${sum} ${steps}`);
  if (components.every((count) => count === 1) && (isEightBit || isListed)) return undefined;
  return unmet(
    algorithm,
    "must be one that hardware is known to have",
    "use one component of each operand, both of one precision, accumulated in that type or in f32; only 8-bit floats may accumulate imprecisely",
    `multiplies ${lhs} by ${rhs} into ${sum} in ${counted(steps, "step")}`,
  );
};

const tolerances: Check = (op) => {
  const accuracy = op.attribute("result_accuracy");
  const mode = fieldOf(accuracy, "mode")?.match(/\b(?:DEFAULT|HIGHEST)\b/)?.[0];
  return firstFinding(["atol", "rtol", "ulps"], (name) => {
    const value = Number(fieldOf(accuracy, name)) || 0;
    if (value < 0) return unmet(accuracy, "must have no negative tolerance", "use 0 or more", `has ${name} = ${value}`);
    if (!mode || value === 0) return undefined;
    const help = "use mode TOLERANCE, or set no tolerance";
    return unmet(accuracy, "must be in mode TOLERANCE to set one", help, `sets ${name} in mode ${mode}`);
  });
};

const CHANNEL_TYPES = { DEVICE_TO_DEVICE: 1, DEVICE_TO_HOST: 2, HOST_TO_DEVICE: 3 };

const channelType =
  (withHost: keyof typeof CHANNEL_TYPES): Check =>
  (op) => {
    const [channel, isHostTransfer] = [op.attribute("channel_handle"), op.attribute("is_host_transfer").flagOr(false)];
    const direction = isHostTransfer ? withHost : "DEVICE_TO_DEVICE";
    const [found, wanted] = [Number(fieldOf(channel, "type")), CHANNEL_TYPES[direction]];
    if (isHostTransfer === undefined || Number.isNaN(found) || found === wanted) return undefined;
    const requirement = `must have type ${wanted} (${direction}) where is_host_transfer is ${isHostTransfer}`;
    return unmet(channel, requirement, `write type = ${wanted}, or change is_host_transfer`, `has type ${found}`);
  };

const layoutPerTensor: Check = (op) => {
  const layout = op.attribute("layout");
  const [{ items }, tensors] = [layout, op.results.length - 1];
  const areLists = items?.every((item) => item.kind === "array" && item.items.every(({ kind }) => kind === "integer"));
  if (!items || (areLists && items.length === tensors)) return undefined;
  const help = "give one list for each result but the token";
  return unmet(
    layout,
    `must hold ${counted(tensors, "list")} of integers`,
    help,
    areLists ? `holds ${items.length}` : "holds something else",
  );
};

const namespaced: Check = (op) => {
  const name = op.attribute("name");
  if (name.string === undefined || /^[a-zA-Z]\w*(?:\.[\w$]+)+$/.test(name.string)) return undefined;
  return unmet(name, "must be a namespace and an op name", 'write it like "my_namespace.my_op"', `is "${name.string}"`);
};

const validTranspose: Check = (op) => {
  const transpose = op.attribute("transpose_a");
  if (transpose.enumCase !== "TRANSPOSE_INVALID") return undefined;
  return unmet(transpose, "must be a valid choice", "use NO_TRANSPOSE, TRANSPOSE or ADJOINT", "is TRANSPOSE_INVALID");
};

const WITH_ACCURACY = hlo(
  "cbrt",
  "cosine",
  "exponential",
  "exponential_minus_one",
  "log",
  "log_plus_one",
  "logistic",
  "rsqrt",
  "sine",
  "sqrt",
  "tan",
  "tanh",
);

const dotInto = (sum: string) =>
  inFunction(
    "%x: tensor<2xf32>",
    '%0 = "stablehlo.dot_general"(%x, %x) {',
    "  dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>,",
    "  algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32,",
    `    accumulation_type = ${sum}, lhs_component_count = 1, rhs_component_count = 1,`,
    "    num_primitive_operations = 1, allow_imprecise_accumulation = false>",
    "} : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>",
  );

export const stablehloAttribute = defineRule({
  id: "op/stablehlo-attribute",
  severity: "error",
  stage: "verifier",
  summary: "The precision, algorithm, accuracy and channel attributes of a StableHLO op must be valid together.",
  why: "The verifier rejects a dot algorithm that no hardware has, a tolerance that its mode ignores, a channel of the wrong direction, and the like.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp", "stablehlo:stablehlo/dialect/Base.cpp"],
  examples: examplePair(dotInto, "bf16", "f32"),
  checks: {
    ...forOps(WITH_ACCURACY, tolerances),
    ...forOps(["stablehlo.composite", "mhlo.composite"], constraints({ C1: namespaced })),
    // MHLO does not verify its dynamic_conv.
    ...forOps(
      ["stablehlo.convolution", "stablehlo.dynamic_conv", "mhlo.convolution"],
      constraints({ C24: precisionPerOperand }),
    ),
    ...forOps(["stablehlo.dot", "mhlo.dot", "chlo.ragged_dot"], precisionPerOperand),
    ...forOps(
      ["stablehlo.dot_general", "mhlo.dot_general"],
      constraints({ C11: precisionPerOperand, C21: defaultPrecision, unnumbered: knownAlgorithm }),
    ),
    ...forOps(["stablehlo.infeed", "mhlo.infeed"], layoutPerTensor),
    ...forOps(["stablehlo.recv", "mhlo.recv"], constraints({ C5: channelType("HOST_TO_DEVICE") })),
    ...forOps(["stablehlo.send", "mhlo.send"], constraints({ C5: channelType("DEVICE_TO_HOST") })),
    ...forOps(["stablehlo.triangular_solve", "mhlo.triangular_solve"], validTranspose),
  },
});
