import { shapedType } from "../../ast/make-type.ts";
import { entryBlock } from "../../ast/navigation.ts";
import { futureValue } from "../../ast/stablehlo-future.ts";
import { isShaped, showType } from "../../ast/type-queries.ts";
import type { Shape } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding, forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { compatible, sameButForPrecision } from "../checks/hlo/element-types.ts";
import { numberOf, numbersOf } from "../checks/hlo/inputs.ts";
import { reducer } from "../checks/hlo/reducer.ts";
import {
  type Body,
  bodyOf,
  inBody,
  mustBe,
  resultsFromRegion,
  returnsScalar,
  takesScalars,
} from "../checks/hlo/regions.ts";
import { without } from "../checks/hlo/shapes.ts";
import { hasCount, operandsIn, resultPer, resultType } from "../checks/hlo/type-lists.ts";
import { identical, listMismatch, resultList } from "../checks/type-lists.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const reducesInputs = (sliceSizesOf: (op: OpView) => Shape | undefined) =>
  reducer((op) => {
    const sliceSizes = sliceSizesOf(op);
    return sliceSizes && [{ inputs: op.values("inputs"), seeds: op.values("init_values"), sliceSizes }];
  });

const keptSizes = (op: OpView) => without(op.operand("inputs").shape, numbersOf(op, "dimensions"));

const twiceEach = (slot: string) => (op: OpView) => op.values(slot).flatMap((part) => [part, part]);

const takesOperands = (index: number, slot: string, agree = compatible) =>
  inBody(index, ({ takes }, op) => listMismatch(op, takes, operandsIn(op, slot), agree));

/** None unless every branch is known. */
function branchesOf(op: OpView): Body[] {
  const bodies = Array.from({ length: op.regionCount }, (_, index) => bodyOf(op, index));
  return bodies.every((body) => body !== undefined) ? bodies : [];
}

const hasBranch: Check = (op) =>
  op.regionCount > 0 ? undefined : { message: `${op.name} has no branch`, help: "give it at least one region" };

const takesNothing: Check = (op) => firstFinding(op.once(branchesOf), ({ takes }) => hasCount(op, takes, 0));

const branchesAgree = inBody(0, (first, op) =>
  firstFinding(op.once(branchesOf), ({ gives }) => listMismatch(op, gives, first.gives, compatible)),
);

/** It is enough that the results fit one branch: where a branch has a dynamic size, any size will do. */
const resultsLikeBranches: Check = (op) => {
  const findings = op.once(branchesOf).map(({ gives }) => listMismatch(op, resultList(op), gives, compatible));
  return findings.includes(undefined) ? undefined : findings[0];
};

const ASYNC_OPS =
  /\.(?:all_(?:gather|reduce|to_all)|collective_(?:broadcast|permute|reduce)|(?:dynamic_(?:update_)?)?slice|reduce_scatter)$/;

const wrapsOneTransfer: Check = (op) => {
  const ops = entryBlock(op.node)?.ops;
  if (!ops || (ops.length === 2 && ASYNC_OPS.test(ops[0]?.name ?? ""))) return undefined;
  return {
    message: `the region of ${op.name} must hold one collective or slice op, and its return`,
    help: "move the other work out of the region",
  };
};

const futureHoldsReturned = resultType(
  "what its region returns",
  (op) => bodyOf(op)?.returned[0]?.type,
  (returned, future) => compatible(returned, futureValue(future) ?? returned),
);

/** The body takes one slice of each input, along the scanned dimension, and then the carried values. */
const scanArguments = inBody(0, ({ args, takes }, op) => {
  const [inputCount, axis] = [op.values("inputs").length, numberOf(op, "dimension")];
  return (
    hasCount(op, takes, op.operands.length) ??
    firstFinding(args, (arg, at) => {
      const { type } = op.operand(at);
      if (axis === undefined) return undefined;
      const isSliced = at < inputCount && isShaped(type);
      const wanted = isSliced ? shapedType(type.kind, type.shape?.toSpliced(axis, 1), type.element) : type;
      return compatible(wanted, arg.type) ? undefined : mustBe(arg, showType(wanted));
    })
  );
});

