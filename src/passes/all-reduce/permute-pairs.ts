import { firstRepeated, showNumbers } from "../../ast/sizes.ts";
import { forOps } from "../checks/combine.ts";
import { constraints } from "../checks/hlo/constraints.ts";
import { atLeast } from "../checks/hlo/dimensions.ts";
import { unmet } from "../checks/requirement.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

const PAIRS = "source_target_pairs";

const arePairs: Check = (op) => {
  const { shape } = op.attribute(PAIRS);
  if (!shape || (shape.length === 2 && shape[1] === 2)) return undefined;
  const help = "write one [source, target] row for each transfer";
  return unmet(op.attribute(PAIRS), "must have the shape [N, 2]", help, `has ${showNumbers(shape)}`);
};

const onceAs =
  (role: "source" | "target"): Check =>
  (op) => {
    const column = role === "source" ? 0 : 1;
    const twice = firstRepeated(op.attribute(PAIRS).numbers?.filter((_, at) => at % 2 === column) ?? []);
    if (twice === undefined) return undefined;
    const help = `let each replica be the ${role} of one pair at most`;
    return unmet(op.attribute(PAIRS), `must not repeat a ${role}`, help, `has replica ${twice} as a ${role} twice`);
  };

const permute = (pairs: string) =>
  exampleOf(
    "stablehlo.collective_permute",
    ["tensor<4xf32>"],
    "tensor<4xf32>",
    `${PAIRS} = dense<${pairs}> : tensor<2x2xi64>`,
  );

export const permutePairs = defineRule({
  id: "all-reduce/permute-pairs",
  severity: "error",
  stage: "verifier",
  summary: "In a collective permute, each replica sends at most once and receives at most once.",
  why: "The op moves one value along each pair. The verifier rejects pairs that would copy a value, or overwrite one.",
  references: ["stablehlo:stablehlo/dialect/TypeInference.cpp"],
  examples: examplePair(permute, "[[0, 1], [2, 1]]", "[[0, 1], [1, 2]]"),
  checks: forOps(
    ["stablehlo.collective_permute", "mhlo.collective_permute"],
    constraints({ C1: arePairs, C4: atLeast(PAIRS, 0), C2: onceAs("source"), C3: onceAs("target") }),
  ),
});
