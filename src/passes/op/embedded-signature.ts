import { compatibleShapes, elementOf, sameType, shapeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { HOST_COMPUTE, XLA_CALL_MODULE } from "../../dialects/embedding-ops.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { entryExists, entryLists } from "../checks/tf/embedded.ts";
import { callingModule, IDENTITY_MODULE } from "../checks/tf/examples.ts";
import { listMismatch, operandList, resultList, type TypeList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const NUMBERS = ["integer", "float", "complex"];

/** TensorFlow's own types, such as `qint8`, reach XLA as plain numbers, so only those are compared. */
function sameElements(a: Type, b: Type): boolean {
  const [one, other] = [elementOf(a), elementOf(b)];
  return !NUMBERS.includes(one.kind) || !NUMBERS.includes(other.kind) || sameType(one, other);
}

const sameTensors = (a: Type, b: Type): boolean => sameElements(a, b) && compatibleShapes(shapeOf(a), shapeOf(b));

/** The runtime supplies tokens itself, and with several platforms also a first argument that says which it is on. */
const passed = (list: TypeList | undefined, leading = 0): TypeList | undefined =>
  list && { ...list, types: list.types.slice(leading).filter(({ text }) => !/^!\w+\.token$/.test(text)) };

/** Undefined where it is not known, as in early versions, which also passed the sizes of dimensions. */
function leadingArguments(op: OpView): number | undefined {
  const [platforms, sizes] = ["platforms", "dim_args_spec"].map((name) =>
    op.attribute(name).exists ? op.attribute(name).items?.length : 0,
  );
  return platforms === undefined || sizes !== 0 ? undefined : Number(platforms > 1);
}

const moduleFits: Check = (op, context) => {
  const { takes, gives } = entryLists(op, context);
  if ([takes, gives].some((list) => list?.types.some(({ kind }) => kind === "unknown"))) return undefined;
  const leading = leadingArguments(op);
  return (
    listMismatch(op, operandList(op), leading === undefined ? undefined : passed(takes, leading), sameTensors) ??
    // A result has the shape that the module gives it, whatever the op says.
    listMismatch(op, resultList(op), passed(gives), sameElements)
  );
};

const hostFunctionFits: Check = (op, context) => {
  const { takes, gives } = entryLists(op, context);
  return (
    listMismatch(op, operandList(op), takes, sameElements) ?? listMismatch(op, resultList(op), gives, sameElements)
  );
};

export const embeddedSignature = defineRule({
  id: "op/embedded-signature",
  severity: "error",
  stage: "runtime",
  summary: "The types of an op that calls an embedded module must fit that module's function.",
  why: "No verifier compares them, and nothing is converted. `tf.XlaCallModule` fails when it is compiled if its module has no @main, or an operand has another element type or shape. With another number of results it fails or aborts. A result of another element type fails in the next op, or its bytes are silently read as that type.",
  references: [
    "tensorflow:tensorflow/compiler/tf2xla/kernels/xla_call_module_loader.cc",
    "tensorflow:tensorflow/compiler/tf2xla/kernels/xla_call_module_op.cc",
  ],
  examples: examplePair((element) => callingModule(IDENTITY_MODULE, element), "bf16", "f32"),
  checks: { [XLA_CALL_MODULE]: [entryExists, moduleFits], [HOST_COMPUTE]: hostFunctionFits },
});
