import { counted } from "../../diagnostics/wording.ts";
import { bind, hasSegments, type Side, segmentAttribute, slotsOf, valuesOf } from "../../dialects/bind.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { slotList } from "../checks/table/counts.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { unary } from "../checks/table/examples.ts";
import { examplePair, F32 } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const SIDES = ["operand", "result"] as const;

function batch(sizes: string): string {
  const attributes = `f = @f, num_batch_threads = 1, max_batch_size = 4, batch_timeout_micros = 10, operandSegmentSizes = array<i32: ${sizes}>`;
  return `func.func private @f(${F32}) -> ${F32}\n${unary("tf.BatchFunction", F32, attributes)}`;
}

function segmentsFit(op: OpView, facts: OpFacts, side: Side): Finding | undefined {
  const binding = bind(op, facts, side);
  if ("sizes" in binding || binding.fault === "unknown" || binding.fault === "count") return undefined;
  const slots = slotsOf(facts, side);
  const name = segmentAttribute(op, side);
  const sizes = op.attribute(name);
  const help = `write \`${name} = array<i32: …>\` with one size for each of its ${counted(slots.length, `${side} group`)}${slotList(slots)}`;
  if (!sizes.exists) return { message: `${op.name} lacks \`${name}\`, which divides its ${side}s into groups`, help };
  const found = sizes.numbers ? `[${sizes.numbers.join(", ")}]` : "no list of integers";
  const message = `\`${name}\` of ${op.name} is ${found}, which does not divide its ${counted(valuesOf(op, side).length, side)} into its ${counted(slots.length, "group")}`;
  return { at: sizes, message, help };
}

export const segmentSizes = defineRule({
  id: "op/segment-sizes",
  severity: "error",
  stage: "structure",
  summary: "An op with several lists of operands or results must give their lengths, and they must add up.",
  why: "Nothing else tells where one list ends and the next begins, so the verifier rejects the op.",
  references: ["llvm:mlir/lib/IR/Operation.cpp"],
  examples: examplePair(batch, "1, 1", "1, 0"),
  checks: forDefinedOps(
    (op, facts) => SIDES.flatMap((side) => segmentsFit(op, facts, side) ?? []),
    (facts) => SIDES.some((side) => hasSegments(facts, side)),
  ),
});
