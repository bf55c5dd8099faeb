// Ops that TensorFlow can run but its MLIR dialect does not define. Only the registry says what they take.
import { typeCauseOf } from "../../../analysis/type-origin.ts";
import type { Operation } from "../../../ast/operation.ts";
import { didYouMean } from "../../../diagnostics/suggest.ts";
import { orList } from "../../../diagnostics/wording.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { type BoundValue, boundValues } from "../../../dialects/tf-registry-binding.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { firstFault } from "../../first-fault.ts";
import type { Finding } from "../../rule.ts";
import { describeBound } from "./describe.ts";
import { inEachGroup } from "./in-each-group.ts";

const isRegisteredOnly = (name: string, dialects: Dialects): boolean => !dialects.op(name) && !!registeredOp(name);

const UNVERIFIED = "the verifier does not know this op; TensorFlow refuses the node when it builds the graph";
const WHY = "The tf dialect does not define this op, so the verifier accepts anything for it. TensorFlow's op registry";

function elementFault(op: Operation, bound: BoundValue): Finding | undefined {
  const { fixedType, typeAttribute = "" } = bound.argument;
  const allowed = fixedType ? [fixedType] : registeredOp(op.name)?.attributes.get(typeAttribute)?.allowed;
  if (!allowed || bound.type === undefined || allowed.includes(bound.type)) return undefined;
  const isOperand = "operand" in bound.part;
  const choice = allowed.length === 1 ? allowed[0] : "one of these";
  return {
    op,
    part: bound.part,
    message: `${describeBound(bound)} of ${op.name} has element type ${bound.type}, but must have ${orList(allowed)}`,
    label: `has element type ${bound.type}`,
    notes: [UNVERIFIED],
    help: isOperand ? `convert it to ${choice} with tf.Cast` : `make it ${choice}`,
    cause: isOperand ? typeCauseOf(bound.value) : undefined,
  };
}

const unary =
  (name: string, attributes = "") =>
  (element: string) =>
    exampleOf(name, [`tensor<4x4x${element}>`], `tensor<4x4x${element}>`, attributes);

const ncclReduce = (reduction: string) => unary("tf.NcclReduce", `reduction = "${reduction}"`);

const RANGE = ["tensor<f32>", "tensor<f32>"];

function quantizedPool(element: string, padding: string): string {
  const values = [`tensor<1x4x4x2x${element}>`, ...RANGE];
  return exampleOf(
    "tf.QuantizedMaxPool",
    values,
    values,
    `ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "${padding}"`,
  );
}

const stringLength = (unit: string) =>
  exampleOf("tf.StringLength", ["tensor<!tf_type.string>"], "tensor<i32>", `unit = "${unit}"`);

export const registryElementType = inEachGroup({
  name: "registry-element-type",
  severity: "error",
  verifier: false,
  runtime: true,
  local: true,
  coversOps: true,
  summary: (subject) =>
    `The values of ${subject} that only the registry defines must have element types allowed there.`,
  why: `${WHY} lists the types of each input and output, and a node with another cannot be built.`,
  examples: {
    op: examplePair(unary("tf.MatrixSquareRoot"), "bf16", "f32"),
    "all-reduce": examplePair(ncclReduce("sum"), "bf16", "f32"),
    quant: examplePair((element) => quantizedPool(element, "SAME"), "ui8", "!tf_type.quint8"),
  },
  ops: isRegisteredOnly,
  check(op, { report }) {
    const fault = firstFault(boundValues(op), (bound) => elementFault(op, bound));
    if (fault) report(fault);
  },
});

function attributeFault(op: Operation, attribute: string): Finding | undefined {
  const [written, facts] = [op.attributes.get(attribute), registeredOp(op.name)?.attributes.get(attribute)];
  const allowed = facts?.kind === "string" ? facts.allowed : undefined;
  if (!allowed || written?.kind !== "string" || allowed.includes(written.value)) return undefined;
  const choices = orList(allowed.map((each) => `"${each}"`));
  return {
    op,
    part: { attribute },
    message: `attribute \`${attribute}\` of ${op.name} is "${written.value}", but must be ${choices}`,
    notes: [UNVERIFIED],
    help: `use one of these, in this spelling${didYouMean(written.value, allowed)}`,
  };
}

export const registryAttribute = inEachGroup({
  name: "registry-attribute",
  severity: "error",
  verifier: false,
  runtime: true,
  local: true,
  summary: (subject) =>
    `A string attribute of ${subject} that only the registry defines must have a value allowed there.`,
  why: `${WHY} lists the values of each such attribute, and upper and lower case differ.`,
  examples: {
    op: examplePair(stringLength, "BYTES", "BYTE"),
    "all-reduce": examplePair((reduction) => ncclReduce(reduction)("f32"), "Sum", "sum"),
    quant: examplePair((padding) => quantizedPool("!tf_type.quint8", padding), "same", "SAME"),
  },
  ops: isRegisteredOnly,
  check(op, { report }) {
    const fault = firstFault([...op.attributes.keys()], (attribute) => attributeFault(op, attribute));
    if (fault) report(fault);
  },
});
