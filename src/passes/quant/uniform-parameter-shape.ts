import { hasLength } from "../checks/numbers.ts";
import { uniformQuantizeAlong } from "../checks/quant/examples.ts";
import { onUniformTensors } from "../checks/quant/uniform-ops.ts";
import { hasRank } from "../checks/rank.ts";
import { unmet } from "../checks/requirement.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const uniformParameterShape = defineRule({
  id: "quant/uniform-parameter-shape",
  severity: "error",
  stage: "verifier",
  summary: "The scales and zero points of a tf.Uniform* op are scalars for axis -1, and else two lists of one length.",
  why: "Axis -1 means one scale for the whole tensor, not the last axis. TensorFlow's verifier rejects parameters of any other rank or length.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_ops_n_z.cc"],
  examples: examplePair(uniformQuantizeAlong, "-1", "1"),
  checks: onUniformTensors(({ axis, scales, zeroPoints }) => {
    const along = axis.integerOr(-1);
    if (along === undefined) return undefined;
    const rank = along === -1 ? 0 : 1;
    const list = [scales, zeroPoints].find((each) => hasRank(each, rank));
    if (list) {
      const help =
        rank === 0
          ? `pass a scalar, or set ${axis.name} to the axis of the channels`
          : `pass one value for each slice, or set ${axis.name} to -1`;
      return unmet(list, `must have rank ${rank} where ${axis.name} is ${along}`, help, `has rank ${list.rank}`);
    }
    return zeroPoints.count === undefined
      ? undefined
      : hasLength(zeroPoints, scales.count, `as many as ${scales.name}`, zeroPoints.count);
  }),
});
