import fc from "fast-check";
import { expect, test } from "vitest";
import { defaultSettings } from "../config/settings.ts";
import { lintSource } from "../engine/lint-source.ts";
import { SourceText } from "../source/source-text.ts";

/** Block N defines `%vN`, uses the values of the blocks in `uses`, and branches to those in `targets`. */
function program(blocks: { uses: number[]; targets: number[] }[]): string {
  const lines = blocks.flatMap(({ uses, targets }, at) => [
    `^b${at}:`,
    `%v${at} = "acme.make"() : () -> i1`,
    ...uses.map((used) => `"acme.use"(%v${used}) : (i1) -> ()`),
    `"acme.jump"() ${targets.length > 0 ? `[${targets.map((target) => `^b${target}`)}]` : ""} : () -> ()`,
  ]);
  return `func.func @main() {\n${lines.join("\n")}\n}`;
}

const valuesReported = (text: string) =>
  lintSource(new SourceText("test.mlir", text), defaultSettings)
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ message }) => message.split(" ")[0]);

function reachedWithout(targets: number[][], avoided: number): Set<number> {
  const reached = new Set(avoided === 0 ? [] : [0]);
  for (const block of reached) for (const target of targets[block]) if (target !== avoided) reached.add(target);
  return reached;
}

test("a value is reported just where some path to its use avoids its block", () => {
  const size = 10;
  const graphs = fc.array(fc.array(fc.integer({ min: 1, max: size - 1 }), { minLength: 1, maxLength: 3 }), {
    minLength: size,
    maxLength: size,
  });
  const property = fc.property(graphs, fc.nat(size - 1), (targets, user) => {
    const all = [...targets.keys()];
    const text = program(targets.map((each, at) => ({ targets: each, uses: at === user ? all : [] })));
    const avoidable = all.filter((block) => reachedWithout(targets, block).has(user));
    expect(valuesReported(text)).toEqual(avoidable.map((block) => `%v${block}`));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a ladder of 100,000 early exits needs neither a deep stack nor quadratic time", () => {
  const exit = 100_000;
  const rungs = Array.from({ length: exit }, (_, at) => ({ uses: [at >> 1], targets: [exit, at + 1] }));
  expect(valuesReported(program([...rungs, { uses: [0, 1], targets: [] }]))).toEqual(["%v1"]);
}, 30_000);
