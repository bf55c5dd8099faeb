// Element types that must agree in the exported model, and that no verifier compares.

import { entryBlock, terminatorOf } from "../../../ast/navigation.ts";
import type { Operation, Value } from "../../../ast/operation.ts";
import { bitWidth, elementOf, quantizedElementOf } from "../../../ast/type-queries.ts";
import { partAt } from "../../../dialects/bind.ts";
import { examplePair, inFunction } from "../../example.ts";
import { storedAs } from "../../quant/types/uniform.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { verifiersByOp } from "../../verifiers.ts";

/** The type that the flatbuffer gives a tensor, which knows neither signless integers nor quantized types. */
const exportedAs = (value: Value | undefined) => storedAs(value)?.replace(/^si/, "i").replace(/^ui/, "u");

function mismatch(
  op: Operation,
  what: string,
  found: readonly Value[] | undefined,
  against: "operand" | "result",
): Finding | undefined {
  const expected = against === "operand" ? op.operands : op.results;
  if (found?.length !== expected.length) return undefined;
  for (const [at, value] of found.entries()) {
    const [is, wanted] = [exportedAs(value), exportedAs(expected[at])];
    if (!is || !wanted || is === wanted) continue;
    return {
      op,
      part: partAt(against, at),
      message: `${against} #${at} of ${op.name} is ${wanted}, but ${what} is ${is}`,
      related: [{ value, message: `has element type ${is}` }],
      help: "use one element type, and convert with tfl.cast where another is needed",
    };
  }
  return undefined;
}

function conditionFault(op: Operation): Finding | undefined {
  const [condition] = terminatorOf(op, 0)?.operands ?? [];
  const found = exportedAs(condition);
  if (!condition || !found || found === "i1") return undefined;
  const related = [{ value: condition, message: `has element type ${found}` }];
  return {
    op,
    related,
    message: `cond of tfl.while yields ${found}, but must yield i1`,
    help: "yield the result of a comparison",
  };
}

const loopFault = (op: Operation): Finding | undefined =>
  mismatch(op, "the argument of cond", entryBlock(op, 0)?.args, "operand") ??
  mismatch(op, "the argument of its body", entryBlock(op, 1)?.args, "operand") ??
  conditionFault(op) ??
  mismatch(op, "what its body yields", terminatorOf(op, 1)?.operands, "operand") ??
  mismatch(op, "what its body yields", terminatorOf(op, 1)?.operands, "result");

const branchFault = (op: Operation): Finding | undefined =>
  mismatch(op, "what its then region yields", terminatorOf(op, 0)?.operands, "result") ??
  mismatch(op, "what its else region yields", terminatorOf(op, 1)?.operands, "result");

const branching = (element: string) =>
  inFunction(
    `%test: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2x${element}>`,
    '%0 = "tfl.if"(%test) ({',
    '  "tfl.yield"(%x) : (tensor<2xf32>) -> ()',
    "}, {",
    `  "tfl.yield"(%y) : (tensor<2x${element}>) -> ()`,
    "}) : (tensor<i1>) -> tensor<2xf32>",
  );

export const controlFlowType = defineRule({
  id: "op/tfl-control-flow-type",
  severity: "error",
  verifier: false,
  runtime: true,
  summary: "The regions of tfl.while and tfl.if take and yield the element types of the op's operands and results.",
  why: "TFLite's verifier compares at most their shapes. Each region becomes a subgraph whose tensors are copied in and out unconverted, and the interpreter refuses types that differ, or a loop condition that is not boolean.",
  examples: examplePair(branching, "i32", "f32"),
  ...verifiersByOp({ "tfl.while": loopFault, "tfl.if": branchFault }),
});

/** Constants of fewer bits than this may be written one to a byte, and are packed on export. */
const BYTE = 8;

export const constantType = defineRule({
  id: "op/tfl-constant-type",
  severity: "warning",
  verifier: false,
  summary: "The value of a TFLite constant has the element type of its result, or a quantized result's storage width.",
  why: "No verifier compares them. The exporter writes the value's bytes under the result's type, so the model holds other numbers than the text shows, or fails to load.",
  examples: examplePair(
    (value) => inFunction("", `%0 = "tfl.pseudo_const"() {value = ${value}} : () -> tensor<2xf32>`),
    "dense<1> : tensor<2xi32>",
    "dense<1.0> : tensor<2xf32>",
  ),
  ops: ["tfl.pseudo_const", "tfl.pseudo_qconst"],
  check(op, { report }) {
    const value = op.attributes.get("value");
    const [result] = op.results;
    const written = value?.kind === "elements" ? elementOf(value.type) : undefined;
    const wanted = storedAs(result);
    if (!result || !wanted || (written?.kind !== "integer" && written?.kind !== "float")) return;
    const element = elementOf(result.type);
    const width = bitWidth(element) ?? written.width;
    const isInteger = element.kind === "integer" || quantizedElementOf(element) !== undefined;
    const fits = isInteger
      ? written.kind === "integer" && [width, Math.max(width, BYTE)].includes(written.width)
      : written.text === wanted;
    if (fits) return;
    report({
      op,
      part: { attribute: "value" },
      message: `value of ${op.name} holds ${written.text}, but its result is stored as ${wanted}`,
      help: `write the value in ${isInteger ? `i${width}` : wanted}`,
    });
  },
});
