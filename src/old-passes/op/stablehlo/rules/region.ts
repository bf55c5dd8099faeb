import { shapedType } from "../../../../ast/make-type.ts";
import { entryBlock } from "../../../../ast/navigation.ts";
import { futureValue } from "../../../../ast/stablehlo-future.ts";
import { isShaped } from "../../../../ast/type-queries.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { compatible, identical, resultType, sameButForPrecision, typesMatch } from "../checks/element-types.ts";
import {
  argumentsOf,
  hasCount,
  type Reduction,
  reducer,
  resultPer,
  resultsFromRegion,
  returnedBy,
  returnsScalar,
  takesScalars,
} from "../checks/regions.ts";
import { without } from "../checks/shapes.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, defineHloRule } from "../hlo-rule.ts";

const operandsOf = (op: HloOp, ...slots: string[]) => ({ noun: "operand", items: op.items(...slots) });

function reduceLanes(op: HloOp): Reduction[] {
  const sliceSizes = without(op.item("inputs").shape, op.numbers("dimensions"));
  return [{ inputs: op.items("inputs"), seeds: op.items("init_values"), sliceSizes }];
}

const windowLanes = (op: HloOp): Reduction[] => [
  { inputs: op.items("inputs"), seeds: op.items("init_values"), sliceSizes: op.numbers("window_dimensions") },
];

const takesNothing: Check = (op) => firstFault(op.bodies(), (body) => hasCount(op, argumentsOf(body), 0));

const branchesAgree: Check = (op) =>
  firstFault(op.bodies(), (body) => typesMatch(op, returnedBy(body), returnedBy(op.body())));

const resultsLikeBranches: Check = (op) => {
  // The result is as unspecific as any branch: where one has a dynamic size, any size will do.
  const faults = op
    .bodies()
    .map((body) => typesMatch(op, { noun: "result", items: op.items("results") }, returnedBy(body)));
  return faults.includes(undefined) ? undefined : faults[0];
};

const hasBranch: Check = (op) =>
  op.op.regions.length > 0 ? undefined : { message: `${op.name} has no branch`, help: "give it at least one region" };

const ASYNC_OPS =
  /\.(?:all_(?:gather|reduce|to_all)|collective_(?:broadcast|permute|reduce)|(?:dynamic_(?:update_)?)?slice|reduce_scatter)$/;

const wrapsOneTransfer: Check = (op) => {
  const [inner, ...others] = known(entryBlock(op.op)).ops;
  if (inner && others.length === 1 && ASYNC_OPS.test(inner.name)) return undefined;
  return {
    message: `the region of ${op.name} must hold one collective or slice op, and its return`,
    help: "move the other work out of the region",
  };
};

/** The body sees one slice of each input, along the scanned dimension, and then the carried values. */
const scanArguments: Check = (op) => {
  const { length } = op.items("inputs");
  const items = op.items("inputs", "inits");
  const body = op.body();
  return (
    hasCount(op, argumentsOf(body), items.length) ??
    firstFault(items, (item, at) =>
      typesMatch(
        op,
        { noun: "argument", items: [known(body.args[at])] },
        { noun: "operand", items: [item] },
        (type, arg) => {
          if (at >= length || !isShaped(type)) return compatible(type, arg);
          return compatible(shapedType(type.kind, type.shape?.toSpliced(op.number("dimension"), 1), type.element), arg);
        },
      ),
    )
  );
};

export const region = defineHloRule({
  id: "op/stablehlo-region",
  summary: "The regions of a StableHLO op must take and return the types that the op passes and yields.",
  why:
    "A reducer, comparator, branch or loop body is a function whose signature follows from the op's operands and " +
    "settles its results. Only a reducer may widen its inputs. The verifier rejects any other signature.",
  examples: examplePair(
    (sum) =>
      inFunction(
        "%x: tensor<8xi32>, %zero: tensor<i32>",
        '%0 = "stablehlo.reduce"(%x, %zero) ({',
        `^bb0(%a: tensor<${sum}>, %b: tensor<${sum}>):`,
        `  %1 = "stablehlo.add"(%a, %b) : (tensor<${sum}>, tensor<${sum}>) -> tensor<${sum}>`,
        `  "stablehlo.return"(%1) : (tensor<${sum}>) -> ()`,
        `}) {dimensions = array<i64: 0>} : (tensor<8xi32>, tensor<i32>) -> tensor<${sum}>`,
      ),
    "i16",
    "i64",
  ),
  constraints: () => ({
    async_start: {
      C1: wrapsOneTransfer,
      C3: (op) => typesMatch(op, argumentsOf(op.body()), operandsOf(op, "operands"), identical),
      C4: [
        (op) => hasCount(op, returnedBy(op.body()), 1),
        resultType(
          "what its region returns",
          (op) => known(op.body().returned[0]).type,
          (value, future) => compatible(value, known(futureValue(future))),
        ),
      ],
    },
    case: { C1: hasBranch, C2: takesNothing, C3: branchesAgree, C4: resultsLikeBranches },
    if: { C1: takesNothing, C2: branchesAgree, C3: resultsLikeBranches },
    map: { C4: [takesScalars(0, (op) => op.items("inputs")), returnsScalar(0, "any"), resultsFromRegion()] },
    reduce: { C3: resultPer("inputs"), C6: reducer(reduceLanes), C8: resultsFromRegion() },
    reduce_window: { C1: resultPer("inputs"), C13: reducer(windowLanes), C16: resultsFromRegion() },
    scatter: {
      C24: resultPer("inputs"),
      C23: reducer((op) => [{ inputs: op.items("inputs"), seeds: op.items("updates") }]),
      C25: resultsFromRegion(),
    },
    select_and_scatter: {
      C9: [takesScalars(0, (op) => op.items("operand", "operand"), sameButForPrecision), returnsScalar(0, "i1")],
      C10: reducer((op) => [{ inputs: op.items("source"), seeds: op.items("init_value"), sliceSizes: [] }], 1),
      C12: resultsFromRegion(1),
    },
    sort: {
      C5: [takesScalars(0, (op) => op.items("inputs").flatMap((input) => [input, input])), returnsScalar(0, "i1")],
    },
    while: {
      C1: [(op) => typesMatch(op, argumentsOf(op.body(0)), operandsOf(op, "operand")), returnsScalar(0, "i1")],
      C2: [
        (op) => typesMatch(op, argumentsOf(op.body(1)), operandsOf(op, "operand")),
        (op) => typesMatch(op, returnedBy(op.body(1)), operandsOf(op, "operand")),
      ],
    },
    "chlo.scan": { unnumbered: scanArguments },
  }),
});
