import { renameSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { startEditor } from "../tools/testing/editor.ts";
import { CLEAN, faulty, testProject } from "../tools/testing/test-project.ts";

vi.setConfig({ testTimeout: 60_000 });

const MODEL = `!act = tensor<4x!quant.uniform<i8:f32, 0.5:-128>>
func.func private @helper(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
func.func @main(%x: tensor<4xf32>, %q: !act) -> !act {
  %0 = "tf.Sigmoid"(%x) {note = "😀 %x @helper"} : (tensor<4xf32>) -> tensor<4xf32> loc("gate"("model.py":12:0))
  %1:2 = "tf.IdentityN"(%0, %x) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  %2 = call @helper(%1#1) : (tensor<4xf32>) -> tensor<4xf32> // %1#1
  %3 = stablehlo.add %1#0, %1#1 : tensor<4xf32>
  return %q : !act
}
`;

async function session(text, { files = {}, args = [] } = {}) {
  const project = testProject(files);
  const editor = await startEditor(project.folder, args);
  onTestFinished(async () => expect(await editor.stop()).toBe(0));
  const uri = pathToFileURL(project.path("models/a b.mlir")).href;
  await editor.open(uri, text);
  const document = TextDocument.create(uri, "mlir", 1, text);
  const ask = (method, params = {}) =>
    editor.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
  /** The bar in `marked` is the cursor. */
  const at = (marked) => ({
    position: document.positionAt(text.indexOf(marked.replace("|", "")) + marked.indexOf("|")),
  });
  const shown = ({ range }) => `${range.start.line + 1} ${document.getText(range)}`;
  const rules = async () => (await editor.next()).diagnostics.map(({ code, message }) => code ?? message);
  return { project, editor, uri, document, ask, at, shown, rules };
}

test("diagnostics follow the edits, with related places, and go when the document is closed", async () => {
  const text = CLEAN.replace("return %x : tensor<f32>", '"a.b"() {s = "😀"} : () -> () return %x : tensor<f16>');
  const { editor, uri, shown, rules, document } = await session(text, { args: ["--rule", "input/*=off"] });
  const [error] = (await editor.next()).diagnostics;
  expect(error).toMatchObject({ code: "ir/use-type", severity: 1, source: "mlir-lint" });
  expect([shown(error), shown(error.relatedInformation[0].location)]).toEqual(["2 %x", "1 %x"]);
  const [start, end] = [0, 3].map((offset) => document.positionAt(text.indexOf("f16") + offset));
  await editor.change(uri, "f32", { start, end });
  expect(await editor.next()).toEqual({ uri, version: 2, diagnostics: [] });
  await editor.change(uri, faulty());
  expect(await rules()).toEqual(["ir/return-type"]);
  await editor.connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
  expect(await rules()).toEqual([]);
});

test("a config that appears, changes, breaks or goes is followed, with no word from the editor", async () => {
  const { project, editor, rules } = await session(faulty());
  expect(await rules()).toEqual(["ir/return-type"]);
  const configured = async (name, config) => {
    project.write(`${name}.new`, config);
    renameSync(project.path(`${name}.new`), project.path(name));
    return (await editor.next()).diagnostics;
  };
  expect(await configured("mlir-lint.json", '{"rules": {"ir/return-type": "warning"}}')).toMatchObject([
    { severity: 2 },
  ]);
  expect(await configured("mlir-lint.json", '{"ignore": ["models"]}')).toEqual([]);
  expect((await configured("mlir-lint.json", '{"rulez": {}}'))[0].message).toMatch(/not checked: .*rulez/);
  rmSync(project.path("mlir-lint.json"));
  expect(await rules()).toEqual(["ir/return-type"]);
});

test("quick fixes mend or disable a finding, and all safe ones can be made at once", async () => {
  const text = MODEL.replace("tf.Sigmoid", "tf.Sigmod")
    .replace("stablehlo.add", "stablehlo.addd")
    .replaceAll("\n", "\r\n");
  const { editor, uri, ask, at, document, rules } = await session(text);
  expect(await rules()).toEqual(["op/misspelt-tf-op", "syntax/misspelt-name"]);
  const { position } = at("tf.Sig|mod");
  const actionsOf = (only) =>
    ask("codeAction", { range: { start: position, end: position }, context: { diagnostics: [], only } });
  const applied = ({ edit }) => TextDocument.applyEdits(document, edit.documentChanges[0].edits);
  const [fix, disable, ...others] = await actionsOf();
  expect([fix.title, disable.title, others]).toEqual([
    "Write tf.Sigmoid",
    "Disable op/misspelt-tf-op for this line",
    [],
  ]);
  expect(applied(fix)).toBe(text.replace("tf.Sigmod", "tf.Sigmoid"));
  expect((await actionsOf(["source.fixAll"])).map(applied)).toEqual([MODEL.replaceAll("\n", "\r\n")]);
  await editor.change(uri, applied(disable));
  expect(await rules()).toEqual(["syntax/misspelt-name"]);
});

test("a hover gives a value's type, range and Python line, and an op's types by target", async () => {
  const { ask, at } = await session(MODEL);
  const hover = async (marked) => (await ask("hover", at(marked)))?.contents.value;
  expect(await hover("(%|0, %x)")).toBe(
    '```text\n%0 : tensor<4xf32>\nrange: [0, 1]\nfrom layer "gate" (model.py:12)\n```',
  );
  expect(await hover("return %|q")).toContain("real range: [0, 127.5], in steps of 0.5");
  expect(await hover("%0, %x|)")).toBe("```text\n%x : tensor<4xf32>\n```");
  expect(await hover("tf.Sig|moid")).toMatch(/Targets\n.*cpu +gpu +xla +tpu +tflite/);
  expect(await hover("call @he|lper")).toContain("@helper : (tensor<4xf32>) -> tensor<4xf32>");
  expect(await hover("// %|1#1")).toBeUndefined();
});

test("definitions and references go by scope, and pass over strings and comments", async () => {
  const { ask, at, shown } = await session(MODEL);
  const definition = async (marked) => shown(await ask("definition", at(marked)));
  const references = async (marked, includeDeclaration = false) =>
    (await ask("references", { ...at(marked), context: { includeDeclaration } })).map(shown);
  expect(await Promise.all(['"(%|x)', "%1#0, %1|#1", "call @|helper", "%q : !a|ct"].map(definition))).toEqual([
    "5 %x",
    "7 %1",
    "2 @helper",
    "1 !act",
  ]);
  expect(await references("@main(%|x")).toEqual(["6 %x", "7 %x"]);
  expect(await references("(%1|#1)")).toEqual(["8 %1#1", "9 %1#1"]);
  expect(await references("%|1:2")).toEqual(["8 %1#1", "9 %1#0", "9 %1#1"]);
  expect(await references("private @he|lper", true)).toEqual(["2 @helper", "8 @helper"]);
  expect(await references("!a|ct =")).toEqual(["5 !act", "5 !act", "10 !act"]);
});

test("the outline has the functions of every module, in either form", async () => {
  const generic =
    '"func.func"() <{function_type = () -> (), sym_name = "g", sym_visibility = "private"}> ({}) : () -> ()';
  const { ask, shown } = await session(`${MODEL}// -----\nmodule @outer {\n  ${generic}\n}\n`);
  const [helper, main, outer] = await ask("documentSymbol");
  expect([helper.name, main.name, outer.name, helper.detail]).toEqual([
    "@helper",
    "@main",
    "@outer",
    "(tensor<4xf32>) -> tensor<4xf32>",
  ]);
  expect(outer.children.map(({ selectionRange: range }) => shown({ range }))).toEqual(['14 "g"']);
});

test("op names and element types are completed in text that does not parse", async () => {
  const { ask, at, shown } = await session(
    'func.func @f(%x: tensor<4x?xb, %n: i\n  %0 = "tfl.con\n  %1 = stab\n  // %2 = tf.',
  );
  const offered = async (marked, label) => {
    const item = (await ask("completion", at(marked))).find((each) => each.label === label);
    return item && shown(item.textEdit);
  };
  expect(await offered("?xb|", "bf16")).toBe("1 b");
  expect(await offered("%n: i|", "i32")).toBe("1 i");
  expect(await offered("tfl.con|", "tfl.conv_2d")).toBe("2 tfl.con");
  expect(await offered("tfl.con|", "tf.Conv2D")).toBeUndefined();
  expect(await offered("stab|", "stablehlo.add")).toBe("3 stab");
  expect(await offered("= tf.|", "tf.AddV2")).toBeUndefined();
});

test("no half-typed text ends the server or fails a request", async () => {
  const { editor, uri, ask, document } = await session("");
  for (let length = 1; length < MODEL.length; length += 7) {
    const position = { line: MODEL.slice(0, length).split("\n").length - 1, character: length % 30 };
    await editor.change(uri, MODEL.slice(0, length) + (length % 2 ? "" : MODEL.slice(length + 9)));
    const params = {
      position,
      range: { start: position, end: position },
      context: { diagnostics: [], includeDeclaration: true },
    };
    await Promise.all(
      ["hover", "definition", "references", "completion", "documentSymbol", "codeAction"].map((method) =>
        ask(method, params),
      ),
    );
  }
  await editor.change(document.uri, faulty("last"));
  for (let found = []; !found[0]?.message.includes("@last"); ) {
    found = (await editor.next()).diagnostics;
    expect(found.filter(({ code }) => !code || code.startsWith("internal/"))).toEqual([]);
  }
});

test("a result that an edit has overtaken is not published", async () => {
  const slow = Array.from({ length: 6000 }, (_, at) => faulty(`f${at}`)).join("");
  const { editor, uri } = await session(slow);
  // The first lint takes far longer than this.
  await new Promise((resolve) => setTimeout(resolve, 30));
  await editor.change(uri, CLEAN);
  expect(await editor.next()).toEqual({ uri, version: 2, diagnostics: [] });
});

test("a long document is linted only when it is opened or saved", async () => {
  const { editor, uri, rules } = await session(`${faulty()}// ${"-x".repeat(1_000_000)}\n`);
  expect(await rules()).toEqual(["ir/return-type"]);
  const start = { line: 0, character: 0 };
  await editor.change(uri, "\n", { start, end: start });
  expect(await rules()).toEqual(["above 2 million characters, a file is linted only when it is saved"]);
  await editor.connection.sendNotification("textDocument/didSave", { textDocument: { uri } });
  expect((await editor.next()).diagnostics).toMatchObject([{ code: "ir/return-type", range: { start: { line: 2 } } }]);
});
