import { expect, test } from "vitest";
import { builtinDialects } from "../../dialects/dialects.ts";
import { parseModule } from "../../parser/parse-module.ts";
import { SourceText } from "../../source/source-text.ts";
import { builtinTable } from "../../tables/read-table.ts";
import { tripsOf } from "./loops.ts";
import { rangeOf, termsOf } from "./numbers.ts";

const [F, I] = ["tensor<4xf32>", "tensor<i32>"];
const constant = (name, value, type = F) => `${name} = arith.constant dense<${value}> : ${type}`;
const apply = (name, op, inputs, type = F, result = type) =>
  `${name} = "${op}"(${inputs}) : (${inputs.map(() => type)}) -> ${result}`;
const main = (...lines) => `func.func @main(%x: ${F}, %scale: tensor<f32>) {\n${lines.join("\n")}\nreturn\n}`;

/** Parses a program, and gives a way to find its results by name. */
function valuesOf(...parts) {
  const { module, findings } = parseModule(new SourceText("test.mlir", parts.join("\n")));
  expect(findings).toEqual([]);
  return (name) => module.ops.flatMap((op) => op.results).find((value) => value.name === name);
}

test("a limit is evidence, and the end of a type is not", () => {
  const value = valuesOf(
    main(
      constant("%high", "6.0"),
      apply("%capped", "tf.Minimum", ["%x", "%high"]),
      apply("%bytes", "tf.Cast", ["%x"], F, "tensor<4xui8>"),
    ),
  );
  expect(rangeOf(value("%capped"))).toMatchObject({ least: -Infinity, greatest: 6, reached: { greatest: 6 } });
  expect(rangeOf(value("%bytes"))).toMatchObject({ least: 0, greatest: 255, grain: 1, reached: undefined });
});

test("a value carries its constant factors, until a scale that is only known at run time joins them", () => {
  const value = valuesOf(
    main(
      constant("%count", "1024.0"),
      apply("%mean", "stablehlo.divide", ["%x", "%count"]),
      `%spread = stablehlo.broadcast_in_dim %scale, dims = [] : (tensor<f32>) -> ${F}`,
      apply("%scaled", "stablehlo.multiply", ["%mean", "%spread"]),
    ),
  );
  expect(["%mean", "%scaled"].map((name) => rangeOf(value(name)).factor)).toEqual([1 / 1024, Number.NaN]);
});

test("positions in quarters come no closer to 0 than a quarter", () => {
  const lines = [`%i = stablehlo.iota dim = 0 : ${F}`, constant("%q", "0.25"), apply("%at", "tfl.mul", ["%i", "%q"])];
  const range = rangeOf(valuesOf(main(...lines))("%at"));
  expect([range.grain, range.greatest]).toEqual([0.25, 0.75]);
});

test("each call of a function has its own range, unless an unknown op may run it too", () => {
  const callee = `func.func private @negate(%a: ${F}) -> ${F} {\n${apply("%inner", "tf.Neg", ["%a"])}\nreturn %inner : ${F}\n}`;
  const calls = ["1", "2"].flatMap((n) => [
    constant(`%c${n}`, `${n}.0`),
    `%r${n} = func.call @negate(%c${n}) : (${F}) -> ${F}`,
  ]);
  const value = valuesOf(callee, main(...calls));
  expect(["%r1", "%r2", "%inner"].map((name) => rangeOf(value(name)).greatest)).toEqual([-1, -2, -1]);
  const mapped = valuesOf(callee, main(...calls, '"test.map"() {f = @negate} : () -> ()'));
  expect(rangeOf(mapped("%inner")).greatest).toBe(Infinity);
});

test("calls that double at each of 40 levels stay within the budget", () => {
  const level = (at) =>
    `func.func ${at > 0 ? "private " : ""}@f${at}(%a: ${F}) -> ${F} {\n%0 = func.call @f${at + 1}(%a) : (${F}) -> ${F}\n%1 = func.call @f${at + 1}(%0) : (${F}) -> ${F}\nreturn %1 : ${F}\n}`;
  const last = `func.func private @f40(%a: ${F}) -> ${F} {\n${apply("%leaf", "tf.Tanh", ["%a"])}\nreturn %leaf : ${F}\n}`;
  const leaf = valuesOf(...Array.from({ length: 40 }, (_, at) => level(at)), last)("%leaf");
  expect(termsOf(leaf).length).toBeLessThan(25_000);
  expect(rangeOf(leaf).greatest).toBe(1);
});

test.each([
  ["tf.Less", "%i, %limit", 0, 10, 3, 4],
  ["tf.LessEqual", "%i, %limit", 0, 9, 3, 4],
  ["tfl.greater", "%limit, %i", 0, 9, 1, 9],
  ["tf.GreaterEqual", "%i, %limit", 5, 0, -1, 6],
  ["tf.Less", "%i, %limit", 0, 9, -1, undefined],
  ["tf.NotEqual", "%i, %limit", 0, 9, 2, undefined],
])("a loop on %s(%s) from %i to %i by %i runs %s times", (compare, operands, start, limit, step, trips) => {
  const loop = `%out = "tf.WhileRegion"(%start) ({ ^bb0(%i: ${I}):
    ${apply("%more", compare, operands.split(", "), I, "tensor<i1>")}
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, { ^bb0(%i: ${I}):
    ${apply("%next", "tf.AddV2", ["%i", "%step"], I)}
    "tf.Yield"(%next) : (${I}) -> ()
  }) : (${I}) -> ${I}`;
  const value = valuesOf(
    main(constant("%start", start, I), constant("%limit", limit, I), constant("%step", step, I), loop),
  );
  expect(tripsOf(termsOf(value("%next"))[0].loop)).toBe(trips);
});

test("every row of the table names an op once, and one that its dialect has", () => {
  const { dialects } = builtinTable("curated/computations");
  const names = Object.entries(dialects).flatMap(([dialect, operators]) =>
    Object.values(operators).flatMap((rows) => rows.map((row) => `${dialect}.${row.split("(")[0]}`)),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
  // TensorFlow's registry has more ops than its dialect.
  expect(names.filter((name) => !name.startsWith("tf.") && !builtinDialects.op(name))).toEqual([]);
});
