import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isImplied } from "../../ast/navigation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { canonicalName } from "../../ast/value-names.ts";
import { SourceText } from "../../source/source-text.ts";
import { parseModule } from "../parse-module.ts";
import { ParserCache } from "../parser-cache.ts";

const FOLDER = new URL("../../../fixtures/syntax/", import.meta.url);
const cache = new ParserCache();

test("every op of every syntax is read again with the same operands and types", () => {
  const wrong = [];
  let count = 0;
  for (const name of readdirSync(FOLDER, { recursive: true }).filter((each) => each.endsWith(".mlir"))) {
    const text = readFileSync(new URL(name, FOLDER), "utf8");
    const { module, layouts } = parseModule(new SourceText(name, text), { cache });
    for (const op of module.ops.filter((each) => each.status === "read" && !isImplied(each))) {
      const { isRead, operands, operandTypes, resultTypes } = layouts.of(op);
      const written = operands.map(({ start, end }) => canonicalName(text.slice(start, end).replace(/\s/g, "")));
      const values = [...op.operands, ...op.results];
      const typesAgree = [...operandTypes, ...resultTypes].every((type, at) => !typesDiffer(type, values[at].type));
      if (!isRead || !typesAgree || written.join() !== op.operands.map((value) => canonicalName(value.name)).join())
        wrong.push(`${name}: ${op.name}`);
      count++;
    }
  }
  expect(wrong).toEqual([]);
  expect(count).toBeGreaterThan(500);
});

test("a span is exact where the same text stands in a string, a comment or a region", () => {
  const text = `%x = "a.x"() : () -> f32
%r = "a.op"(%x, %x) ({ "a.inner"(%x) {T = f32} : (f32) -> () }) {note = "T = f32 %x", inner = {T = i1}, T = f32} // : (f32
  : (f32, f32) -> f32`;
  const { module, layouts } = parseModule(new SourceText("a.mlir", text), { cache });
  const layout = layouts.of(module.ops[1]);
  expect(layout.operands[1].start).toBe(text.indexOf("%x)"));
  expect(layout.entry("T").value.start).toBe(text.indexOf("f32} //"));
  expect(layout.spanOf(layout.operandTypes[1]).start).toBe(text.indexOf("f32) -> f32"));
});
