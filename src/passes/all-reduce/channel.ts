import { allReduceExample } from "../checks/collectives/examples.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { fieldOf } from "../checks/hlo/inputs.ts";
import { examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const channelFrom =
  (least: number): Check =>
  (op) => {
    const [globalIds, channel] = [op.attribute("use_global_device_ids"), op.attribute("channel_handle")];
    const id = channel.exists ? Number(fieldOf(channel, "handle")) : 0;
    if (!globalIds.exists || Number.isNaN(id) || id >= least) return undefined;
    return {
      at: globalIds,
      message: `${op.name} has use_global_device_ids, but its channel id is ${id} and not a positive one`,
      help: "give it a channel_handle with a handle of 1 or more, or drop use_global_device_ids",
    };
  };

const onChannel = (handle: string) =>
  allReduceExample({
    more: `, use_global_device_ids,\n      channel_handle = #stablehlo.channel_handle<handle = ${handle}, type = 1>`,
  });

export const allReduceChannel = defineRule({
  id: "all-reduce/channel",
  severity: "error",
  stage: "verifier",
  summary: "A StableHLO collective over global device ids needs a channel.",
  why: "Only a collective with a positive channel id reaches across partitions, so the verifier refuses global ids without one.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(onChannel, "0", "1"),
  checks: {
    ...forOps(["stablehlo.all_gather", "mhlo.all_gather"], constraints({ C5: channelFrom(0) })),
    ...forOps(["stablehlo.all_reduce", "mhlo.all_reduce"], constraints({ C4: channelFrom(1) })),
    "stablehlo.collective_reduce": constraints({ unnumbered: channelFrom(1) }),
    ...forOps(["stablehlo.reduce_scatter", "mhlo.reduce_scatter"], constraints({ C6: channelFrom(1) })),
  },
});
