import { storageText } from "../../ast/make-type.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps, when } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { valuesIn } from "../checks/hlo/inputs.ts";
import { alike, inferredFromLhs, quantizationOf } from "../checks/hlo/quantization.ts";
import { quantized } from "../checks/quant/examples.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const BINARY = ["lhs", "rhs", "results"];

const isQuantized = ({ element }: Part) => element && element.kind === "quantized";
const anyQuantized = (op: OpView) => valuesIn(op, ...BINARY).some(isQuantized);
const isHybrid = (op: OpView) => isQuantized(op.operand("rhs")) && isQuantized(op.operand("lhs")) === false;

const quantizedTogether = alike(
  isQuantized,
  (quantized) => (quantized ? "is quantized" : "is not quantized"),
  "quantize or dequantize one of them, with stablehlo.uniform_quantize or stablehlo.uniform_dequantize",
);

/** The verifier sees i8 and u8 as one storage type. */
const sameWidth = alike(
  (part) => quantizationOf(part)?.storage?.width,
  (width) => `has ${width}-bit storage`,
  "requantize one of them to the other's storage type, with stablehlo.uniform_quantize",
);

function storageOf(part: Part): string | undefined {
  const storage = quantizationOf(part)?.storage;
  return storage && storageText(storage);
}

const sameStorage = alike(
  storageOf,
  (storage) => `has storage ${storage}`,
  "give both the same storage type and range",
);

/** Each value is, or is quantized from, the same float type. */
const sameExpressed = alike(
  (part) => (isQuantized(part) ? quantizationOf(part)?.expressed : part.element)?.text,
  (type, part) => `has ${isQuantized(part) ? "expressed" : "element"} type ${type}`,
  "use one float type for both, converting the float side if need be",
);

const weightsQuantized = when(anyQuantized, (op) => {
  const rhs = op.operand("rhs");
  const help = "quantize the weights too, or keep lhs and the result in floats";
  return isQuantized(rhs) === false ? unmet(rhs, "must be quantized when any other value is", help) : undefined;
});

// A dot or a convolution is either fully quantized, or hybrid with only its weights quantized.
const quantizedProduct = [weightsQuantized, quantizedTogether("lhs", "results")];
const productWidth = sameWidth("lhs", "rhs");
const productExpressed = when((op) => isQuantized(op.operand("lhs")), sameExpressed(...BINARY));
const hybridExpressed = when(isHybrid, sameExpressed("rhs", "lhs", "results"));

const addTo = (storage: string) =>
  exampleOf(
    "stablehlo.add",
    [quantized("2x2", "i8", "0.5"), quantized("2x2", storage, "0.25")],
    quantized("2x2", "i8", "1.0"),
  );

export const stablehloTypes = defineRule({
  id: "quant/stablehlo-types",
  severity: "error",
  stage: "verifier",
  yieldsToKernels: true,
  summary: "The quantized values of a StableHLO op must agree in storage width and expressed type.",
  why: "Scales may differ between operands, since the op rescales them, but the float type that they stand for may not. Quantized values mix with floats only as the weights of a dot or a convolution. The verifier rejects the rest.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(addTo, "i16", "i8"),
  checks: {
    "stablehlo.add": constraints({
      C2: quantizedTogether(...BINARY),
      C3: sameWidth(...BINARY),
      C4: when(anyQuantized, sameExpressed(...BINARY)),
      unnumbered: inferredFromLhs(sameStorage),
    }),
    ...forOps(
      ["stablehlo.convolution", "stablehlo.dynamic_conv"],
      constraints({ C28: quantizedProduct, C31: productWidth, C32: productExpressed, C34: hybridExpressed }),
    ),
    "stablehlo.dot_general": constraints({
      C14: quantizedProduct,
      C17: productWidth,
      C18: productExpressed,
      C20: hybridExpressed,
    }),
    ...forOps(
      [
        "stablehlo.uniform_quantize",
        "stablehlo.uniform_dequantize",
        "mhlo.uniform_quantize",
        "mhlo.uniform_dequantize",
      ],
      constraints({ C2: sameExpressed("operand", "results") }),
    ),
  },
});
