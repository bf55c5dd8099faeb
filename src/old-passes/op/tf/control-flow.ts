import { asBoolean } from "../../../ast/attribute-queries.ts";
import { entryBlock, terminatorOf } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import { showType, showTypes } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { castCompatible } from "../../../dialects/tf-compatibility.ts";
import { callablesOf } from "../../callees.ts";
import { firstFault } from "../../first-fault.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { type Callable, listMismatch, operandList, regionLists, resultList, type TypeList } from "../../type-lists.ts";
import { verifiersByOp } from "../../verifiers.ts";

const YIELD = "tf.Yield";

const mismatch = (op: Operation, a: TypeList | undefined, b: TypeList | undefined) =>
  listMismatch(op, a, b, castCompatible);

/** The first operand chooses a branch, and the others are its arguments. */
export function branchFunctionsFault(op: Operation, branches: readonly Callable[]): Finding | undefined {
  const [inputs, results] = [operandList(op, 1), resultList(op)];
  const distinct = [...new Map(branches.map(({ takes }) => [takes && showTypes(takes.types), takes])).values()];
  return (
    firstFault(branches, ({ takes, gives }) => mismatch(op, inputs, takes) ?? mismatch(op, results, gives)) ??
    firstFault(distinct, (takes, at) => firstFault(distinct.slice(0, at), (earlier) => mismatch(op, earlier, takes)))
  );
}

const branchRegionsFault = (op: Operation, nameOf: (region: number) => string) =>
  firstFault(op.regions, (_, at) => mismatch(op, resultList(op), regionLists(op, at, nameOf(at), YIELD).gives));

const noBranch = (op: Operation): Finding | undefined =>
  op.regions.length > 0
    ? undefined
    : { op, message: `${op.name} must have at least one branch`, help: "add a region that yields its results" };

const branchExample = (element: string) => `func.func private @keep(tensor<4xf32>) -> tensor<4xf32>
func.func private @other(tensor<4xf32>) -> tensor<4x${element}>
func.func @main(%c: tensor<i1>, %x: tensor<4xf32>) {
  %0 = "tf.If"(%c, %x) {then_branch = @keep, else_branch = @other, is_stateless = true} : (tensor<i1>, tensor<4xf32>) -> tensor<4xf32>
  return
}`;

export const branchType = defineRule({
  id: "op/branch-type",
  severity: "error",
  verifier: true,
  summary: "Every branch of a tf conditional must take its inputs and give its results.",
  why: "TensorFlow's verifier wants the types of tf.If, tf.Case and their region forms to be cast compatible with those of each branch: shapes may be less precise, but the element types must be the same.",
  examples: { failing: branchExample("bf16"), passing: branchExample("f32") },
  ...verifiersByOp({
    "tf.If": (op) => branchFunctionsFault(op, callablesOf(op, "then_branch", "else_branch")),
    "tf.Case": (op) => branchFunctionsFault(op, callablesOf(op, "branches")),
    "tf.IfRegion": (op) => branchRegionsFault(op, (at) => (at === 0 ? "the `then` region" : "the `else` region")),
    "tf.CaseRegion": (op) => noBranch(op) ?? branchRegionsFault(op, (at) => `branch #${at}`),
  }),
});

/** The operands go to both functions, and the body's results go round again or out. */
export function loopFault(op: Operation, [condition, body]: readonly Callable[]): Finding | undefined {
  const [operands, results] = [operandList(op), resultList(op)];
  const written = op.attributes.get("shape_invariant");
  // With shape_invariant the shapes may change from the first round to the last.
  const shapesMayChange = written !== undefined && asBoolean(written) !== false;
  const pairs = [
    [operands, shapesMayChange ? undefined : results],
    [operands, condition?.takes],
    [operands, body?.takes],
    [results, body?.gives],
    [results, condition?.takes],
    [results, body?.takes],
    [body?.gives, condition?.takes],
    [body?.gives, body?.takes],
    [condition?.takes, body?.takes],
  ];
  return firstFault(pairs, ([a, b]) => mismatch(op, a, b));
}

const loopRegions = (op: Operation): Callable[] =>
  ["the condition", "the body"].map((name, region) => regionLists(op, region, name, YIELD));

const loopExample = (condition: string, element: string) =>
  `func.func private @more(tensor<4xf32>) -> ${condition}
func.func private @step(tensor<4xf32>) -> tensor<4x${element}>
func.func @main(%x: tensor<4xf32>) {
  %0 = "tf.While"(%x) {cond = @more, body = @step, is_stateless = true} : (tensor<4xf32>) -> tensor<4xf32>
  return
}`;

export const loopType = defineRule({
  id: "op/loop-type",
  severity: "error",
  verifier: true,
  summary: "A value that a tf loop carries must keep its type all the way round.",
  why: "TensorFlow's verifier wants the operands, the results, the arguments of the condition and the body, and the body's results all to be cast compatible: shapes may be less precise, but the element types must be the same.",
  examples: { failing: loopExample("tensor<i1>", "bf16"), passing: loopExample("tensor<i1>", "f32") },
  ...verifiersByOp({
    "tf.While": (op) => loopFault(op, [...callablesOf(op, "cond").slice(0, 1), ...callablesOf(op, "body")]),
    "tf.WhileRegion": (op) => loopFault(op, loopRegions(op)),
  }),
});

function conditionFault(op: Operation, gives: TypeList, requirement: string, found: string): Finding {
  return {
    op,
    message: `the condition of ${op.name} must ${requirement}, but ${found}`,
    related: [{ ...gives.placeOf(), message: found }],
    help: `make it ${requirement}`,
  };
}

function conditionFunctionFault(op: Operation): Finding | undefined {
  const gives = callablesOf(op, "cond")[0]?.gives;
  if (!gives || gives.types.length === 1) return undefined;
  return conditionFault(op, gives, "return one value", `returns ${showTypes(gives.types)}`);
}

const isScalarBoolean = (type: Type): boolean =>
  type.kind === "tensor" && type.shape?.length === 0 && type.element.kind === "integer" && type.element.width === 1;

function conditionRegionFault(op: Operation): Finding | undefined {
  const gives = loopRegions(op)[0]?.gives;
  if (!gives) return undefined;
  const [flag] = gives.types;
  if (!flag || !(flag.kind === "unknown" || isScalarBoolean(flag))) {
    return conditionFault(op, gives, "yield a tensor<i1> first", `yields ${flag ? showType(flag) : "nothing"}`);
  }
  const [args = [], forwarded = []] = [entryBlock(op)?.args, terminatorOf(op)?.operands.slice(1)];
  const forwardsAll =
    forwarded.length === args.length && forwarded.every((value, at) => !value.owner || value === args[at]);
  if (forwarded.length === 0 || forwardsAll) return undefined;
  return conditionFault(op, gives, "yield its own arguments or nothing after the flag", "yields other values");
}

export const loopCondition = defineRule({
  id: "op/loop-condition",
  severity: "error",
  verifier: true,
  summary: "The condition of a tf loop must give one truth value.",
  why: "TensorFlow's verifier wants one result of any type from the condition of tf.While. That of tf.WhileRegion must yield a tensor<i1>, and after it either nothing or all its arguments unchanged.",
  examples: { failing: loopExample("(tensor<i1>, tensor<i1>)", "f32"), passing: loopExample("tensor<i1>", "f32") },
  ...verifiersByOp({ "tf.While": conditionFunctionFault, "tf.WhileRegion": conditionRegionFault }),
});
