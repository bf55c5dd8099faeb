import { expect, test } from "vitest";
import { defaultSettings } from "../../../config/settings.ts";
import { builtinDialects } from "../../../dialects/dialects.ts";
import { lintSource } from "../../../engine/lint-source.ts";
import { SourceText } from "../../../source/source-text.ts";
import { allRules } from "../../all-rules.ts";
import { inFunction } from "../../example.ts";

const HLO_RULE = /\/stablehlo-|^all-reduce\/(reducer-|replica-groups|permute-pairs|channel)/;

// With the table rules off, nothing shields these rules from malformed ops.
const alone = {
  ...defaultSettings,
  severities: new Map(allRules.filter(({ id }) => !HLO_RULE.test(id)).map(({ id }) => [id, "off"])),
};
alone.severities.delete("internal/rule-failed");

const rulesFiredBy = (text: string) =>
  lintSource(new SourceText("test.mlir", text), alone).diagnostics.map(({ rule }) => rule);

const names = ["stablehlo", "chlo", "mhlo"].flatMap((dialect) => builtinDialects.opNames(dialect));

test.each(["tensor<*xf32>", "tensor<f32>", "tensor<2x!quant.any<i8>>", "tuple<>", "i32"])(
  "no rule throws on an op that has only values of %s and no attributes",
  (type) => {
    const programs = names.flatMap((name) =>
      [0, 1, 2, 3].map((count) => {
        const [operands, types] = ["%x", type].map((each) => new Array(count).fill(each).join(", "));
        return inFunction(`%x: ${type}`, `%0 = "${name}"(${operands}) ({}) : (${types}) -> ${type}`);
      }),
    );
    expect(rulesFiredBy(programs.join("\n// -----\n"))).not.toContain("internal/rule-failed");
  },
);

test("a region that ends in an op that could not be read says nothing about its op", () => {
  const sort = (end: string) =>
    inFunction(
      "%x: tensor<4xf32>",
      '%0 = "stablehlo.sort"(%x) ({',
      "^bb0(%a: tensor<f32>, %b: tensor<f32>):",
      end,
      "}) : (tensor<4xf32>) -> tensor<4xf32>",
    );
  expect(rulesFiredBy(sort("stablehlo.return %a : tensor<f32>"))).toEqual(["op/stablehlo-region"]);
  expect(rulesFiredBy(sort("mine.finish %a"))).toEqual([]);
});
