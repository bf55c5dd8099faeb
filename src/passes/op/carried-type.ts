import { indexType } from "../../ast/make-type.ts";
import { parentOp, typesOf } from "../../ast/navigation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { compatibleShapes, elementOf, shapeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { BOOLEAN, holds } from "../checks/element-kinds.ts";
import {
  type Agreement,
  listMismatch,
  operandList,
  partList,
  resultList,
  type TypeList,
} from "../checks/type-lists.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** The lists of types that an op has in one role. It gives none for a region that is empty or could not be read. */
type Lists = (op: OpView) => TypeList[];

const results: Lists = (op) => [resultList(op)];
const operands =
  (slot: string): Lists =>
  (op) => [partList(op, "initial value", op.values(slot))];

/** The arguments of a region from `start` on. */
const argumentsOf =
  (region: number, start: (op: OpView) => number = () => 0): Lists =>
  (op) => {
    const { args, name } = op.region(region);
    const noun = start(op) === 0 ? "argument" : "carried argument";
    return args ? [{ ...partList(op, noun, args.slice(start(op))), owner: name }] : [];
  };

/** What the blocks of some regions, or of all, hand back through a terminator of that name. */
const yieldedBy =
  (terminator: string, region?: number, start = 0): Lists =>
  (op) =>
    op.node.regions
      .filter((_, index) => region === undefined || index === region)
      .flatMap(({ blocks }) => blocks.flatMap(({ ops }) => ops.at(-1) ?? []))
      .filter(({ name, status }) => name === terminator && status === "read")
      .map((last) => operandList(op.viewOf(last), start));

/** A list that follows from the op's own types. */
const expected =
  (noun: string, typesFor: (op: OpView) => readonly Type[]): Lists =>
  (op) => [{ owner: op.name, noun, types: typesFor(op), at: op }];

const agreeing =
  (compatible?: Agreement) =>
  (model: Lists, ...others: Lists[]): Check =>
  (op) => {
    const [first] = model(op);
    return firstFinding(others, (lists) =>
      firstFinding(lists(op), (list) => listMismatch(op, list, first, compatible)),
    );
  };

const same = agreeing();
/** tosa lets a shape be more or less precise on either side. */
const alike = agreeing((a, b) => !typesDiffer(elementOf(a), elementOf(b)) && compatibleShapes(shapeOf(a), shapeOf(b)));

const afterCounter = () => 1;
const scfYield = yieldedBy("scf.yield");
const resultElement = expected("element type", (op) => [elementOf(op.result().type)]);
const counters = (count: (op: OpView) => number | undefined) => (op: OpView) =>
  new Array<Type>(count(op) ?? 0).fill(indexType);

/** Each region of scf.reduce combines two values of its operand's type into one. */
const reducesItsOperands: Check = (op, context) =>
  firstFinding(op.operands.slice(0, op.regionCount), ({ type }, region) => {
    const [pair, single] = [expected("reduced value", () => [type, type]), expected("reduced value", () => [type])];
    return (
      same(pair, argumentsOf(region))(op, context) ?? same(single, yieldedBy("scf.reduce.return", region))(op, context)
    );
  });

/** Upstream reports these on the terminator, and not on the op around it. */
const yieldsResultsOf =
  (...parents: string[]): Check =>
  (op) => {
    const parent = parentOp(op.node);
    if (parent?.status !== "read" || !parents.includes(parent.name)) return undefined;
    return listMismatch(op, operandList(op), resultList(op.viewOf(parent)));
  };

const summing = (yielded: string) =>
  inFunction(
    "%n: index, %f32: f32, %bf16: bf16",
    "%0 = scf.for %i = %n to %n step %n iter_args(%sum = %f32) -> (f32) {",
    `  scf.yield %${yielded} : ${yielded}`,
    "}",
  );

export const carriedType = defineRule({
  id: "op/carried-type",
  severity: "error",
  stage: "verifier",
  summary: "A value must keep its type as it enters or leaves a region of scf, affine, tosa or their like.",
  why: "The verifier rejects the op. A loop's initial values, the arguments of its body, what the body yields and the loop's results are the same values, and so are the results of a branch and what each side yields.",
  references: ["llvm:mlir/lib/Interfaces/ControlFlowInterfaces.cpp", "llvm:mlir/lib/Interfaces/LoopLikeInterface.cpp"],
  examples: examplePair(summing, "bf16", "f32"),
  checks: {
    "scf.for": [
      same(results, operands("initArgs"), scfYield),
      same(
        expected("counter or result", (op) => typesOf([op.operand(0), ...op.results])),
        argumentsOf(0),
      ),
    ],
    "scf.while": [
      same(operands("inits"), argumentsOf(0), yieldedBy("scf.yield", 1)),
      same(results, yieldedBy("scf.condition", 0, 1), argumentsOf(1)),
    ],
    ...forOps(["scf.if", "scf.index_switch", "scf.execute_region"], same(results, scfYield)),
    "scf.reduce": [yieldsResultsOf("scf.parallel"), reducesItsOperands],
    "scf.forall": same(
      results,
      operands("outputs"),
      argumentsOf(0, (op) => op.attribute("staticStep").numbers?.length ?? 0),
    ),
    "affine.for": same(results, operands("inits"), argumentsOf(0, afterCounter)),
    "affine.yield": yieldsResultsOf("affine.for", "affine.if", "affine.parallel"),
    "memref.alloca_scope": same(results, yieldedBy("memref.alloca_scope.return")),
    "memref.generic_atomic_rmw": same(results, argumentsOf(0)),
    "memref.atomic_yield": yieldsResultsOf("memref.generic_atomic_rmw"),
    ...forOps(
      ["tensor.generate", "tensor.pad"],
      [
        same(resultElement, yieldedBy("tensor.yield")),
        same(
          expected(
            "index",
            counters((op) => op.result().rank),
          ),
          (op) => (op.result().shape ? argumentsOf(0)(op) : []),
        ),
      ],
    ),
    "vector.mask": same(results, yieldedBy("vector.yield")),
    "shape.assuming": same(results, yieldedBy("shape.assuming_yield")),
    "shape.reduce": same(
      operands("initVals"),
      argumentsOf(0, () => 2),
    ),
    "shape.yield": yieldsResultsOf("shape.reduce"),
    "tosa.cond_if": [
      alike(results, yieldedBy("tosa.yield")),
      alike(operands("input_list"), argumentsOf(0), argumentsOf(1)),
    ],
    "tosa.while_loop": [
      alike(operands("input_list"), results, argumentsOf(0), argumentsOf(1), yieldedBy("tosa.yield", 1)),
      (op) => firstFinding(op.region(0).returned, (condition) => holds(condition, BOOLEAN)),
    ],
  },
});
