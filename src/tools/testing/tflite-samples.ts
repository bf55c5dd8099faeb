// Small .tflite models that between them use every part of the format.
import { encode } from "flatbuffers/mjs/flexbuffers.js";
import { type Fields, type GraphSpec, tfliteFile } from "./tflite-file.ts";

export const plain = (shape: number[], type = "FLOAT32", more: Fields = {}): Fields => ({
  shape,
  type,
  has_rank: true,
  ...more,
});

export const quantized = (shape: number[], type: string, scale: number[], more: Fields = {}): Fields =>
  plain(shape, type, { quantization: { scale, zero_point: scale.map(() => 0) }, ...more });

/** A graph of one operator, whose last tensor is its result and whose other tensors without data are its inputs. */
export function oneOp(operator: Fields, ...tensors: GraphSpec["tensors"]): GraphSpec {
  const operands = [...tensors.keys()].slice(0, -1);
  const outputs = [tensors.length - 1];
  const inputs = operands.filter((index) => !tensors[index]?.data);
  return { tensors, inputs, outputs, operators: [{ inputs: operands, outputs, ...operator }] };
}

/** An int8 layer of 64 inputs and 8 channels. Its bias is sound with a scale of 0.125. */
export const denseLayer = (biasScale = 0.125, name = "dense"): GraphSpec =>
  oneOp(
    { code: "FULLY_CONNECTED", builtin_options: { kind: "FullyConnectedOptions", fused_activation_function: "RELU" } },
    quantized([1, 64], "INT8", [0.5], { name: "features", shape_signature: [-1, 64] }),
    {
      ...quantized([8, 64], "INT8", Array(8).fill(0.25)),
      data: Int8Array.from({ length: 512 }, (_, at) => (at % 7) - 3),
    },
    { ...quantized([8], "INT32", Array(8).fill(biasScale)), data: Int32Array.from({ length: 8 }, (_, at) => at) },
    quantized([1, 8], "INT8", [2], { name, shape_signature: [-1, 8] }),
  );

const scalar = plain([]);
const vector = plain([3]);
const sum = oneOp({ code: "STABLEHLO_ADD" }, scalar, scalar, scalar);
const negation = oneOp({ code: "NEG" }, vector, vector);

const controlFlow: GraphSpec[] = [
  {
    tensors: [plain([1], "BOOL"), vector, vector, vector],
    inputs: [0, 1],
    outputs: [3],
    operators: [
      {
        code: "IF",
        inputs: [0, 1],
        outputs: [2],
        builtin_options: { kind: "IfOptions", then_subgraph_index: 1, else_subgraph_index: 1 },
      },
      {
        code: "WHILE",
        inputs: [2],
        outputs: [3],
        builtin_options: { kind: "WhileOptions", cond_subgraph_index: 2, body_subgraph_index: 1 },
      },
    ],
  },
  { ...negation, name: "twin" },
  {
    name: "twin",
    tensors: [plain([1]), { ...plain([], "BOOL"), data: Uint8Array.of(0) }],
    inputs: [0],
    outputs: [1],
    operators: [],
  },
];

const stablehlo = (name: string, options: Fields, ...tensors: Fields[]): GraphSpec => {
  const kind = `Stablehlo${name.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase())}Options`;
  return oneOp({ code: `STABLEHLO_${name.toUpperCase()}`, builtin_options_2: { kind, ...options } }, ...tensors);
};

const spatial = (role: string, first: string, second: string, sizes: number[]) => ({
  [`${role}_${first}_dimension`]: sizes[0],
  [`${role}_spatial_dimensions`]: [sizes[1] ?? 0],
  [`${role}_${second}_dimension`]: sizes[2],
});

const attributes = encode({ epsilon: 0.5, axes: [1, 2], mode: "fast" });
const indices = plain([2, 1], "INT32");

const GRAPHS: Readonly<Record<string, GraphSpec[]>> = {
  "an int8 layer": [denseLayer()],
  "control flow": controlFlow,
  composite: [
    stablehlo(
      "composite",
      {
        kind: "StableHLOCompositeOptions",
        name: "my.neg",
        decomposition_subgraph_index: 1,
        composite_attributes: attributes,
      },
      vector,
      vector,
    ),
    negation,
  ],
  compare: [stablehlo("compare", { comparison_direction: 2, compare_type: 2 }, vector, vector, plain([3], "BOOL"))],
  convolution: [
    stablehlo(
      "convolution",
      {
        ...spatial("input", "batch", "feature", [0, 1, 2]),
        ...spatial("kernel", "input_feature", "output_feature", [1, 0, 2]),
        ...spatial("output", "batch", "feature", [0, 1, 2]),
        ...{
          padding: [1, 1],
          window_strides: [2],
          window_reversal: [false],
          feature_group_count: 1,
          batch_group_count: 1,
        },
      },
      ...[plain([1, 8, 2]), plain([3, 2, 5]), plain([1, 4, 5])],
    ),
  ],
  dot_general: [
    stablehlo(
      "dot_general",
      { lhs_contracting_dimensions: [0], rhs_contracting_dimensions: [0], precision_config: [0, 2] },
      vector,
      vector,
      scalar,
    ),
  ],
  gather: [
    stablehlo(
      "gather",
      { collapsed_slice_dims: [0], start_index_map: [0], index_vector_dim: 1, slice_sizes: [1] },
      vector,
      indices,
      plain([2]),
    ),
  ],
  pad: [
    stablehlo(
      "pad",
      { edge_padding_low: [1], edge_padding_high: [-2], interior_padding: [0] },
      vector,
      scalar,
      plain([2]),
    ),
  ],
  reduce: [stablehlo("reduce", { dimensions: [0], body_subgraph_index: 1 }, vector, scalar, scalar), sum],
  reduce_window: [
    stablehlo(
      "reduce_window",
      { window_dimensions: [2], padding: [0, 1], body_subgraph_index: 1 },
      vector,
      scalar,
      vector,
    ),
    sum,
  ],
  scatter: [
    stablehlo(
      "scatter",
      {
        inserted_window_dims: [0],
        scatter_dims_to_operand_dims: [0],
        index_vector_dim: 1,
        update_computation_subgraph_index: 1,
      },
      ...[vector, indices, plain([2]), vector],
    ),
    sum,
  ],
};

const SIGNATURE = { signature_key: "serve", inputs: [{ name: "x", tensor_index: 0 }] };

/** Sound models, by name. */
export const sampleModels = (): [string, Buffer][] =>
  Object.entries(GRAPHS).map(([name, graphs]) => [name, tfliteFile(graphs, { signature_defs: [SIGNATURE] })]);
