import { constantOf } from "../../analysis/constants.ts";
import { copiedTo } from "../../analysis/copies.ts";
import { loopTaking } from "../../analysis/pruned-for-tflite.ts";
import { hasDynamicSizeBeforeLowering } from "../../analysis/run-time-values.ts";
import { escapesListLowering } from "../../analysis/target-verdict.ts";
import { type Use, usesOf } from "../../analysis/uses.ts";
import type { Value } from "../../ast/operation.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { listElementType } from "../../targets/choices.ts";
import { TFLITE_TARGETS } from "../../targets/target-name.ts";
import { forOps } from "../checks/combine.ts";
import { KEEP_LISTS, REBUILD_IN_F32 } from "../checks/target/conversion.ts";
import { exampleOf, examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const LOWERED_ELEMENT = /^(f16|f32|f64|u?i(1|8|16|32|64))$/;

function elementType(op: OpView): Finding | undefined {
  const type = listElementType(op.result().type);
  if (type === undefined || LOWERED_ELEMENT.test(type)) return undefined;
  return {
    at: op.result(),
    message: `on TFLite, the list of ${op.name} must hold booleans, integers, f16, f32 or f64, but holds ${type}`,
    help:
      type === "bf16" ? REBUILD_IN_F32 : "keep numbers or indices in the list, and make these values after the loop",
  };
}

function staticElementShape(op: OpView): Finding | undefined {
  const at = op.operand("element_shape");
  const sizes = at.rank === 1 && at.count !== 0 ? constantOf(at.value)?.values : undefined;
  if (!sizes?.includes(-1)) return undefined;
  const which = sizes[0] === -1 ? "its first dimension, usually the batch," : "a dimension";
  return {
    at,
    message: `on TFLite, the elements of ${op.name} must have a static shape, but ${which} is dynamic`,
    help: "fix the batch size, as in keras.Input(shape, batch_size=1), and any other size of the elements; or give a recurrent layer unroll=True",
  };
}

/** The ops that first take a list, behind copies and inside the loops that it enters. */
function firstUses(list: Value): Use[] {
  const copies = new Set([list]);
  const uses: Use[] = [];
  for (const copy of copies) {
    for (const use of usesOf(copy)) {
      const onward = copiedTo(use);
      for (const each of onward) copies.add(each);
      if (onward.length === 0) uses.push(use);
    }
  }
  return uses;
}

/** Without an element shape, the converter takes that of an item. Inside a loop, it needs a static one. */
function inferredElementShape(op: OpView): Finding | undefined {
  const [at, list] = [op.operand("element_shape"), op.result().value];
  if (at.rank !== 0 || !list || !loopTaking(list)) return undefined;
  const writes = firstUses(list).flatMap((use) => (use.op.name === "tf.TensorListSetItem" ? use.op : []));
  const isDynamic = writes.every((write) => hasDynamicSizeBeforeLowering(write.operands[2], write));
  const [first] = writes;
  if (!first || !isDynamic || writes.some((write) => write.parent === op.node.parent)) return undefined;
  return {
    at,
    message: `on TFLite, the elements of ${op.name} must have a static shape, but a loop writes items of a dynamic one`,
    related: [{ at: first, message: "an item is written here" }],
    help: "pad each item to a fixed size, and end with tf.reshape to that shape; or fix the sizes of the model's inputs",
  };
}

function fixedLength(op: OpView): Finding | undefined {
  const at = op.attribute("resize_if_index_out_of_bounds");
  if (at.flag !== true) return undefined;
  return {
    at,
    message: `on TFLite, a list must have a fixed length, but ${op.name} may make it grow`,
    help: "give the tf.TensorArray its greatest size instead of dynamic_size=True, and slice the stacked result",
  };
}

const whenConverted =
  (check: (op: OpView) => Finding | undefined): Check =>
  (op, context) => {
    const found = check(op);
    if (found && escapesListLowering(op.node)) {
      context.uncheckedOn("tflite", op);
      return undefined;
    }
    return found && { ...found, notes: [`as it is, it ${KEEP_LISTS}`] };
  };

const reserve = (shape: string) =>
  exampleOf(
    "tf.TensorListReserve",
    [`dense<${shape}> : tensor<2xi32>`, "tensor<i32>"],
    "tensor<!tf_type.variant<tensor<?x16xf32>>>",
  );

export const tfliteTensorList = defineRule({
  id: "target/tflite-tensor-list",
  severity: "error",
  stage: "target",
  targets: TFLITE_TARGETS,
  summary: "On tflite, a tensor list must have a fixed length, and elements of a static shape and a plain type.",
  why: "Recurrent layers, tf.map_fn and tf.TensorArray keep their steps in lists, which the converter turns into one tensor each. A Keras LSTM with the default batch size of None therefore does not convert. Turn this rule off if the lists may stay Flex ops.",
  references: ["litert:tflite/converter/transforms/lower_static_tensor_list.cc"],
  examples: examplePair(reserve, "[-1, 16]", "[1, 16]"),
  checks: {
    ...forOps(
      ["tf.TensorListReserve", "tf.EmptyTensorList"],
      [elementType, staticElementShape, inferredElementShape].map(whenConverted),
    ),
    "tf.TensorListSetItem": whenConverted(fixedLength),
  },
});
