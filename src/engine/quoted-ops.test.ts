import { expect, test } from "vitest";
import { defaultSettings } from "../config/settings.ts";
import { SourceText } from "../source/source-text.ts";
import { lintSource } from "./lint-source.ts";

function errorsIn(...lines) {
  const source = new SourceText("build.log", lines.join("\n"));
  const errors = lintSource(source, defaultSettings).diagnostics.filter(({ severity }) => severity === "error");
  return errors.map(({ span, rule }) => `${source.lineOf(span.start)} ${rule}`);
}

const NOTE = "m.mlir:7:8: note: see current operation:";

test("the op of a note is checked, and the line above the caret is not", () => {
  const found = errorsIn(
    "m.mlir:7:8: error: 'arith.addi' op is wrong",
    "  %sum = arith.addi %a,",
    "         ^",
    `${NOTE} %3 = "arith.addi"(%1, %2) : (i8, i16) -> i8`,
    `${NOTE} "func.return"(%3) : (f32) -> ()`,
  );
  expect(found).toEqual(["4 op/same-type"]);
});

test("an op with regions starts on the line after the note", () => {
  const func = '"func.func"() <{function_type = (i8) -> i16, sym_name = "f"}> ({';
  const body = ["^bb0(%arg0: i8):", '  "func.return"(%arg0) : (i8) -> ()', "}) : () -> ()"];
  expect(errorsIn(`${NOTE} `, func, ...body, "make: *** Error 1")).toEqual(["4 ir/return-type"]);
});

test("operands that the printer could not name are values of their own", () => {
  const operands = "<<UNKNOWN SSA VALUE>>, <<UNKNOWN SSA VALUE>>";
  expect(errorsIn(`${NOTE} %0 = "arith.addi"(${operands}) : (i8, i16) -> i8`)).toEqual(["1 op/same-type"]);
});

test("a pasted op gets its type findings beside those on its operands", () => {
  expect(errorsIn('%0 = "arith.negf"(%x) : (i8) -> i8').sort()).toEqual(["1 ir/undefined-value", "1 op/element-type"]);
});

test("the words in a comment quote nothing", () => {
  expect(errorsIn("func.func @f() {", '  // CHECK: see current operation: "tf.Neg"(', "  return", "}")).toEqual([]);
});
