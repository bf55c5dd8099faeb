import { isLoop } from "../../analysis/copies.ts";
import { forEvents, whereItVaries } from "../checks/collectives/variance.ts";
import { manualExample, psum } from "../checks/sdy/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const skippingOn = (tested: string) =>
  manualExample(
    '{"data"}',
    "tensor<2xf32>",
    ...psum("%total", "%part"),
    `%finite = stablehlo.is_finite ${tested} : (tensor<1xf32>) -> tensor<1xi1>`,
    "%go = stablehlo.reshape %finite : (tensor<1xi1>) -> tensor<i1>",
    '%out = "stablehlo.if"(%go) ({',
    ...psum("%step", "%part").map((line) => `  ${line}`),
    "  stablehlo.return %step : tensor<1xf32>",
    "}, {",
    "  stablehlo.return %part : tensor<1xf32>",
    "}) : (tensor<i1>) -> tensor<1xf32>",
  );

export const divergentCollective = defineRule({
  id: "all-reduce/divergent-collective",
  severity: "warning",
  stage: "runtime",
  summary: "A collective should not be in a branch or a loop whose condition differs within its group.",
  why: "A collective returns only when every member of its group has reached it. If one device takes another branch, or leaves the loop earlier, the others hang.",
  references: ["xla:xla/service/rendezvous.cc"],
  examples: examplePair(skippingOn, "%part", "%total"),
  checks: forEvents("divergence", ({ op, control, factors, origin }, { devices }) => {
    const [where, some] = isLoop(control) ? ["loop", "leave the loop earlier"] : ["branch", "take another branch"];
    return {
      at: op,
      message: `${op.name} is in a ${where} whose condition varies ${devices.describe(factors)}, within its group, so it can hang`,
      label: "not every member may get here",
      related: [{ at: control, message: `some devices may ${some}` }, ...whereItVaries(origin)],
      help: `make the devices agree first, with pmin or pmax of the condition, or move the collective out of the ${where}`,
    };
  }),
});
