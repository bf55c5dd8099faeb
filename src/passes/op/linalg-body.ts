import { entryBlock, parentOp } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { isStructured, linalgExample, outputsOf } from "../checks/linalg-ops.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** The body sees one element of a tensor or a memref, and any other operand whole. */
const seenInBody = (type: Type): Type => (type.kind === "tensor" || type.kind === "memref" ? type.element : type);

/** An operand of a dialect's own type never misfits, since that may be a container too. */
const misfits = (scalar: Type, operand: Type | undefined): boolean =>
  operand !== undefined && operand.kind !== "opaque" && typesDiffer(scalar, seenInBody(operand));

const misfit = (scalar: Part, operand: Part, help: string): Finding => ({
  message: `${scalar.name} of ${scalar.op.name} is ${showType(scalar.type)}, but ${operand.described} of ${operand.op.name} holds ${showType(seenInBody(operand.type))}`,
  related: [{ at: operand, message: `holds ${showType(seenInBody(operand.type))}` }],
  help,
});

function takesElements(op: OpView): Finding | undefined {
  const args = op.regionCount > 0 ? entryBlock(op.node)?.args : undefined;
  if (!args) return undefined;
  const { operands } = op.node;
  // Before LLVM 22, the body of linalg.map had no argument for its output.
  if (args.length !== operands.length && !(op.name === "linalg.map" && args.length === operands.length - 1)) {
    const message = `the body of ${op.name} has ${counted(args.length, "argument")} for ${counted(operands.length, "operand")}`;
    return { message, help: "give it one argument for each input, and then one for each output" };
  }
  const index = args.findIndex(({ type }, at) => misfits(type, operands[at]?.type));
  const argument = index < 0 ? undefined : op.region().args?.[index];
  if (!argument) return undefined;
  const help = "give the argument the element type of its operand, and convert it inside the body";
  return {
    ...misfit(argument, op.operand(index), help),
    at: op.operand(index),
    related: [{ at: argument, message: showType(argument.type) }],
  };
}

/** A quick test that a yield fits the results of its op. op/linalg-type compares those with the outputs. */
const givesResults = ({ operands }: Operation, { results }: Operation): boolean =>
  operands.length > 0 &&
  operands.length === results.length &&
  results.every(({ type }, at) => seenInBody(type) === operands[at]?.type);

function yieldsElements(op: OpView): Finding | undefined {
  const parent = parentOp(op.node);
  if (parent && givesResults(op.node, parent)) return undefined;
  const owner = parent?.status === "read" ? op.viewOf(parent) : undefined;
  if (!owner?.facts || !isStructured(owner.facts, owner.name) || !owner.fitsDefinition) return undefined;
  const [outputs, { operands }] = [outputsOf(owner), op.node];
  if (outputs.length !== operands.length) {
    const message = `${op.name} has ${counted(operands.length, "operand")}, but ${owner.name} has ${counted(outputs.length, "output")}`;
    return { message, help: "yield one value for each operand in `outs`" };
  }
  const index = operands.findIndex(({ type }, at) => misfits(type, outputs[at]?.type));
  const output = outputs[index];
  const help = "convert the value before it is yielded, or change the output's element type";
  return output && { ...misfit(op.operand(index), output, help), at: op.operand(index) };
}

const mapping = (argument: string) =>
  linalgExample("linalg.map", "bf16", "bf16", ` (%x: ${argument}, %old: bf16) {\n  linalg.yield %old : bf16\n}`);

export const linalgBody = defineRule({
  id: "op/linalg-body",
  severity: "error",
  stage: "verifier",
  summary: "The body of a linalg op must take the element type of each operand, and yield that of each output.",
  why: "The verifier rejects the op. Nothing is converted on the way into or out of the body, so a change of an operand's precision needs a cast inside it.",
  references: ["llvm:mlir/lib/Dialect/Linalg/IR/LinalgInterfaces.cpp", "llvm:mlir/lib/Dialect/Linalg/IR/LinalgOps.cpp"],
  examples: examplePair(mapping, "f32", "bf16"),
  checks: (name, dialects) =>
    name === "linalg.yield" ? yieldsElements : forDefinedOps(takesElements, isStructured)(name, dialects),
});
