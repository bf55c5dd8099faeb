import { describe, expect, test } from "vitest";
import { mergeOverrides } from "../config/overrides.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import { allRules } from "../passes/all-rules.ts";
import { SourceText } from "../source/source-text.ts";
import { CLEAN, faulty } from "../tools/testing/test-project.ts";
import { parseExpectations } from "./expectations.ts";
import { lintSource } from "./lint-source.ts";

function lint(text, override = {}) {
  const source = new SourceText("a.mlir", text);
  const { diagnostics, coverage } = lintSource(source, mergeOverrides([override], builtinDialects));
  return { diagnostics, coverage, found: diagnostics.map(({ rule, span }) => `${source.lineOf(span.start)} ${rule}`) };
}

const commented = (comment) => faulty().replace("  return", `  ${comment}\n  return`);

describe("splitting", () => {
  test("makes a module of each part, with the file's line numbers", () => {
    const text = `${CLEAN}  // -----\r\n${faulty()}`;
    expect(lint(text)).toMatchObject({ found: ["6 ir/return-type"], coverage: { ops: 4 } });
    expect(lint(text, { splitInputFile: false }).found).toContain("5 ir/redefined-symbol");
  });

  test("takes a long ruler for decoration, unless the file is meant to be split", () => {
    const ruler = "// ------------------------\n";
    expect(lint(`module {\n${ruler}// ----- helpers -----\n${CLEAN}}`).found).toEqual([]);
    expect(lint(`// RUN: tf-opt -split-input-file\n${CLEAN}${ruler}${CLEAN}`).found).toEqual([]);
    expect(lint(`${CLEAN}// -----\n${CLEAN}${ruler}${CLEAN}`).found).toEqual([]);
  });

  test("leaves a marker in a string alone", () => {
    expect(lint('module attributes {a.b = "// -----"} {\n}').found).toEqual([]);
  });
});

describe("log lines", () => {
  test.each([
    ["a banner", `=== m.tflite ===\n\n${faulty()}`, ["1 input/log-lines", "4 ir/return-type"]],
    ["a log after", `${faulty()}Done in 3 s (ok\n`, ["2 ir/return-type", "4 input/log-lines"]],
    ["a log after aliases", `${CLEAN}#loc = loc("a.py":1:1)\nSaved.`, ["5 input/log-lines"]],
    ["a log between two dumps", `${CLEAN}INFO: next\n${faulty()}`, ["4 input/log-lines", "6 ir/return-type"]],
    ["a logger's prefix", `I0101 dump.cc:7] module {\n${faulty()}}`, ["1 input/log-lines", "3 ir/return-type"]],
    ["an op that an error quotes", `error: see\n  %0 = "tf.Exp"(%a) : (i1) -> i1\n${CLEAN}`, ["1 input/log-lines"]],
    ["a Markdown fence", `\`\`\`mlir\n${CLEAN}\`\`\`\n`, ["1 input/log-lines"]],
  ])("passes over %s", (_, text, found) => expect(lint(text).found).toEqual(found));

  test("lets a function that an error quotes call what it does not show", () => {
    const calling = "func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}";
    expect(lint(`note: see current operation:\n${calling}`).found).toEqual(["1 input/log-lines"]);
    expect(lint(`=== banner ===\nmodule {\n${calling}\n}`).found).toContain("4 ir/undefined-symbol");
  });

  const caller = "func.func @a(%x: f32) {\n  call @b(%x) : (f32) -> ()\n  return\n}\n";

  test.each([
    ["a wrong call", `${caller}# helper\nfunc.func private @b(f16)\n`, "2 ir/call-signature"],
    ["one after a banner", `banner\n${caller}# helper\nfunc.func private @b(f16)\n`, "3 ir/call-signature"],
    ["a missing callee", `${caller}# helper\n${CLEAN}`, "2 ir/undefined-symbol"],
    ["one before a last line", `${caller}Done.\n`, "2 ir/undefined-symbol"],
    ["one in the second of two modules", `module {\n}\nnext\nmodule {\n${caller}}`, "6 ir/undefined-symbol"],
    ["an alias", "!t = f16\noops\nfunc.func @f(%x: !t) -> f32 {\n  return %x : !t\n}", "4 ir/return-type"],
    ["a later op", '%0 = "a.b"() : () -> f32\noops\n"a.c"(%0) : (f16) -> ()', "3 ir/use-type"],
  ])("a stray line does not hide %s", (_, text, found) => expect(lint(text).found).toContain(found));

  test.each([
    "arith.constant 1.5 : f16",
    "arith.constant true : i1",
    "func.func private @f()\nfunc.func\nprivate @g()",
    "func.func\n@g()\n{\n  return\n}",
  ])("takes %j for MLIR", (text) => expect(lint(text).found.join()).not.toContain("input/"));

  test("checks the first version of a conflict", () => {
    const text = `<<<<<<< HEAD\n${faulty()}||||||| base\n${CLEAN}=======\n${CLEAN}>>>>>>> topic\n`;
    expect(lint(text).found).toEqual(["1 input/conflict-marker", "3 ir/return-type"]);
  });

  test.each([
    ["a stray brace", `${CLEAN}}\n`],
    ["words inside a function", CLEAN.replace("  return", "what now?\n  return")],
    ["a dump that is cut off", CLEAN.slice(0, -3)],
  ])("leaves %s to the parser", (_, text) => {
    expect(lint(text).diagnostics.map(({ severity }) => severity)).toContain("error");
    expect(lint(text).found.join()).not.toContain("input/");
  });

  test.each(["", " \n\t\n", "// nothing\n"])("finds %j clean", (text) => expect(lint(text).found).toEqual([]));

  test.each(["hello", "a,b\n1,2\n", "example.com is a site", "# Title\n\nProse."])("finds no MLIR in %j", (text) =>
    expect(lint(text).found).toEqual(["1 input/no-mlir"]),
  );
});

