import { operatorOf, opsComputing } from "../../analysis/arithmetic.ts";
import { constantScalar } from "../../analysis/constants.ts";
import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { keepsElements, producerOf, searchBackward } from "../../analysis/flow.ts";
import { CASTS } from "../../analysis/op-classes.ts";
import { asInteger } from "../../ast/attribute-queries.ts";
import { floatFormat, roundToFormat } from "../../ast/float-formats.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf, isHalf, shapeOf } from "../../ast/type-queries.ts";
import { counted } from "../../diagnostics/wording.ts";
import { defineRule } from "../rule.ts";
import { castConstantExample } from "./examples.ts";
import { describeRounding, overflowing, roundingOf } from "./rounded-constants.ts";

export const inexactInteger = defineRule({
  id: "precision/inexact-integer",
  severity: "warning",
  verifier: false,
  summary: "An integer constant should not change when it is cast to a 16-bit float.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Above that a count, size or id is silently rounded.",
  examples: { failing: castConstantExample("257", "i32", "bf16"), passing: castConstantExample("256", "i32", "bf16") },
  ops: [...CASTS],
  concerns: (op) => isHalf(op.results[0]) && dataTypeOf(op.operands[0])?.kind === "integer",
  check(op, { report }) {
    const rounding = roundingOf(op);
    if (!rounding || overflowing(rounding).length > 0) return;
    const { values, format, type } = rounding;
    const changed = values.find((value) => roundToFormat(value, format) !== value);
    if (changed === undefined) return;
    const { place, related, subject } = describeRounding(op, rounding, String(changed));
    report({
      ...place,
      message: `${subject}, where it is rounded to ${roundToFormat(changed, format)}`,
      label: `${type.text} holds every integer only up to ${exactIntegerLimit(type)}`,
      related,
      help: "cast it to f32, and narrow only the result of the arithmetic",
    });
  },
});

interface Sequence {
  readonly start: number;
  readonly step: number;
  readonly count: number;
}

/** The whole numbers that an iota or a range counts, where they are known. */
function sequenceOf(op: Operation | undefined): Sequence | undefined {
  const shape = shapeOf(op?.results[0]?.type);
  if (operatorOf(op) === "iota") {
    return { start: 0, step: 1, count: shape?.[asInteger(op?.attributes.get("iota_dimension")) ?? -1] ?? 0 };
  }
  if (!op || operatorOf(op) !== "range") return undefined;
  const [start = Number.NaN, limit, step = Number.NaN] = op.operands.map((value) => constantScalar(value));
  const count = limit === undefined ? (shape?.[0] ?? 0) : Math.ceil((limit - start) / step);
  return [start, step, count].every(Number.isSafeInteger) ? { start, step, count } : undefined;
}

// A cast to 16 bits has its own finding, so the search stops there.
const beforeExactSteps = searchBackward(
  (use) => keepsElements(use) || (CASTS.has(use.op.name) && !isHalf(use.op.results[0])),
);

const iotaExample = (type: string): string => `func.func @positions() -> tensor<4096x${type}> {
  %0 = stablehlo.iota dim = 0 : tensor<4096x${type}>
  return %0 : tensor<4096x${type}>
}`;

export const inexactPositions = defineRule({
  id: "precision/inexact-positions",
  severity: "warning",
  verifier: false,
  summary: "Positions should not be counted in, or cast to, a 16-bit float that cannot tell them apart.",
  why:
    "bf16 holds every integer only up to 256, and f16 up to 2048. Of 4096 positions, 769 stay distinct in bf16, so " +
    "neighbouring tokens get one position embedding, and a model degrades only on long inputs.",
  examples: { failing: iotaExample("bf16"), passing: iotaExample("f32") },
  ops: [...CASTS, ...opsComputing("iota", "range")],
  concerns: (op) => isHalf(op.results[0]),
  check(op, { report }) {
    const type = dataTypeOf(op.results[0]);
    const format = type && floatFormat(type);
    if (!type || !format) return;
    const counter = CASTS.has(op.name) ? producerOf(beforeExactSteps(op.operands[0])) : op;
    const sequence = counter === op || !isHalf(counter?.results[0]) ? sequenceOf(counter) : undefined;
    if (!counter || !sequence || sequence.count < 2) return;
    const { start, step, count } = sequence;
    // Floats lie furthest apart at one of the ends, and there of two neighbours one is lost if any is.
    const ends = [count - 1, count - 2, 0, 1].map((index) => start + index * step);
    const changed = ends.find((position) => roundToFormat(position, format) !== position);
    if (changed === undefined) return;
    const positions = counted(count, "position");
    report({
      op,
      message: `${op.name} ${counter === op ? `counts ${positions} in` : `casts ${positions} to`} ${type.text}, which holds every integer only up to ${exactIntegerLimit(type)}`,
      related: counter === op ? [] : [{ op: counter, message: "the positions are counted here" }],
      notes: [`position ${changed} becomes ${roundToFormat(changed, format)}`],
      help: "keep the positions in i32 or f32, and narrow only what is computed from them, such as their sine",
    });
  },
});
