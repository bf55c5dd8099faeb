import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { usesOf } from "../../analysis/uses.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { type BoundValue, boundValues } from "../../dialects/tf-registry-binding.ts";
import { firstFinding } from "../checks/combine.ts";
import { finished } from "../checks/kernel/examples.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

type Bound = BoundValue<Part>;

const tfNameOf = (op: Operation | undefined) =>
  op?.name === "tfl.custom" ? /^Flex(.+)/.exec(asString(op.attributes.get("custom_code")) ?? "")?.[1] : undefined;

/** TensorFlow's quantized types and handles travel in tensors of other types. */
const isNumeric = (type: string | undefined): type is string => /^(b?f|u?i)\d+$/.test(type ?? "");

function boundOf(op: OpView): Bound[] {
  const { attributes, operands, results } = op;
  const name = `tf.${tfNameOf(op.node)}`;
  return boundValues({ name, attributes, operands, results }).filter(({ type }) => isNumeric(type));
}

/** Between two Flex ops a tensor stays in TensorFlow, and the type that the file gives it is never read. */
const isCopiedBack = ({ value }: Part): boolean => value !== undefined && usesOf(value).some(({ op }) => !tfNameOf(op));

const sharesTypeWith = ({ argument }: Bound, other: Bound): boolean =>
  other.argument.typeAttribute === argument.typeAttribute &&
  (argument.countAttribute === undefined || argument.countAttribute !== argument.typeAttribute) &&
  other.value.place.role === "operand";

/** Whether an operand really has the type that the file gives it. */
function isTrusted({ value: part, type }: Bound): boolean {
  const source = definingOp(part.value);
  if (!source || !tfNameOf(source)) return !isRetyped(part);
  const bound = boundOf(part.op.viewOf(source));
  const made = bound.find((each) => each.value.value === part.value);
  return (
    made !== undefined && (made.argument.fixedType ?? bound.find((each) => sharesTypeWith(made, each))?.type) === type
  );
}

/** A result is copied back as bytes, so only another width is noticed. */
const hasWidthOf = ({ element }: Part, type: string): boolean =>
  Math.max(8, (element && bitWidth(element)) ?? 0) === Math.max(8, Number(/\d+/.exec(type)));

function hasRegistryTypes(op: OpView) {
  const code = op.attribute("custom_code").string;
  if (!code?.startsWith("Flex") || !isFromFlatbuffer(op.node)) return undefined;
  const bound = boundOf(op);
  const trusted = bound.filter((each) => each.value.place.role === "operand" && isTrusted(each));
  return firstFinding(bound, (each) => {
    const { argument, value: at, type } = each;
    const model = argument.fixedType ? undefined : trusted.find((other) => sharesTypeWith(each, other));
    const wanted = argument.fixedType ?? model?.type;
    if (!isNumeric(wanted) || wanted === type) return undefined;
    const isOperand = at.place.role === "operand";
    if (isOperand ? !isTrusted(each) : !isCopiedBack(at)) return undefined;
    const runs = !isOperand && hasWidthOf(at, wanted);
    return {
      at,
      severity: runs ? "warning" : "error",
      message: `\`${argument.name}\` of ${code} is ${type}, but TensorFlow's op has ${wanted} there${model ? `, as in \`${model.argument.name}\`` : ""}`,
      notes: [runs ? "the Flex delegate copies the bytes unconverted" : "the Flex delegate fails when it is invoked"],
      help: `give it the type ${wanted}`,
    };
  });
}

const erfTo = (element: string) =>
  finished(
    inFunction(
      "%x: tensor<4xf32>",
      `%0 = "tfl.custom"(%x) {custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x">} : (tensor<4xf32>) -> tensor<4x${element}>`,
      `%1 = "tfl.cast"(%0) : (tensor<4x${element}>) -> tensor<4xi32>`,
    ),
  );

export const tfliteFlexType = defineRule({
  id: "op/tflite-flex-type",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "The tensors of a Flex op have the types that TensorFlow's registry gives its op.",
  why: "The delegate hands the tensors to TensorFlow's kernel unconverted, and copies the results back as bytes. A tool that rewrites the file, such as a quantizer, must leave their types alone. A result of another type of the same width runs, and is a warning.",
  references: ["litert:tflite/delegates/flex/kernel.cc"],
  examples: examplePair(erfTo, "i8", "f32"),
  checks: { "tfl.custom": hasRegistryTypes },
});
