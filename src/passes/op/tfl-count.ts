import { counted } from "../../diagnostics/wording.ts";
import { forOps } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { TFL_VERIFIERS } from "../checks/tfl/ops.ts";
import { lengthMismatch, operandList, resultList } from "../checks/type-lists.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** An attribute that repeats the number of operands or results. */
const counts =
  (name: string, noun: "operand" | "result"): Check =>
  (op) => {
    const count = op.attribute(name);
    const [stated, actual] = [count.integer, op[`${noun}s`].length];
    if (stated === undefined || stated === actual) return undefined;
    const help = `set ${name} to ${actual}, or give the op ${counted(stated, noun)}`;
    return unmet(count, `must be the number of ${noun}s, ${actual}`, help, `is ${stated}`);
  };

const pack = (count: string) =>
  exampleOf(
    "tfl.pack",
    ["tensor<3xf32>", "tensor<3xf32>"],
    "tensor<2x3xf32>",
    `axis = 0 : i32, values_count = ${count} : i32`,
  );

export const tflCount = defineRule({
  id: "op/tfl-count",
  severity: "error",
  stage: "verifier",
  summary:
    "A TFLite op must have as many operands or results as its attributes say, and a loop as many results as operands.",
  why: "pack, unpack, split and split_v store the count for the kernel, and TFLite's verifier compares it with the op.",
  references: TFL_VERIFIERS,
  examples: examplePair(pack, "3", "2"),
  checks: {
    "tfl.pack": counts("values_count", "operand"),
    ...forOps(["tfl.split", "tfl.split_v"], counts("num_splits", "result")),
    "tfl.unpack": counts("num", "result"),
    "tfl.while": (op) => lengthMismatch(op, operandList(op), resultList(op)),
  },
});
