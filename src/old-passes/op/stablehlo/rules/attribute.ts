import { asString } from "../../../../ast/attribute-queries.ts";
import type { Attribute } from "../../../../ast/attributes.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { attributeFault } from "../checks/dimensions.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, defineHloRule, when } from "../hlo-rule.ts";

const precisionPerOperand: Check = (op) => {
  const { length } = op.list("precision_config");
  if (length <= 2) return undefined;
  return attributeFault(
    op,
    "precision_config",
    `has ${length} entries for 2 operands`,
    "give one precision for each operand",
  );
};

const hasAlgorithm = (op: HloOp) => op.has("algorithm");

const defaultPrecision = when(hasAlgorithm, (op) => {
  const odd = op.list("precision_config").find((item) => item.kind === "dialect" && item.body.trim() !== "DEFAULT");
  return odd && attributeFault(op, "precision_config", "must be DEFAULT beside an algorithm", "drop one of the two");
});

/** Operand precision, accumulation type and number of primitive operations, from `getKnownDotAlgorithm` in Base.cpp. */
const DOT_ALGORITHMS = [
  "f16 f16 1",
  "f16 f32 1",
  "bf16 bf16 1",
  "bf16 f32 1",
  "bf16 f32 3",
  "bf16 f32 6",
  "bf16 f32 9",
  "tf32 f32 1",
  "tf32 f32 3",
  "f32 f32 1",
  "f64 f64 1",
];

const knownAlgorithm = when(hasAlgorithm, (op) => {
  const field = (name: string) => known(op.field("algorithm", name));
  const [lhs, rhs, sum] = [field("lhs_precision_type"), field("rhs_precision_type"), field("accumulation_type")];
  if ([lhs, rhs, sum].some((type) => type.startsWith("!"))) return undefined;
  const steps = Number(field("num_primitive_operations"));
  const whole = Number(field("lhs_component_count")) === 1 && Number(field("rhs_component_count")) === 1;
  const eightBit = [lhs, rhs].every((type) => /^f8E[345]/.test(type)) && sum === "f32" && steps === 1;
  const listed =
    lhs === rhs &&
    field("allow_imprecise_accumulation") === "false" &&
    DOT_ALGORITHMS.includes(`${lhs} ${sum} ${steps}`);
  if (whole && (eightBit || listed)) return undefined;
  return attributeFault(
    op,
    "algorithm",
    `multiplies ${lhs} by ${rhs} into ${sum} in ${counted(steps, "step")}, in a way that no hardware is known to`,
    "use one component of each operand, both of one precision, accumulated in that type or in f32; only 8-bit floats may accumulate imprecisely",
  );
});

const tolerances: Check = (op) => {
  const mode = /\b(?:DEFAULT|HIGHEST)\b/.exec(op.field("result_accuracy", "mode") ?? "")?.[0];
  return firstFault(["atol", "rtol", "ulps"], (name) => {
    const value = Number(op.field("result_accuracy", name) ?? 0);
    if (value < 0) return attributeFault(op, "result_accuracy", `has a negative ${name}`, "use a tolerance from 0 up");
    if (!mode || !(value > 0)) return undefined;
    return attributeFault(
      op,
      "result_accuracy",
      `sets ${name} in mode ${mode}`,
      "use mode TOLERANCE, or set no tolerance",
    );
  });
};

const DEVICE_TO_DEVICE = 1;

const channelType =
  (withHost: number, direction: string): Check =>
  (op) => {
    const found = Number(known(op.field("channel_handle", "type")));
    const [wanted, name] = op.number("is_host_transfer")
      ? [withHost, direction]
      : [DEVICE_TO_DEVICE, "DEVICE_TO_DEVICE"];
    if (found === wanted || Number.isNaN(found)) return undefined;
    const complaint = `has type ${found}, but with this is_host_transfer it must be ${wanted}, ${name}`;
    return attributeFault(op, "channel_handle", complaint, `write type = ${wanted}, or change is_host_transfer`);
  };

const layoutPerTensor: Check = (op) => {
  if (!op.has("layout")) return undefined;
  const layouts = op.list("layout");
  const isOrder = (layout: Attribute) =>
    layout.kind === "array" && layout.items.every(({ kind }) => kind === "integer");
  const tensors = op.items("results").length - 1;
  if (layouts.length === tensors && layouts.every(isOrder)) return undefined;
  return attributeFault(
    op,
    "layout",
    `must hold ${counted(tensors, "list")} of integers`,
    "give one list for each result but the token",
  );
};

const namespaced: Check = (op) => {
  const name = known(asString(op.attribute("name")));
  if (/^[a-zA-Z]\w*(?:\.[\w$]+)+$/.test(name)) return undefined;
  return attributeFault(
    op,
    "name",
    `is "${name}", but must be a namespace and an op name`,
    'write it like "my_namespace.my_op"',
  );
};

const validTranspose: Check = (op) =>
  op.word("transpose_a") === "TRANSPOSE_INVALID"
    ? attributeFault(op, "transpose_a", "is TRANSPOSE_INVALID", "use NO_TRANSPOSE, TRANSPOSE or ADJOINT")
    : undefined;

const WITH_ACCURACY =
  "cbrt|cosine|exponential|exponential_minus_one|log|log_plus_one|logistic|rsqrt|sine|sqrt|tan|tanh";

export const attribute = defineHloRule({
  id: "op/stablehlo-attribute",
  summary: "The precision, algorithm, accuracy and channel attributes of a StableHLO op must be ones that go together.",
  why: "The verifier rejects a dot algorithm that no hardware has, a tolerance that its mode ignores, a channel of the wrong direction, and the like.",
  examples: examplePair(
    (sum) =>
      inFunction(
        "%x: tensor<2xf32>",
        '%0 = "stablehlo.dot_general"(%x, %x) {',
        "  dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>,",
        "  algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32,",
        `    accumulation_type = ${sum}, lhs_component_count = 1, rhs_component_count = 1,`,
        "    num_primitive_operations = 1, allow_imprecise_accumulation = false>",
        "} : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>",
      ),
    "bf16",
    "f32",
  ),
  local: true,
  constraints: () => ({
    [WITH_ACCURACY]: { unnumbered: tolerances },
    composite: { C1: namespaced },
    "convolution|dynamic_conv": { C24: precisionPerOperand },
    "dot|chlo.ragged_dot": { unnumbered: precisionPerOperand },
    dot_general: { C11: precisionPerOperand, C21: defaultPrecision, unnumbered: knownAlgorithm },
    infeed: { unnumbered: layoutPerTensor },
    recv: { C5: channelType(3, "HOST_TO_DEVICE") },
    send: { C5: channelType(2, "DEVICE_TO_HOST") },
    triangular_solve: { unnumbered: validTranspose },
    // MHLO's verifier does not look at this op.
    "mhlo.dynamic_conv": {},
  }),
});
