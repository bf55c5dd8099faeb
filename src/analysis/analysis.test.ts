import { describe, expect, test } from "vitest";
import { symbolName } from "../ast/navigation.ts";
import { parseModule } from "../parser/parse-module.ts";
import { SourceText } from "../source/source-text.ts";
import { calleesOf, callersOf } from "./calls.ts";
import { collectiveOf } from "./collectives.ts";
import { constantNumbers, constantOf, constantOpOf, constantScalar } from "./constants.ts";
import { searchForward } from "./flow.ts";
import { membersOf } from "./group-members.ts";
import { rangeOf } from "./numbers/numbers.ts";
import { typeCauseOf } from "./type-origin.ts";
import { usesOf } from "./uses.ts";

const T = "tensor<i32>";
const constant = (name, value, type = T) =>
  `${name} = "tf.Const"() {value = dense<${value}> : ${type}} : () -> ${type}`;
const unary = (name, op, input, from = T, to = from) => `${name} = "${op}"(${input}) : (${from}) -> ${to}`;
const probe = (name, type = T) => `"test.probe"(${name}) : (${type}) -> ()`;
const call = (name, callee, input) => `${name} = func.call @${callee}(${input}) : (${T}) -> ${T}`;
const func = (name, returned, ...lines) =>
  `func.func @${name}(%arg: ${T}) -> ${T} {\n${lines.join("\n")}\nreturn ${returned} : ${T}\n}`;

/** Parses a program, and gives the values that its `test.probe` ops take. */
function parse(...lines) {
  const { module, findings } = parseModule(new SourceText("test.mlir", lines.join("\n")));
  expect(findings).toEqual([]);
  const named = (name) => module.ops.filter((op) => op.name === name);
  return { named, probed: named("test.probe").map((op) => op.operands[0]) };
}

const scalarsIn = (...lines) => parse(...lines).probed.map(constantScalar);

describe("constants", () => {
  test("are rounded by each cast on the way", () => {
    const lines = [
      constant("%0", 257),
      unary("%1", "tf.Cast", "%0", T, "tensor<bf16>"),
      unary("%2", "tf.Cast", "%1", "tensor<bf16>", T),
      unary("%3", "tf.Cast", "%0", T, "tensor<i8>"),
    ];
    expect(scalarsIn(...lines, probe("%2"), probe("%3", "tensor<i8>"))).toEqual([256, undefined]);
  });

  test("keep their order through a reshape, but not through a broadcast", () => {
    const [reshaped, broadcast, splat] = parse(
      constant("%0", "[1, 2]", "tensor<2xi32>"),
      constant("%seven", 7),
      "%1 = stablehlo.reshape %0 : (tensor<2xi32>) -> tensor<2x1xi32>",
      "%2 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xi32>) -> tensor<2x2xi32>",
      `%3 = stablehlo.broadcast_in_dim %seven, dims = [] : (${T}) -> tensor<3xi32>`,
      probe("%1", "tensor<2x1xi32>"),
      probe("%2", "tensor<2x2xi32>"),
      probe("%3", "tensor<3xi32>"),
    ).probed;
    expect([reshaped, broadcast, splat].map(constantNumbers)).toEqual([[1, 2], undefined, [7, 7, 7]]);
    expect(constantOf(broadcast).values).toEqual([1, 2]);
  });

  test("that are elided have an op but no numbers", () => {
    const { probed, named } = parse(
      `%0 = "tf.Const"() {value = dense_resource<__elided__> : ${T}} : () -> ${T}`,
      unary("%1", "tf.Identity", "%0"),
      probe("%1"),
    );
    expect(constantOf(probed[0])).toBeUndefined();
    expect(constantOpOf(probed[0])).toBe(named("tf.Const")[0]);
  });

  test("pass through islands, a switch and the graph's results", () => {
    const graph = `%out = tf_executor.graph {
      %0, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<5> : ${T}} : () -> ${T}
      %p, %c1 = tf_executor.island wraps "test.flag"() : () -> tensor<i1>
      %no, %yes, %c2 = tf_executor.Switch %0, %p : ${T}
      tf_executor.fetch %yes : ${T}
    }`;
    expect(scalarsIn(func("main", "%arg", graph, probe("%out")))).toEqual([5]);
  });

  test.each([
    [3, 3],
    [4, undefined],
  ])("reach an argument only where the callers agree (3 and %i)", (second, expected) => {
    const calls = [constant("%a", 3), constant("%b", second), call("%0", "callee", "%a"), call("%1", "callee", "%b")];
    const program = [func("callee", "%arg", probe("%arg")), func("main", "%arg", ...calls, probe("%0"))];
    expect(scalarsIn(...program)).toEqual([expected, expected]);
  });

  test("do not reach a function that an unknown op may also run", () => {
    const body = [constant("%a", 3), call("%0", "callee", "%a"), '"test.map"() {f = @callee} : () -> ()'];
    expect(scalarsIn(func("callee", "%arg", probe("%arg")), func("main", "%arg", ...body))).toEqual([undefined]);
  });

  test("reach only the loop arguments that stay unchanged", () => {
    const loop = `%r:2 = "stablehlo.while"(%a, %a) ({
    ^bb0(%x: ${T}, %y: ${T}):
      %go = "test.flag"() : () -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    }, {
    ^bb0(%x: ${T}, %y: ${T}):
      ${probe("%x")} ${probe("%y")}
      %next = stablehlo.add %x, %y : ${T}
      stablehlo.return %x, %next : ${T}, ${T}
    }) : (${T}, ${T}) -> (${T}, ${T})`;
    expect(scalarsIn(constant("%a", 3), loop, probe("%r#0"), probe("%r#1"))).toEqual([3, undefined, 3, undefined]);
  });

  test("skip the condition of a branch", () => {
    const branch = `%0 = "tf.If"(%flag, %a) {then_branch = @side, else_branch = @side, is_stateless = true} : (${T}, ${T}) -> ${T}`;
    const main = func("main", "%0", constant("%flag", 1), constant("%a", 9), branch);
    expect(scalarsIn(func("side", "%arg", probe("%arg")), main)).toEqual([9]);
  });
});

