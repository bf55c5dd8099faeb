import { asNumbers } from "../../../ast/attribute-queries.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { bind, hasSegments, type Side, segmentAttribute, shareOut, slotsOf, valuesOf } from "../../../dialects/bind.ts";
import type { Scope } from "../../../dialects/evaluate-relation.ts";
import type { Slot } from "../../../dialects/table.ts";
import { exampleOf } from "../../example.ts";
import { oncePerOp } from "../once-per-op.ts";
import { type Check, type Fault, NO_FAULTS, tableRule } from "./table-rule.ts";

const ARITY_MARKS = { optional: "?", variadic: "…" };

function slotList(slots: readonly Slot[]): string {
  if (slots.length === 0 || slots.some((slot) => !slot.name)) return "";
  return ` (${slots.map(({ name, arity }) => name + (arity ? ARITY_MARKS[arity] : "")).join(", ")})`;
}

function expectedCount(slots: readonly Slot[], noun: string): string {
  const variable = slots.filter((slot) => slot.arity);
  const fixed = slots.length - variable.length;
  if (variable.length === 0) return counted(fixed, noun);
  if (variable.every((slot) => slot.arity === "optional")) return `${fixed} or ${counted(slots.length, noun)}`;
  return `at least ${counted(fixed, noun)}`;
}

function countFault({ op }: Scope, noun: string, slots: readonly Slot[], count: number): Fault {
  const tooFew = count < slots.filter((slot) => !slot.arity).length;
  const missing = tooFew && slots.every((slot) => slot.name && !slot.arity) ? slots.slice(count) : [];
  const lacking = missing.length > 0 ? `${counted(missing.length, noun)}${slotList(missing)}` : `${noun}s`;
  return {
    rule: `op/${noun}-count`,
    op,
    message: `${op.name} has ${counted(count, noun)}, but takes ${expectedCount(slots, noun)}${slotList(slots)}`,
    help: tooFew ? `add the missing ${lacking.replace(/^\d+ /, "")}` : `remove the ${noun}s that it has no place for`,
  };
}

function bindingFaults(scope: Scope, side: Side): readonly Fault[] {
  const { op, facts } = scope;
  const binding = bind(op, facts, side);
  if ("sizes" in binding || binding.fault === "unknown") return NO_FAULTS;
  const slots = slotsOf(facts, side);
  const count = valuesOf(op, side).length;
  if (binding.fault === "count") return [countFault(scope, side, slots, count)];
  const attribute = segmentAttribute(op, side);
  const rule = "op/segment-sizes";
  const help = `write \`${attribute} = array<i32: …>\` with one size for each of its ${counted(slots.length, `${side} group`)}${slotList(slots)}`;
  if (binding.fault === "segments-missing") {
    return [{ rule, op, message: `${op.name} lacks \`${attribute}\`, which divides its ${side}s into groups`, help }];
  }
  const sizes = asNumbers(op.attributes.get(attribute));
  const found = sizes ? `[${sizes.join(", ")}]` : "no list of integers";
  const message = `\`${attribute}\` of ${op.name} is ${found}, which does not divide its ${counted(count, side)} into its ${counted(slots.length, "group")}`;
  return [{ rule, op, part: { attribute }, message, help }];
}

const checkValueCounts = oncePerOp((scope: Scope) => [
  ...bindingFaults(scope, "operand"),
  ...bindingFaults(scope, "result"),
]);

function checkCountOf(noun: "region" | "successor"): Check {
  const field = noun === "region" ? "regions" : "successors";
  return (scope) => {
    const slots = scope.facts[field];
    const count = scope.op[field].length;
    return count === slots.length || shareOut(slots, count) ? NO_FAULTS : [countFault(scope, noun, slots, count)];
  };
}

const T = "tensor<4xf32>";
const INDEX = "tensor<i32>";
const PADDING = "tensor<1x2xi32>";
const batch = (sizes: string) =>
  `func.func private @f(${T}) -> ${T}\n${exampleOf("tf.BatchFunction", [T], T, `f = @f, num_batch_threads = 1, max_batch_size = 4, batch_timeout_micros = 10, operandSegmentSizes = array<i32: ${sizes}>`)}`;

export const countRules = [
  tableRule(
    {
      id: "op/operand-count",
      summary: "An op must have as many operands as its definition lists.",
      why: "The verifier rejects the op. It often comes of taking one version of an op for another, such as Pad for PadV2.",
      examples: { failing: exampleOf("tf.PadV2", [T, PADDING], T), passing: exampleOf("tf.Pad", [T, PADDING], T) },
    },
    { check: checkValueCounts },
  ),
  tableRule(
    {
      id: "op/result-count",
      summary: "An op must have as many results as its definition lists.",
      why: "The verifier rejects the op. A result must be declared even where nothing uses it.",
      examples: { failing: exampleOf("tf.TopKV2", [T, INDEX], T), passing: exampleOf("tf.Cumsum", [T, INDEX], T) },
    },
    { check: checkValueCounts },
  ),
  tableRule(
    {
      id: "op/segment-sizes",
      summary: "An op with several lists of operands or results must give their lengths, and they must add up.",
      why: "Nothing else tells where one list ends and the next begins, so the verifier rejects the op.",
      examples: { failing: batch("1, 1"), passing: batch("1, 0") },
    },
    { check: checkValueCounts, selects: (facts) => hasSegments(facts, "operand") || hasSegments(facts, "result") },
  ),
  tableRule(
    {
      id: "op/region-count",
      summary: "An op must have as many regions as its definition lists.",
      why: "The verifier rejects the op. Even a region that does nothing must be written.",
      examples: {
        failing: 'func.func @main() {\n  "tf_device.cluster"() : () -> ()\n  return\n}',
        passing: 'func.func @main() {\n  "tf_device.cluster"() ({\n    tf_device.return\n  }) : () -> ()\n  return\n}',
      },
    },
    { check: checkCountOf("region") },
  ),
  tableRule(
    {
      id: "op/successor-count",
      summary: "A branch must name as many blocks as its definition lists, and other ops must name none.",
      why: "The verifier rejects the op.",
      examples: {
        failing: 'func.func @main() {\n  "cf.br"() [^end, ^end] : () -> ()\n^end:\n  return\n}',
        passing: 'func.func @main() {\n  "cf.br"() [^end] : () -> ()\n^end:\n  return\n}',
      },
    },
    { check: checkCountOf("successor") },
  ),
];
