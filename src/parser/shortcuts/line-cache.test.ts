import { expect, test } from "vitest";
import { SourceText } from "../../source/source-text.ts";
import { parseModule } from "../parse-module.ts";

function parse(...lines: string[]) {
  const text = `func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %n: i32) {\n${lines.join("\n")}\nfunc.return\n}`;
  const { module, findings } = parseModule(new SourceText("test.mlir", text));
  return { text, ops: module.ops.slice(1, -1), findings: findings.map(({ finding }) => finding) };
}

test("ops spelled alike share their attributes, but not their operands", () => {
  const [first, second] = parse(
    '%0 = stablehlo.add %a, %b {note = "%a"} : tensor<2xf32> loc("y")',
    '%1 = stablehlo.add %0, %a {note = "%a"} : tensor<2xf32> loc("x")',
  ).ops;
  expect(second?.attributes).toBe(first?.attributes);
  expect(second?.operands.map(({ name }) => name)).toEqual(["%0", "%a"]);
});

test("a name inside a string is no operand", () => {
  const { ops } = parse(
    ...["%a", "%b"].map((name, at) => `%${at} = stablehlo.abs %a {note = "${name}"} : tensor<2xf32>`),
  );
  expect(ops.map((op) => op.attributes.get("note"))).toMatchObject([{ value: "%a" }, { value: "%b" }]);
});

test("a repeated line is still held to its operands' types", () => {
  const { text, findings } = parse("%0 = stablehlo.abs %a : tensor<2xf32>", "%1 = stablehlo.abs %n : tensor<2xf32>");
  expect(findings).toMatchObject([{ rule: "ir/use-type", span: { start: text.lastIndexOf("%n") } }]);
});

test("a repeated line may go on in the next", () => {
  const source = (name: string) => `${name}:3 = tf_executor.NextIteration.Source : tensor<2xf32>`;
  const { ops, findings } = parse(source("%0"), source("%1"), "{tag}");
  expect(findings).toEqual([]);
  expect(ops.map((op) => op.attributes.size)).toEqual([0, 1]);
});
