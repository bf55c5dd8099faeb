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
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The whole numbers that an iota or a range counts, where they are known. */
function sequenceOf(op: Operation | undefined) {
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

const iotaExample = (type: string) =>
  exampleOf("stablehlo.iota", [], `tensor<4096x${type}>`, "iota_dimension = 0 : i64");

export const inexactPositions = defineRule({
  id: "precision/inexact-positions",
  severity: "warning",
  stage: "advice",
  summary: "Positions should not be counted in, or cast to, a 16-bit float that cannot tell them apart.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Of 4096 positions, 769 stay distinct in bf16, so neighbouring tokens get one position embedding, and a model degrades only on long inputs.",
  examples: examplePair(iotaExample, "bf16", "f32"),
  checks: forOps([...CASTS, ...opsComputing("iota", "range")], (op) => {
    const type = dataTypeOf(op.result());
    const format = type && isHalf(op.result()) && floatFormat(type);
    if (!format) return undefined;
    const isCast = CASTS.has(op.name);
    const counter = isCast ? producerOf(beforeExactSteps(op.operand(0).value)) : op.node;
    const sequence = isCast && isHalf(counter?.results[0]) ? undefined : sequenceOf(counter);
    if (!counter || !sequence || sequence.count < 2) return undefined;
    const { start, step, count } = sequence;
    // Floats lie furthest apart at one end of the sequence. If any position is rounded, one of the last two there is.
    const ends = [count - 1, count - 2, 0, 1].map((index) => start + index * step);
    const changed = ends.find((position) => roundToFormat(position, format) !== position);
    if (changed === undefined) return undefined;
    const positions = counted(count, "position");
    return {
      message: `${op.name} ${isCast ? `casts ${positions} to` : `counts ${positions} in`} ${type.text}, which holds every integer only up to ${exactIntegerLimit(type)}`,
      related: isCast ? [{ at: counter, message: "the positions are counted here" }] : [],
      notes: [`position ${changed} becomes ${roundToFormat(changed, format)}`],
      help: "keep the positions in i32 or f32, and narrow only what is computed from them, such as their sine",
    };
  }),
});