const sumIn = (sum: string) =>
  inFunction(
    "%x: tensor<8xi32>, %zero: tensor<i32>",
    '%0 = "stablehlo.reduce"(%x, %zero) ({',
    `^bb0(%a: tensor<${sum}>, %b: tensor<${sum}>):`,
    `  %1 = "stablehlo.add"(%a, %b) : (tensor<${sum}>, tensor<${sum}>) -> tensor<${sum}>`,
    `  "stablehlo.return"(%1) : (tensor<${sum}>) -> ()`,
    `}) {dimensions = array<i64: 0>} : (tensor<8xi32>, tensor<i32>) -> tensor<${sum}>`,
  );

export const stablehloRegion = defineRule({
  id: "op/stablehlo-region",
  severity: "error",
  stage: "verifier",
  summary: "The regions of a StableHLO op must take and return the types that the op passes and yields.",
  why: "A reducer, comparator, branch or loop body is a function whose signature follows from the op's operands and settles its results. Only a reducer may widen its inputs. The verifier rejects any other signature.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp", "stablehlo:stablehlo/dialect/ChloOps.cpp"],
  examples: examplePair(sumIn, "i16", "i64"),
  checks: {
    "stablehlo.async_start": constraints({
      C1: wrapsOneTransfer,
      C3: takesOperands(0, "operands", identical),
      C4: [inBody(0, ({ gives }, op) => hasCount(op, gives, 1)), futureHoldsReturned],
    }),
    ...forOps(
      ["stablehlo.case", "mhlo.case"],
      constraints({ C1: hasBranch, C2: takesNothing, C3: branchesAgree, C4: resultsLikeBranches }),
    ),
    ...forOps(
      ["stablehlo.if", "mhlo.if"],
      constraints({ C1: takesNothing, C2: branchesAgree, C3: resultsLikeBranches }),
    ),
    ...forOps(
      ["stablehlo.map", "mhlo.map"],
      constraints({ C4: [takesScalars((op) => op.operands), returnsScalar(), resultsFromRegion()] }),
    ),
    ...forOps(
      ["stablehlo.reduce", "mhlo.reduce"],
      constraints({ C3: resultPer("inputs"), C6: reducesInputs(keptSizes), C8: resultsFromRegion() }),
    ),
    ...forOps(
      ["stablehlo.reduce_window", "mhlo.reduce_window"],
      constraints({
        C1: resultPer("inputs"),
        C13: reducesInputs((op) => numbersOf(op, "window_dimensions")),
        C16: resultsFromRegion(),
      }),
    ),
    ...forOps(
      ["stablehlo.scatter", "mhlo.scatter"],
      constraints({
        C24: resultPer("inputs"),
        C23: reducer((op) => [{ inputs: op.values("inputs"), seeds: op.values("updates") }]),
        C25: resultsFromRegion(),
      }),
    ),
    ...forOps(
      ["stablehlo.select_and_scatter", "mhlo.select_and_scatter"],
      constraints({
        C9: [takesScalars(twiceEach("operand"), sameButForPrecision), returnsScalar("i1")],
        C10: reducer((op) => [{ inputs: op.values("source"), seeds: op.values("init_value"), sliceSizes: [] }], 1),
        C12: resultsFromRegion(1),
      }),
    ),
    ...forOps(
      ["stablehlo.sort", "mhlo.sort"],
      constraints({ C5: [takesScalars(twiceEach("inputs")), returnsScalar("i1")] }),
    ),
    ...forOps(
      ["stablehlo.while", "mhlo.while"],
      constraints({
        C1: [takesOperands(0, "operand"), returnsScalar("i1")],
        C2: [
          takesOperands(1, "operand"),
          inBody(1, ({ gives }, op) => listMismatch(op, gives, operandsIn(op, "operand"), compatible)),
        ],
      }),
    ),
    "chlo.scan": constraints({ unnumbered: scanArguments }),
  },
});