describe("unchecked ops", () => {
  const text = ["a.one", "a.one", "a.two", "b.one", "__proto__"].map((name) => `"${name}"() : () -> ()\n`).join("");

  test("get one note for each dialect in a file, and are counted by name", () => {
    const { diagnostics, coverage } = lint(`${text}// -----\n${text}a.custom 1\nc.custom 1\nc.other 1\n`);
    expect(diagnostics.map(({ rule, message, notes = [] }) => [rule, message, ...notes])).toEqual([
      ["input/unchecked-ops", "2 ops of the dialect b in no table, and not checked: b.one (2)"],
      ["input/unchecked-ops", "2 ops without a dialect in no table, and not checked: __proto__ (2)"],
      [
        "syntax/unread-op",
        "1 op of the dialect a in an unknown syntax, and not checked: a.custom",
        "in no table, and not checked either: a.one (4), a.two (2)",
      ],
      ["syntax/unread-op", "2 ops of the dialect c in an unknown syntax, and not checked: c.custom, c.other"],
    ]);
    expect(JSON.stringify(coverage.uncheckedOps)).toBe(
      '{"a.one":4,"a.two":2,"b.one":2,"__proto__":2,"a.custom":1,"c.custom":1,"c.other":1}',
    );
  });

  test("count once, however many targets know nothing of them", () => {
    expect(lint('"a.one"() : () -> ()', { targets: ["cpu", "gpu"] }).coverage.uncheckedOps).toEqual({ "a.one": 1 });
  });
});

describe("pass logs", () => {
  const header = (pass) => `// -----// IR Dump After ${pass} ('func.func' operation: @f) //----- //\n`;

  test("report a fault that persists once, with the first pass after which it appears", () => {
    const renamed = `module {\n${faulty().replaceAll("%x", "%arg0").replaceAll("<", "<2x?x")}}\n`;
    const { found, diagnostics } = lint(
      `${header("CSE (cse)")}${CLEAN}${header("Narrow (narrow)")}${faulty()}I0101 a log line\n${header("Last")}${renamed}`,
    );
    expect(found).toEqual(["7 ir/return-type", "9 input/log-lines"]);
    expect(diagnostics[0].notes.at(-1)).toBe("first appears after pass Narrow (narrow)");
  });

  test("report a second fault that is like the first", () => {
    const banned = { rules: [{ pattern: "config/banned-op", options: { ops: ["a.b"] } }] };
    const ops = (count) => `func.func @f() {\n${'  "a.b"() : () -> ()\n'.repeat(count)}  return\n}\n`;
    expect(lint(header("A") + ops(1) + header("B") + ops(2), banned).found).toEqual([
      "3 config/banned-op",
      "3 input/unchecked-ops",
      "9 config/banned-op",
    ]);
  });

  test.each([
    ["// -----// IR Dump Before Inliner (inline) //----- //", "before pass Inliner (inline)"],
    ["// -----// IR Dump After Lower Failed (lower) //----- //", "after pass Lower (lower)"],
    ["// *** IR Dump After Canonicalizer ***", "after pass Canonicalizer"],
  ])("read the header %s", (line, when) => {
    const { diagnostics } = lint(`${line}\n${CLEAN}${line}\n${faulty()}`);
    expect(diagnostics[0].notes.at(-1)).toBe(`first appears ${when}`);
  });

  test("blame no pass for what the first dump of a function has", () => {
    const noteAfter = (earlier) => lint(header("A") + earlier + header("B") + faulty("g")).diagnostics[0].notes.at(-1);
    expect(noteAfter(CLEAN)).toBe(
      "already in the first dump of this code, after pass B, so it may have been in the input",
    );
    expect(noteAfter(`module {\n${CLEAN}}\n`)).toBe("first appears after pass B");
  });

  test("let a lone function call what it does not show", () => {
    expect(lint(`${header("A")}func.func @f() {\n  call @elsewhere() : () -> ()\n  return\n}`).found).toEqual([]);
  });

  test("hold only the last section to the run-time rules", () => {
    const { examples } = allRules.find(({ id }) => id === "quant/bias-scale");
    const failing = `${examples.failing}\n`;
    expect(lint(header("A") + failing + header("B") + CLEAN).found).toEqual([]);
    const { diagnostics } = lint(header("A") + failing + header("B") + failing + header("Empty"));
    expect(diagnostics.map(({ notes }) => notes.at(-1))).toEqual(["found in the last dump, after pass B"]);
  });
});

