import { balanceOf, whenSuspect } from "../../analysis/int8/layer-measures.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { oncePerCause } from "../checks/cause.ts";
import { denseLayer } from "../checks/quant/examples.ts";
import { LIMITS, quantizedOps } from "../checks/quant/harm.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const unbalancedWeights = defineRule({
  id: "quant/unbalanced-weights",
  severity: "warning",
  stage: "advice",
  finishedOnly: true,
  summary: "Weights with one scale for all their channels leave most channels something.",
  why: "Folding a batch normalization can make one channel a thousand times the others. It then sets the only scale, and the other channels round to zero. Models whose median channel was all zeros lost 65 to 76 points of accuracy, and in healthy ones it held a weight of 11 steps or more. A layer that keeps three or more channels of full size, and at least one in twenty, is taken for pruned on purpose, and passes.",
  options: {
    fewestSteps: {
      default: LIMITS.balance,
      description: "Reported where the largest weight of the median channel is fewer steps than this.",
    },
  },
  examples: examplePair(
    (weights) => denseLayer({ weights }),
    "[[127, -90], [0, 0], [0, 0]]",
    "[[127, -90], [40, 3], [-7, 88]]",
  ),
  checkModule: (module, { options, viewOf }) =>
    oncePerCause(quantizedOps(module), (op) => {
      const balance = whenSuspect(balanceOf, (value) => value < options.fewestSteps, op, module);
      // Weights that are all zero were never trained, or were stripped to share the model.
      if (!balance || balance.empty === balance.channels) return undefined;
      if (balance.value === 0 && balance.isPruned) return undefined;
      const { weights, step, channels, empty, value } = balance;
      const at = op.operands.indexOf(weights);
      return {
        key: "one scale",
        at: at < 0 ? op : viewOf(op).operand(at),
        message: `weights of ${op.name} have one scale for all channels, and the largest weight of the median channel is stored as ${value}`,
        label: `scale ${showReal(step, 3)}`,
        notes: [
          `a weight below ${showReal(step / 2, 3)} rounds to 0, and ${empty} of the ${channels} channels that were read hold nothing else`,
        ],
        help: "give each channel its own scale: convert to int8 with a current converter, and leave converter._experimental_disable_per_channel off",
      };
    }),
});