describe("cycles and long chains", () => {
  const findProbe = searchForward(({ op }) => op.name === "test.probe");

  test("a recursive call ends every analysis", () => {
    const { probed, named } = parse(func("self", "%0", call("%0", "self", "%arg"), probe("%0")));
    expect(constantOf(probed[0])).toBeUndefined();
    expect(rangeOf(probed[0])).toMatchObject({ least: -(2 ** 31), greatest: 2 ** 31 - 1 });
    expect(findProbe(named("func.call")[0].operands[0])).toBeUndefined();
  });

  test("30,000 casts and calls need no stack", () => {
    const length = 15_000;
    const links = Array.from({ length }, (_, at) =>
      func(`f${at}`, "%1", unary("%0", "tf.Cast", "%arg"), call("%1", `f${at + 1}`, "%0")),
    );
    const main = func("main", "%arg", constant("%a", 3), call("%0", "f0", "%a"), probe("%0"));
    const { probed, named } = parse(main, links.join("\n"), func(`f${length}`, "%arg"));
    const [source] = named("tf.Const");
    expect(constantScalar(probed[0])).toBe(3);
    expect(typeCauseOf(probed[0]).at).toBe(source);
    expect(rangeOf(probed[0]).greatest).toBeGreaterThanOrEqual(3);
    expect(findProbe(source.results[0]).op).toBe(named("test.probe")[0]);
  }, 60_000);
});

test("uses include those inside regions, and calls link both ways", () => {
  const nested = `"test.region"() ({ ${probe("%arg")} }) : () -> ()`;
  const { probed, named } = parse(func("main", "%0", nested, call("%0", "callee", "%arg")), func("callee", "%arg"));
  expect(usesOf(probed[0]).map(({ op }) => op.name)).toEqual(["test.probe", "func.call"]);
  const [callee] = calleesOf(named("func.call")[0]);
  expect(symbolName(callee)).toBe("callee");
  expect(callersOf(callee)).toEqual(named("func.call"));
});

test("a type is blamed on a cast or an argument before a constant", () => {
  const half = "tensor<f16>";
  const { probed } = parse(
    func(
      "main",
      "%arg",
      constant("%c", "1.0", half),
      unary("%0", "tf.Cast", "%arg", T, half),
      `%1 = "tf.Mul"(%c, %0) : (${half}, ${half}) -> ${half}`,
      unary("%2", "tf.Neg", "%arg"),
      probe("%1", half),
      probe("%2"),
    ),
  );
  expect(probed.map((value) => typeCauseOf(value).message)).toEqual([
    "f16 comes from this cast from i32",
    "i32 comes in through this argument",
  ]);
});

describe("collectives", () => {
  const reduce = `%r = "tf.CollectiveReduceV2"(%arg, %arg, %key, %key) {merge_op = "Add", final_op = "Div"} : (${T}, ${T}, ${T}, ${T}) -> ${T}`;

  test("have a member for each call that gives them other keys", () => {
    const calls = [constant("%a", 2), constant("%b", 4), call("%0", "outer", "%a"), call("%1", "outer", "%b")];
    const [op] = parse(
      func("inner", "%r", constant("%key", 1), reduce),
      func("outer", "%0", call("%0", "inner", "%arg")),
      func("main", "%arg", ...calls),
    ).named("tf.CollectiveReduceV2");
    expect(collectiveOf(op)).toMatchObject({
      kind: "all-reduce",
      reduction: "mean",
      groupSize: undefined,
      groupKey: 1,
    });
    expect(membersOf(op).map(({ groupSize }) => groupSize)).toEqual([2, 4]);
  });

  test.each([
    ["", 3],
    [", channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>", 12],
    [", channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, use_global_device_ids", 3],
  ])("in StableHLO count the largest group without its padding%s", (attributes, groupSize) => {
    const groups = "replica_groups = dense<[[0, -1, -1, -1], [1, 2, 3, -1]]> : tensor<2x4xi64>";
    const reducer = `^bb0(%a: ${T}, %b: ${T}):\n%c = stablehlo.maximum %a, %b : ${T}\nstablehlo.return %c : ${T}`;
    const op = `%0 = "stablehlo.all_reduce"(%arg) ({ ${reducer} }) {${groups}${attributes}} : (${T}) -> ${T}`;
    const { named } = parse("module attributes {mhlo.num_partitions = 4 : i32} {", func("main", "%0", op), "}");
    expect(collectiveOf(named("stablehlo.all_reduce")[0])).toMatchObject({ reduction: "max", groupSize });
  });
});
