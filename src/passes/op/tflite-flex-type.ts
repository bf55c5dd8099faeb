import { isFromFlatbuffer } from "../../analysis/flatbuffer.ts";
import { isRetyped } from "../../analysis/tflite-kernel.ts";
import { usesOf } from "../../analysis/uses.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { definingOp } from "../../ast/navigation.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import { groupBy } from "../../collections/group-by.ts";
import { memoize } from "../../collections/memoize.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { type BoundValue, boundValues } from "../../dialects/tf-registry-binding.ts";
import { firstFinding } from "../checks/combine.ts";
import { finished } from "../checks/kernel/examples.ts";
import { flexOpIn } from "../checks/tfl/ops.ts";
import { examplePair, inFunction } from "../example.ts";
import { defineRule } from "../rule.ts";

/** The tf op that a Flex op runs. */
function tfNameOf(op: Operation): string | undefined {
  const name = op.name === "tfl.custom" ? flexOpIn(asString(op.attributes.get("custom_code"))) : undefined;
  return name && `tf.${name}`;
}

/** TensorFlow's quantized types and handles travel in tensors of other types. */
const isNumeric = (type: string | undefined): type is string => /^(b?f|u?i)\d+$/.test(type ?? "");

/** The operands and results of a Flex op that hold numbers. */
function numericValuesOf(op: Operation): BoundValue[] {
  const { attributes, operands, results } = op;
  return boundValues({ name: tfNameOf(op) ?? "", attributes, operands, results }).filter(({ type }) => isNumeric(type));
}

/** For each type attribute, the first of these operands that has it. A list of types ties no two values together. */
function modelsAmong(values: readonly BoundValue[]): (value: BoundValue) => BoundValue | undefined {
  const byAttribute = groupBy(values, ({ argument: { typeAttribute, countAttribute }, part }) =>
    "operand" in part && typeAttribute !== countAttribute ? typeAttribute : undefined,
  );
  return ({ argument }) => byAttribute.get(argument.typeAttribute ?? "")?.[0];
}

/** The types that TensorFlow gives the values of a Flex op, whatever the file says. */
const realTypesOf = memoize((op: Operation) => {
  const values = numericValuesOf(op);
  const modelOf = modelsAmong(values);
  return new Map(values.map((each) => [each.value, each.argument.fixedType ?? modelOf(each)?.type]));
});

/** Between two Flex ops a tensor stays in TensorFlow, and the type that the file gives it is never read. */
const isCopiedBack = (result: Value): boolean => usesOf(result).some(({ op }) => !tfNameOf(op));

/** Whether it is an operand that really has the type that the file gives it. */
function isTrustedOperand(op: OpView, { value, part, type }: BoundValue): boolean {
  if (!("operand" in part)) return false;
  const source = definingOp(value);
  return source && tfNameOf(source) ? realTypesOf(source).get(value) === type : !isRetyped(op.operand(part.operand));
}

/** A result is copied back as bytes, so only another width is noticed. */
const hasWidthOf = ({ element }: Part, type: string): boolean =>
  Math.max(8, (element && bitWidth(element)) ?? 0) === Math.max(8, Number(/\d+/.exec(type)));

function hasRegistryTypes(op: OpView) {
  const code = op.attribute("custom_code").string;
  if (!flexOpIn(code) || !isFromFlatbuffer(op.node)) return undefined;
  const values = numericValuesOf(op.node);
  const modelOf = modelsAmong(values.filter((each) => isTrustedOperand(op, each)));
  return firstFinding(values, (each) => {
    const { argument, value, part, type } = each;
    const model = modelOf(each);
    const wanted = argument.fixedType ?? model?.type;
    if (!isNumeric(wanted) || wanted === type) return undefined;
    const isOperand = "operand" in part;
    if (isOperand ? !isTrustedOperand(op, each) : !isCopiedBack(value)) return undefined;
    const at = isOperand ? op.operand(part.operand) : op.result(part.result);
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
