import { functionType, i1, tensorType, tfType } from "../../ast/make-type.ts";
import { signatureOf, symbolName, typesOf } from "../../ast/navigation.ts";
import { dataTypeOf, showType, withoutRef } from "../../ast/type-queries.ts";
import type { FunctionType, Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { castCompatible } from "../../dialects/tf-compatibility.ts";
import { calleeOf, calleesExist } from "../checks/callees.ts";
import { forOps } from "../checks/combine.ts";
import { branchesFit, loopCarriesTypes } from "../checks/tf/control-flow.ts";
import { PLAIN_CALLS } from "../checks/tf/ops.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** The signature that an op needs of a function. Undefined where the op's own types are not known. */
type Expectation = (op: OpView) => FunctionType | undefined;

const withoutRefs = (type: Type): Type =>
  type.kind === "tensor" && type.element.kind === "tf-ref" ? tensorType(type.shape, withoutRef(type.element)) : type;

const called =
  (leading = 0, trailing = 0): Expectation =>
  ({ operands, results }) =>
    functionType(typesOf(operands.slice(leading, operands.length - trailing)), typesOf(results));

function scalarsOf(values: readonly Part[]): Type[] | undefined {
  const elements = values.map(dataTypeOf);
  return elements.every((element) => element !== undefined)
    ? elements.map((element) => tensorType([], element))
    : undefined;
}

/** Takes the accumulators, then the next elements. */
function reducerOf(values: readonly Part[]): FunctionType | undefined {
  const scalars = scalarsOf(values);
  return scalars && functionType([...scalars, ...scalars], scalars);
}

/** Takes the two elements of each value in turn. */
function comparatorOf(values: readonly Part[]): FunctionType | undefined {
  const pairs = scalarsOf(values)?.flatMap((scalar) => [scalar, scalar]);
  return pairs && functionType(pairs, [tensorType([], i1)]);
}

const reducesFirst: Expectation = ({ operands }) => reducerOf(operands.slice(0, 1));
const reducesEach: Expectation = ({ operands }) => reducerOf(operands.slice(0, operands.length / 2));
const comparesFirst: Expectation = ({ operands }) => comparatorOf(operands.slice(0, 1));

/** What remains of a type when shapes are set aside, also those of a handle's subtypes. */
function withoutShapes(type: Type): Type {
  if (type.kind === "tensor") return tensorType(undefined, withoutShapes(type.element));
  return type.kind === "tf" ? tfType(type.name, type.subtypes.map(withoutShapes)) : withoutRef(type);
}

/** The first way in which a signature differs from the one expected, with each type seen through `view`. */
function difference(expected: FunctionType, found: FunctionType, view: (type: Type) => Type): string | undefined {
  const compare = (noun: string, wanted: readonly Type[], types: readonly Type[]) => {
    if (wanted.length !== types.length) return `has ${counted(types.length, noun)}, not ${wanted.length}`;
    for (const [at, type] of types.entries()) {
      const other = wanted[at] ?? type;
      if (type === other || castCompatible(view(other), view(type))) continue;
      return `has ${showType(type)} as ${noun} #${at}, not ${showType(other)}`;
    }
    return undefined;
  };
  return compare("argument", expected.inputs, found.inputs) ?? compare("result", expected.results, found.results);
}

/** What becomes of a callee whose element types are right, and whose shapes are not. */
type WrongShapes = "fail" | "run" | "are-expected";

const FAILS =
  "no value is converted on the way in or out; the verifier lets this through, and it fails when compiled or run";
const RUNS = "the call still runs, but inlining it fails, and any pass that trusts the callee's shapes is misled";

const calls =
  (attribute: string, expectation: Expectation, wrongShapes: WrongShapes = "fail"): Check =>
  (op) => {
    const func = calleeOf(op, attribute);
    const found = func && signatureOf(func);
    const expected = found && expectation(op);
    if (!func || !found || !expected) return undefined;
    const typeProblem = difference(expected, found, withoutShapes);
    const problem =
      typeProblem ?? (wrongShapes === "are-expected" ? undefined : difference(expected, found, withoutRefs));
    if (!problem) return undefined;
    const [name, runs] = [`@${symbolName(func)}`, !typeProblem && wrongShapes === "run"];
    return {
      at: op.attribute(attribute),
      severity: runs ? "warning" : undefined,
      message: `${name}, the \`${attribute}\` function of ${op.name}, ${problem}`,
      label: `must be ${showType(expected)}`,
      related: [{ at: func, message: `is ${showType(found)}` }],
      notes: [runs ? RUNS : FAILS],
      help: `give ${name} the signature ${showType(expected)}, or change the op's values to fit it`,
    };
  };

const plainCall = (attribute: string, expectation = called()) => calls(attribute, expectation, "run");

const reducing = (element: string) => `func.func private @add(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func @main(%x: tensor<4x${element}>, %zero: tensor<${element}>) {
  %0 = "tf.XlaReduce"(%x, %zero) {dimensions_to_reduce = [0], reducer = @add} : (tensor<4x${element}>, tensor<${element}>) -> tensor<${element}>
  return
}`;

export const calleeSignature = defineRule({
  id: "op/callee-signature",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A function that a tf op calls must have the signature that the op's types imply.",
  why: "The verifier at most counts the arguments. A call hands over its operands as they are, and an XLA reducer or comparator works on scalars of just the operands' element types: unlike a StableHLO region, it gets no promotion. A plain call that differs only in shapes still runs, and gets a warning.",
  references: [
    "tensorflow:tensorflow/core/kernels/partitioned_function_ops.cc",
    "tensorflow:tensorflow/compiler/tf2xla/kernels/xla_reduce_op.cc",
  ],
  examples: examplePair(reducing, "bf16", "f32"),
  // A missing callee is reported here only for the ops whose verifier does not look it up. See op/undefined-callee.
  checks: {
    ...forOps(PLAIN_CALLS, plainCall("f")),
    // Each batch is as large as the requests that arrive in time.
    "tf.BatchFunction": calls("f", called(), "are-expected"),
    "tf.RemoteCall": [calleesExist("f"), plainCall("f", called(1))],
    "tf.TPUPartitionedCall": plainCall("f", called(0, 1)),
    "tf.XlaReduce": [calleesExist("reducer"), calls("reducer", reducesFirst)],
    "tf.XlaReduceWindow": calls("computation", reducesFirst),
    "tf.XlaScatter": [calleesExist("update_computation"), calls("update_computation", reducesFirst)],
    "tf.XlaSelectAndScatter": [calls("select", comparesFirst), calls("scatter", reducesFirst)],
    "tf.XlaVariadicReduce": [calleesExist("reducer"), calls("reducer", reducesEach)],
    "tf.XlaVariadicReduceV2": calls("reducer", reducesEach),
    "tf.XlaVariadicSort": calls("comparator", ({ operands }) => comparatorOf(operands.slice(0, -1))),
    "tf_device.cluster_func": plainCall("func"),
    "tf_device.launch_func": [calleesExist("func"), plainCall("func")],
    // The verifier checks these only once the importer has turned them into tf.Case, tf.If and tf.While.
    "tf.StatelessCase": [calleesExist("branches"), (op) => branchesFit(op, "branches")],
    ...forOps(
      ["tf.StatelessIf", "tf.XlaIf"],
      [calleesExist("then_branch", "else_branch"), (op) => branchesFit(op, "then_branch", "else_branch")],
    ),
    ...forOps(["tf.StatelessWhile", "tf.XlaWhile"], [calleesExist("cond", "body"), (op) => loopCarriesTypes(op)]),
  },
});
