import type { Operation } from "../../ast/operation.ts";
import { compatibleShapes, dataTypeOf, sameType, shapeOf, showShape, showType } from "../../ast/type-queries.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule, type Finding } from "../rule.ts";
import { quantized } from "./examples.ts";
import { shapeMisfit } from "./types/shape-fit.ts";
import { soundTypeOf } from "./types/uniform.ts";

const castsOf = (dialect: string) => ["qcast", "dcast", "scast"].map((name) => `${dialect}.${name}`);

const OPERAND = { name: "operand", part: { operand: 0 } };
const RESULT = { name: "result", part: { result: 0 } };

/** The float or integer side of a cast must be what the quantized side stands for, or is stored as. */
function plainSideFault(op: Operation): Finding | undefined {
  const fromQuantized = soundTypeOf(op.operands[0]);
  const type = fromQuantized ?? soundTypeOf(op.results[0]);
  const plain = dataTypeOf(fromQuantized ? op.results[0] : op.operands[0]);
  if (!type || !plain) return undefined;
  const { name, part } = fromQuantized ? RESULT : OPERAND;
  const found = `${name} of ${op.name} is ${showType(plain)}`;
  if (op.name.endsWith(".scast")) {
    const width = type.storage?.width;
    if (plain.kind !== "integer" || width === undefined || plain.width === width) return undefined;
    const message = `${found}, but the quantized type is stored in ${width} bits`;
    return { op, part, message, help: `use i${width}, and extend or truncate it with a separate op` };
  }
  if (plain.kind !== "float" || (type.expressed && sameType(plain, type.expressed))) return undefined;
  const expressed = type.expressed?.text;
  return {
    op,
    part,
    message: `${found}, but the quantized type ${expressed ? `expresses ${expressed}` : "has no expressed type"}`,
    help: `make ${plain.text} the expressed type${expressed ? `, or convert between ${plain.text} and ${expressed} with a separate op` : ""}`,
  };
}

const quantizing = (name: string) => (element: string) =>
  exampleOf(name, [`tensor<4x${element}>`], quantized("4", "i8", "0.1"));

export const castType = defineRule({
  id: "quant/cast-type",
  severity: "error",
  verifier: true,
  summary: "The other side of a quant cast is the quantized type's expressed type, or an integer of its storage width.",
  why: "qcast and dcast convert only to and from the expressed type, and scast only renames the stored bits. MLIR's verifier rejects any other pair.",
  examples: examplePair(quantizing("quant.qcast"), "f16", "f32"),
  ops: castsOf("quant"),
  local: true,
  check(op, { report }) {
    const finding = plainSideFault(op);
    if (finding) report(finding);
  },
});

export const castAxis = defineRule({
  id: "quant/cast-axis",
  severity: "error",
  verifier: true,
  summary: "The quantized side of a quant cast has one scale for each slice or block of its tensor.",
  why: "The cast must know which scale belongs to each element, so MLIR's verifier holds the axis and the number of scales against the shape.",
  examples: examplePair(
    (axis) => exampleOf("quant.qcast", ["tensor<3x2xf32>"], quantized("3x2", "i8", `:${axis}, {0.1, 0.2}`)),
    "0",
    "1",
  ),
  ops: castsOf("quant"),
  local: true,
  check(op, { report }) {
    const [value, { name, part }] = soundTypeOf(op.operands[0]) ? [op.operands[0], OPERAND] : [op.results[0], RESULT];
    const misfit = value && shapeMisfit(value.type);
    if (misfit) report({ op, part, message: `${name} of ${op.name} ${misfit.problem}`, help: misfit.help });
  },
});

function shapeFault(op: Operation): Finding | undefined {
  const [from, to] = [shapeOf(op.operands[0]?.type), shapeOf(op.results[0]?.type)];
  if (!from || !to || compatibleShapes(from, to)) return undefined;
  const message = `result of ${op.name} has shape ${showShape(to)}, but its operand has ${showShape(from)}`;
  return { op, part: RESULT.part, message, help: "keep the shape, and reshape with a separate op" };
}

export const unverifiedCast = defineRule({
  id: "quant/unverified-cast",
  severity: "warning",
  verifier: false,
  summary: "A quantfork or quantization cast keeps the shape, and matches the expressed type or the storage width.",
  why: "TensorFlow's two copies of the quant casts have no verifier. A mismatch passes silently, until a later pass replaces the cast with an op that checks it.",
  examples: examplePair(quantizing("quantfork.qcast"), "f16", "f32"),
  ops: [...castsOf("quantfork"), ...castsOf("quantization")],
  local: true,
  check(op, { report }) {
    const finding = plainSideFault(op) ?? shapeFault(op);
    if (finding) report(finding);
  },
});
