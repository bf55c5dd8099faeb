import { bitWidth, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { orList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { type ElementKind, exactly, holds } from "../checks/element-kinds.ts";
import { unmet } from "../checks/requirement.ts";
import { elementMismatch } from "../checks/table/mismatch.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const isIntegral = (type: Type | undefined) => type?.kind === "integer" || type?.kind === "quantized";
const INTEGRAL: ElementKind = { words: "an integer", has: isIntegral };
const isFloat = ({ element }: Part) => element?.kind === "float";

/** The element type as tosa sees it: a quantized type counts as its storage, and an integer has no sign. */
function storageOf({ element }: Part): string | undefined {
  if (!element || element.kind === "opaque") return undefined;
  return isIntegral(element) ? `i${bitWidth(element)}` : element.text;
}

function storedAlike(model: Part, other: Part): Finding | undefined {
  const [wanted, found] = [storageOf(model), storageOf(other)];
  return wanted && found && wanted !== found ? elementMismatch(model, other) : undefined;
}

const sameStorage =
  (model: string, other: string): Check =>
  (op) =>
    storedAlike(op.part(model), op.part(other));

function isZero(part: Part, reason: string): Finding | undefined {
  const value = part.numbers?.[0];
  return value ? unmet(part, `must be 0 ${reason}`, "make it 0", `is ${value}`) : undefined;
}

/** Each of these operands or results has a zero point, whose slot has `_zp` after its name. */
const zeroPointsOf =
  (...slots: string[]): Check =>
  (op) =>
    firstFinding(slots, (slot) => {
      const [data, point] = [op.part(slot), op.operand(`${slot}_zp`)];
      const storage = storageOf(point);
      const mayShift = !storage || storage === "i8" || (storage === "i16" && op.attribute(`${slot}_unsigned`).flag);
      return storedAlike(data, point) ?? (mayShift ? undefined : isZero(point, `for ${storage} values`));
    });

function isUnsigned({ element }: Part): boolean | undefined {
  if (element?.kind === "integer") return element.signedness === "unsigned";
  return element?.kind === "quantized" && element.storage ? !element.storage.signed : undefined;
}

/** Only tosa.rescale, which has flags for the sign, lets a zero point differ from its tensor in that. */
const zeroPointsWithSignOf = (...slots: string[]): Check[] => [
  zeroPointsOf(...slots),
  (op) =>
    firstFinding(slots, (slot) => {
      const [data, point] = [op.part(slot), op.operand(`${slot}_zp`)];
      const [wanted, found] = [isUnsigned(data), isUnsigned(point)];
      return wanted === undefined || found === undefined || wanted === found ? undefined : elementMismatch(data, point);
    }),
];

const FLOAT_ACCUMULATORS = { f16: ["f16", "f32"], bf16: ["f32"], f32: ["f32"] };
const CONVOLUTION_ACCUMULATORS = { ...FLOAT_ACCUMULATORS, i8: ["i32"], i16: ["i48"] };
const POOLING_ACCUMULATORS = { ...FLOAT_ACCUMULATORS, i8: ["i32"], i16: ["i32"], i32: ["i32"] };

const accumulatesIn =
  (accumulators: Readonly<Record<string, readonly string[]>>): Check =>
  (op) => {
    const [input, accumulator] = [storageOf(op.operand("input")), op.attribute("acc_type")];
    const allowed = accumulators[input ?? ""];
    if (!allowed || !accumulator.element || allowed.includes(accumulator.type.text)) return undefined;
    return unmet(accumulator, `must be ${orList(allowed)} for ${input} inputs`, `write acc_type = ${allowed.at(-1)}`);
  };

/** Floats of different widths may be mixed, but for the 8-bit ones. */
function weightFitsInput(op: OpView): Finding | undefined {
  const both = [op.operand("input"), op.operand("weight")] as const;
  const mustMatch = isFloat(both[0]) !== isFloat(both[1]) || both.some((each) => storageOf(each)?.startsWith("f8"));
  return mustMatch ? storedAlike(...both) : undefined;
}

/** An integer product may be wider than its factors. */
function productFits(op: OpView): Finding | undefined {
  const [factor, product] = [op.operand("input1"), op.result()];
  if (!factor.element || !product.element) return undefined;
  if (!isIntegral(factor.element) || !isIntegral(product.element)) {
    return storedAlike(factor, product) ?? (isFloat(product) ? isZero(op.operand("shift"), "for floats") : undefined);
  }
  if ((bitWidth(product.element) ?? 0) >= (bitWidth(factor.element) ?? 0)) return undefined;
  return unmet(
    product,
    `must be at least as wide as ${showType(factor.element)}`,
    "widen it, and narrow it with tosa.rescale",
  );
}

function multiplierFits(op: OpView): Finding | undefined {
  const { flag } = op.attribute("scale32");
  if (flag === undefined) return undefined;
  return holds(op.operand("multiplier"), exactly(flag ? "i32" : "i16"), ` where scale32 is ${flag}`);
}

const multiplying = (factor: string) =>
  exampleOf("tosa.mul", ["tensor<4xbf16>", `tensor<4x${factor}>`, "tensor<1xi8>"], "tensor<4xbf16>");

export const tosaType = defineRule({
  id: "op/tosa-type",
  severity: "error",
  stage: "verifier",
  summary: "The operands, zero points, bounds and accumulator of a tosa op must have types that go together.",
  why: "The verifier rejects the op. tosa converts nothing by itself, a zero point has the type of its tensor and is 0 unless that is i8, and the input type decides the accumulator. A quantized type counts as its storage type.",
  references: ["llvm:mlir/lib/Dialect/Tosa/IR/TosaOps.cpp"],
  examples: examplePair(multiplying, "f32", "bf16"),
  checks: {
    ...forOps(
      ["tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d", "tosa.transpose_conv2d"],
      [
        when((op) => isFloat(op.operand("bias")) && isFloat(op.result()), sameStorage("output", "bias")),
        weightFitsInput,
        ...zeroPointsWithSignOf("input", "weight"),
        accumulatesIn(CONVOLUTION_ACCUMULATORS),
      ],
    ),
    "tosa.avg_pool2d": [accumulatesIn(POOLING_ACCUMULATORS), ...zeroPointsWithSignOf("input", "output")],
    "tosa.matmul": zeroPointsWithSignOf("a", "b"),
    "tosa.negate": zeroPointsWithSignOf("input1", "output"),
    "tosa.mul": [sameStorage("input1", "input2"), productFits],
    "tosa.clamp": [sameStorage("input", "min_val"), sameStorage("input", "max_val")],
    "tosa.const": sameStorage("values", "output"),
    "tosa.argmax": (op) => holds(op.result(), INTEGRAL),
    "tosa.rescale": [
      (op) => holds(op.operand("input"), INTEGRAL) ?? holds(op.result(), INTEGRAL),
      zeroPointsOf("input", "output"),
      multiplierFits,
    ],
  },
});