describe("expected-error comments", () => {
  const verifying = { expectedErrors: "verify" };

  test("are not unmet on an op that was not checked, but are on the ops inside it", () => {
    const text = `// expected-error @+1 {{a}}
      toy.scope {
        // expected-error @+1 {{b}}
        %0 = arith.constant 1 : i32
        // expected-error @+1 {{c}}
        "toy.end"() : () -> ()
      }`;
    expect(lint(text, verifying).found.filter((each) => each.includes("unmet"))).toEqual(["3 input/unmet-expectation"]);
  });

  test("are read with every kind of place", () => {
    const text = [
      "a // expected-error {{one}}",
      "// expected-warning@below{{two}}",
      "// expected-note-re @below {{ty{{p.}}e}}  \r",
      "b",
      "// expected-remark @-4 {{four}}",
      "// expected-error @above {{five}}",
      "// expected-error @unknown {{six}}",
      '"expected-error {{in no comment}}',
    ].join("\n");
    expect(
      parseExpectations(new SourceText("a", text)).map(({ severity, line, text }) => [severity, line, text]),
    ).toEqual([
      ["error", 1, "one"],
      ["warning", 4, "two"],
      ["note", 4, "ty{{p.}}e"],
      ["remark", 1, "four"],
      ["error", 4, "five"],
      ["error", undefined, "six"],
    ]);
  });

  test("hide the findings on their line only", () => {
    expect(lint(commented("// expected-error @+1 {{other words}}") + faulty("g")).found).toEqual(["6 ir/return-type"]);
    expect(lint(commented("// expected-warning @+1 {{no error}}")).found).toEqual(["3 ir/return-type"]);
    expect(lint(`// expected-error @+1 {{nothing}}\n${CLEAN}`).found).toEqual([]);
  });

  test("are verified in both directions, by line and severity", () => {
    expect(lint(commented("// expected-error @+1 {{any words}}"), verifying).found).toEqual([]);
    expect(lint(commented("// expected-error @unknown {{any words}}"), verifying).found).toEqual([]);
    expect(lint(faulty(), verifying).found).toEqual(["2 input/unexpected-finding"]);
    for (const comment of ["// expected-warning @+1 {{x}}", "// expected-error @+2 {{x}}"]) {
      expect(lint(commented(comment), verifying).found).toEqual([
        "2 input/unmet-expectation",
        "3 input/unexpected-finding",
      ]);
    }
  });
});

describe("suppression comments", () => {
  test("cover a line, the next line or the file", () => {
    expect(lint(commented("// mlir-lint-disable-next-line") + faulty("g")).found).toEqual(["6 ir/return-type"]);
    expect(lint(faulty().replace("\n}", " //mlir-lint-disable-line ir/*\r\n}")).found).toEqual([]);
    expect(lint(`${faulty()}// -----\n${faulty()}// mlir-lint-disable-file ir/return-type`).found).toEqual([]);
  });

  test("do not cover another rule", () => {
    expect(lint(commented("// mlir-lint-disable-next-line ir/use-type")).found).toEqual([
      "2 input/unused-suppression",
      "3 ir/return-type",
    ]);
  });

  test("are not unused where their rule did not run", () => {
    const off = { rules: [{ pattern: "ir/return-type", severity: "off" }] };
    expect(lint(commented("// mlir-lint-disable-next-line ir/return-type"), off).found).toEqual([]);
  });
});
