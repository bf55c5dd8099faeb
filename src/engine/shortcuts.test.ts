import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { withTerminators } from "../ast/navigation.ts";
import { mergeOverrides } from "../config/overrides.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import { parseModule } from "../parser/parse-module.ts";
import * as blockHeaders from "../parser/shortcuts/block-headers.ts";
import { PrintedLine } from "../parser/shortcuts/printed-line.ts";
import * as printedLocations from "../parser/shortcuts/printed-locations.ts";
import { PrintedOps } from "../parser/shortcuts/printed-ops.ts";
import { SourceText } from "../source/source-text.ts";
import { outline } from "../tools/testing/outline.ts";
import { lintSource } from "./lint-source.ts";
import { Run } from "./run.ts";

const F16 = "tensor<4xf16>";
const layer = (n, wrapper, before) => `
    %mask_${n}, %c_${n}1 = ${wrapper("")} "tf.Const"() <{value = dense<0xFC00> : ${F16}}> : () -> ${F16} loc(#loc1)
    %product_${n}, %c_${n}2 = ${wrapper(`(%c_${n}1)`)} "tf.Mul"(${before}, %mask_${n}) : (${F16}, ${F16}) -> ${F16}
    %c_${n}3 = ${wrapper(`(%c_${n}1, %c_${n}2)`)} "tf.NoOp"() {device = ""} : () -> () loc("note")
    %zero_${n}, %c_${n}4 = ${wrapper("")} "tf.Const"() <{value = dense<0.0> : ${F16}}> : () -> ${F16} loc(fused["Const:", "zero"(callsite("a.py":1:2 at callsite("f"("b.py":3:4 to :9) at unknown)))])
    %sum_${n}, %c_${n}5 = ${wrapper("")} "tf.AddV2"(%product_${n}, %zero_${n}) : (${F16}, ${F16}) -> ${F16}
    %x_${n}, %c_${n}6 = ${wrapper(`(%c_${n}3)`)} "tf.Rsqrt"(%sum_${n}) : (${F16}) -> ${F16}`;

const layers = (wrapper) => [1, 2, 3].map((n) => layer(n, wrapper, `%x_${n - 1}`)).join("");
const island = (controls) => `tf_executor.island${controls} wraps`;
const LOCATIONS = `#loc = loc("layer")
#loc2 = loc("model.py":3:1)
#loc3 = loc("main.py":7:1)
#loc4 = loc(callsite(#loc2 at #loc3))
#loc1 = loc("mask"(#loc4))
`;
const inFunction = (body) => `func.func @main(%x_0: ${F16}) {${body}\n  return\n}\n${LOCATIONS}`;

const GRAPH = inFunction(`\n  tf_executor.graph {${layers(island)}\n    tf_executor.fetch\n  }`);
const PROGRAMS = [
  GRAPH,
  inFunction(layers(island)),
  inFunction(layers((controls) => `tfl.control_node${controls} controls`)),
  inFunction(
    layers(() => "")
      .replace(/(, %c_\d+)? = +"/g, ' = "')
      .replace(/%c_\d+ = /g, ""),
  ),
];

const sharedRun = new Run();

function lint(text, override = {}, run = sharedRun) {
  const source = new SourceText("graph.mlir", text);
  const { module } = parseModule(source, { cache: run.parser });
  return {
    ...lintSource(source, mergeOverrides([override], builtinDialects), run),
    locations: module.locationAliases,
    tree: outline(module),
    places: withTerminators(module.ops).map((op) => [
      op.name,
      op.start,
      op.nameStart,
      op.end,
      op.location?.build?.() ?? op.location,
    ]),
  };
}

function byGrammarAlone(text, override) {
  vi.spyOn(PrintedOps.prototype, "read").mockReturnValue(false);
  vi.spyOn(PrintedLine.prototype, "location").mockReturnValue(undefined);
  vi.spyOn(blockHeaders, "readScalarArguments").mockReturnValue(undefined);
  vi.spyOn(printedLocations, "readPrintedLocations").mockReturnValue(false);
  const result = lint(text, override, new Run());
  vi.restoreAllMocks();
  return result;
}

test("the later layers of a graph take the shortcut, and get their findings through it", () => {
  const { diagnostics, coverage } = lint(GRAPH);
  expect(
    parseModule(new SourceText("", GRAPH), { cache: sharedRun.parser }).module.ops.filter((op) => op.wrapped),
  ).toHaveLength(13);
  // The layers' epsilons have one cause, and so one finding.
  const [factor, epsilon] = ["precision/infinite-factor", "precision/zero-epsilon"];
  expect(diagnostics.map(({ rule }) => rule)).toEqual([factor, epsilon, factor, factor]);
  expect(coverage).toMatchObject({ ops: 18 * 3 + 4, unchecked: 0, unread: 0 });
});

test.each(["#loc2", "#loc3", "#loc4"])("%s is missed at its use, where its line is missing", (alias) => {
  const text = GRAPH.replace(new RegExp(`^${alias} = .*`, "m"), "");
  const { span } = lint(text).diagnostics.find(({ rule }) => rule === "syntax/alias");
  expect(span).toEqual({ start: text.indexOf(alias), end: text.indexOf(alias) + alias.length });
});

test("each island outside a graph is reported, however alike they are", () => {
  expect(lint(PROGRAMS[1]).diagnostics.filter(({ rule }) => rule === "op/parent")).toHaveLength(18);
});

test("a terminator that is only implied can be banned", () => {
  const override = { rules: [{ pattern: "config/banned-op", options: { ops: ["tf_executor.yield"] } }] };
  expect(lint(GRAPH, override).diagnostics.filter(({ rule }) => rule === "config/banned-op")).toHaveLength(18);
});

test("printed lines give the tree and the findings that the grammar gives, also after a mistake", () => {
  const TOKEN = /"[^"\n]*"|[%#]?[\w.]+|\s|\S/g;
  const edit = fc.tuple(fc.nat(), fc.option(fc.nat()), fc.boolean());
  const numRuns = Number(process.env.PROPERTY_RUNS ?? 300);
  const property = fc.property(fc.constantFrom(...PROGRAMS), fc.array(edit, { maxLength: 3 }), (program, edits) => {
    const tokens = program.match(TOKEN);
    for (const [at, donor, inserts] of edits) {
      tokens.splice(at % tokens.length, inserts ? 0 : 1, donor === null ? "" : tokens[donor % tokens.length]);
    }
    const [text, override] = [tokens.join(""), { targets: ["xla", "tflite"] }];
    expect(lint(text, override)).toEqual(byGrammarAlone(text, override));
  });
  fc.assert(property, { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns });
}, 0);
