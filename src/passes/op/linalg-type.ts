import { typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { acceptedEarlier } from "../checks/accepted-earlier.ts";
import { firstFinding } from "../checks/combine.ts";
import { BOOLEAN, type ElementKind, FLOAT, holds, isSignless, SIGNLESS } from "../checks/element-kinds.ts";
import { isStructured, linalgExample, outputsOf } from "../checks/linalg-ops.ts";
import { elementMismatch, elementOfMismatch } from "../checks/table/mismatch.ts";
import { listMismatch, partList, resultList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const isReal = (type: Type) => type.kind === "float" || isSignless(type);
const REAL: ElementKind = { words: "a float or a signless integer", has: isReal };
const NUMBER: ElementKind = {
  words: "a float, a signless integer or a complex number",
  has: (type) => isReal(type) || (type.kind === "complex" && type.element.kind === "float"),
};
const withoutBooleans = ({ words, has }: ElementKind): ElementKind => ({
  words: `${words}, and no i1`,
  has: (type) => has(type) && type.text !== "i1",
});

/** The ops that apply one function to elements of one type, and the kinds of linalg.elementwise, with what they take. */
const ELEMENTWISE = new Map<string, ElementKind>([
  ..."abs ceil erf exp floor log negf powf reciprocal round rsqrt sqrt square tanh"
    .split(" ")
    .map((name) => [name, FLOAT] as const),
  ...["max", "min", "max_signed", "min_signed"].map((name) => [name, REAL] as const),
  ["add", NUMBER],
  ["mul", NUMBER],
  ["sub", withoutBooleans(NUMBER)],
  ["div", withoutBooleans(NUMBER)],
  ["div_unsigned", withoutBooleans(SIGNLESS)],
]);

const isKnown = ({ element }: Part) => element !== undefined && element.kind !== "opaque";

const shareElements = (output: Part, inputs: readonly Part[]) =>
  firstFinding(inputs.filter(isKnown), (input) =>
    input.element && output.element && typesDiffer(input.element, output.element)
      ? elementMismatch(output, input)
      : undefined,
  );

/** Whether the cast that a named op puts before its arithmetic exists. */
function convertsTo({ element: from, op, name }: Part, output: Part): Finding | undefined {
  const to = output.element;
  if (!from || !to || from.kind === "opaque" || !typesDiffer(from, to)) return undefined;
  const isPossible =
    from.kind === "index" ? isSignless(to) : from.kind === "complex" ? to.kind === "complex" : isReal(from);
  if (isPossible && (NUMBER.has(to) || (to.kind === "index" && isSignless(from)))) return undefined;
  return {
    message: `${op.name} cannot convert ${showType(from)}, the element type of ${name}, to ${showType(to)}, that of its output`,
    help: "convert the input beforehand: the op casts only between floats and signless integers, and from these to complex",
  };
}

/** The body that the name implies can be built for these element types, and verifies. */
function impliedBodyFits(op: OpView, output: Part): Finding | undefined {
  const inputs = op.operands.slice(0, -1);
  const name = op.attribute("kind").enumCase ?? op.name.slice("linalg.".length);
  const elementwise = ELEMENTWISE.get(name);
  if (elementwise) return shareElements(output, inputs) ?? holds(output, elementwise);
  if (name === "select") return holds(op.operand(0), BOOLEAN) ?? shareElements(output, inputs.slice(1));
  if (name === "transpose" || name === "broadcast") return shareElements(output, inputs);
  if (name === "fill") return fillsWithElement(op.operand(0), output);
  if (name === "copy") return convertsTo(op.operand(0), output);
  if (!/conv|pooling|mat|mmt4d|dot|contract/.test(name)) return undefined;
  // A pooling op takes only the shape of its window.
  const converted = name.startsWith("pooling") ? inputs.slice(0, 1) : inputs;
  const kind = name.endsWith("unsigned") ? withoutBooleans(SIGNLESS) : /_m(?:ax|in)$/.test(name) ? REAL : NUMBER;
  const misfit = holds(output, kind);
  if (misfit && name.startsWith("pooling") && output.element?.kind === "float") {
    return acceptedEarlier(misfit, "compare floats as signed");
  }
  return misfit ?? firstFinding(converted, (input) => convertsTo(input, output));
}

function fillsWithElement(value: Part, output: Part): Finding | undefined {
  if (!output.element || !typesDiffer(value.type, output.element)) return undefined;
  return acceptedEarlier(elementOfMismatch(output, value), "convert the value");
}

function namedOpFits(op: OpView): Finding | undefined {
  const [output] = outputsOf(op);
  return op.regionCount === 0 && output && isKnown(output) ? impliedBodyFits(op, output) : undefined;
}

function returnsItsOutputs(op: OpView): Finding | undefined {
  const outputs = outputsOf(op);
  if (outputs.some(({ type }) => type.kind === "unknown" || type.kind === "opaque")) return undefined;
  const tensors = outputs.filter(({ type }) => type.kind === "tensor");
  return listMismatch(op, resultList(op), partList(op, "tensor output", tensors));
}

export const linalgType = defineRule({
  id: "op/linalg-type",
  severity: "error",
  stage: "verifier",
  summary: "A linalg op must return the types of its tensor outputs, and have element types that its name allows.",
  why: "The verifier rejects the op, or the body that its name implies. Products, convolutions, pooling and `copy` convert their inputs to the type of the output, but the elementwise ops convert nothing. A `fill` with a value of another type, and unsigned pooling of floats, are only warnings, since earlier releases of LLVM accept them.",
  references: [
    "llvm:mlir/lib/Dialect/Linalg/IR/LinalgOps.cpp",
    "llvm:mlir/lib/Interfaces/DestinationStyleOpInterface.cpp",
  ],
  examples: examplePair((input) => linalgExample("linalg.exp", input, "f32"), "bf16", "f32"),
  checks: (name, dialects) => {
    const facts = dialects.op(name);
    return facts && isStructured(facts, name) ? [returnsItsOutputs, namedOpFits] : undefined;
  },
});
