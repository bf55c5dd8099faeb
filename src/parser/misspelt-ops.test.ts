import { expect, test } from "vitest";
import { SourceText } from "../source/source-text.ts";
import { parseModule } from "./parse-module.ts";

test.each([
  ['"tf.Noop"() : () -> ()', "tf.Noop"],
  ["%0 = stablehlo.itoa dim = 0 : tensor<2xi8>", "stablehlo.itoa"],
  ["!t = !tf_type.strnig", "tf_type.strnig"],
  ["#a = #mhlo< precison HIGH>", "precison"],
  ["#a = #mlho<precision HIGH>", "mlho"],
  ["#a = #mhlo.channel_handle<handel = 1, type = 0>", "handel"],
])("the slip in %s covers just %s", (text, name) => {
  const slips = parseModule(new SourceText("test.mlir", text)).findings.filter(({ finding }) =>
    /misspelt/.test(finding.rule),
  );
  expect(slips.map(({ finding: { span } }) => text.slice(span.start, span.end))).toEqual([name]);
});
