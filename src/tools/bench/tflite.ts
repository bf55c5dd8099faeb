// The .tflite models of the benchmark.
import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { type Fields, type GraphSpec, tfliteFile } from "../testing/tflite-file.ts";
import { quantized } from "../testing/tflite-samples.ts";

export const ANALYZE_IN_PYTHON =
  "import sys, tensorflow as tf; tf.lite.experimental.Analyzer.analyze(sys.argv[1], experimental_use_mlir=True)";

const STEP = 0.05;

const weightsOf = (count: number) => Int8Array.from({ length: count }, (_, at) => ((at * 89) % 255) - 127);

interface Layer {
  readonly code: string;
  readonly options: Fields;
  readonly weights: number[];
  readonly axis: number;
  readonly data: Int8Array | Fields;
  readonly result: number[];
}

/** Int8 layers in a row, with a scale of its own for each channel, as the converter writes them. */
function chain(input: number[], layers: readonly Layer[]): GraphSpec {
  const tensors: GraphSpec["tensors"][number][] = [quantized(input, "INT8", [STEP], { name: "input" })];
  const operators = layers.map(({ code, options, weights, axis, data, result }, index) => {
    const scale = Array.from({ length: weights[axis] ?? 0 }, (_, channel) => 0.004 + (index + channel / 2048) * 1e-5);
    const quantization = { scale, zero_point: scale.map(() => 0), quantized_dimension: axis };
    const last = tensors.length - 1;
    tensors.push(
      { shape: weights, type: "INT8", name: `layer_${index}/kernel`, quantization, data } as Fields,
      {
        ...quantized(
          [scale.length],
          "INT32",
          scale.map((each) => each * STEP),
        ),
        data: Int32Array.from(scale.keys()),
      },
      quantized(result, "INT8", [STEP], { name: `layer_${index}` }),
    );
    return { code, builtin_options: options, inputs: [last, last + 1, last + 2], outputs: [last + 3] };
  });
  return { tensors, operators, inputs: [0], outputs: [tensors.length - 1] };
}

/** The channels of each depthwise-separable block of MobileNet. Where they grow, the image is halved. */
const MOBILENET = [64, 128, 128, 256, 256, 512, 512, 512, 512, 512, 512, 1024, 1024];

/** The body of an int8 MobileNet: 26 layers, and 3.2 million weights. */
export function mobileNetSized(): Buffer {
  let [size, channels] = [224, 32];
  const layers = MOBILENET.flatMap((next): Layer[] => {
    const [before, stride] = [channels, next > channels ? 2 : 1];
    [size, channels] = [size / stride, next];
    return [
      {
        code: "DEPTHWISE_CONV_2D",
        options: { kind: "DepthwiseConv2DOptions", stride_w: stride, stride_h: stride, depth_multiplier: 1 },
        ...{ weights: [1, 3, 3, before], axis: 3, data: weightsOf(9 * before), result: [1, size, size, before] },
      },
      {
        code: "CONV_2D",
        options: { kind: "Conv2DOptions", stride_w: 1, stride_h: 1 },
        ...{ weights: [next, 1, 1, before], axis: 0, data: weightsOf(next * before), result: [1, size, size, next] },
      },
    ];
  });
  return tfliteFile([chain([1, 224, 224, 32], layers)]);
}

const [WIDTH, LAYERS] = [4096, 64];

/** 64 int8 layers of 16 MB, whose weights follow the FlatBuffer. */
export function writeGigabyteModel(path: string): void {
  const [size, start] = [WIDTH * WIDTH, 1 << 24];
  const layers = Array.from({ length: LAYERS }, (_, index) => ({
    code: "FULLY_CONNECTED",
    options: { kind: "FullyConnectedOptions" },
    ...{ weights: [WIDTH, WIDTH], axis: 0, data: { offset: start + index * size, size }, result: [1, WIDTH] },
  }));
  writeFileSync(path, tfliteFile([chain([1, WIDTH], layers)]));
  const [file, weights] = [openSync(path, "r+"), weightsOf(size)];
  for (let index = 0; index < LAYERS; index++) writeSync(file, weights, 0, size, start + index * size);
  closeSync(file);
}
