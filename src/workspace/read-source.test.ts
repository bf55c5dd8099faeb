import { describe, expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";
import { readSource } from "./read-source.ts";

const read = (content, name = "a.mlir") => readSource(testProject({ [name]: content }).path(name));

describe("encodings", () => {
  const text = 'module attributes {a.b = "größe 𝛼 尺"} {\r\n}';
  const utf16 = Buffer.from(text, "utf16le");
  const marked = Buffer.from(`\uFEFF${text}`, "utf16le");

  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a byte-order mark", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16 LE", marked],
    ["UTF-16 BE", Buffer.from(marked).swap16()],
    ["UTF-16 LE with no mark", utf16],
    ["UTF-16 BE with no mark", Buffer.from(utf16).swap16()],
  ])("reads %s", (_, bytes) => expect(read(bytes).text).toBe(text));

  test("reads a byte that is not UTF-8 as U+FFFD, and the UTF-8 beside it as it is", () => {
    const bytes = Buffer.concat([Buffer.from('"caf\xE9 \xA0" ', "latin1"), Buffer.from('"尺"')]);
    expect(read(bytes).text).toBe('"caf\uFFFD \uFFFD" "尺"');
  });

  test("takes carriage returns as line breaks where there are no others", () => {
    expect(read("// a\rmodule {\r}").lineCount).toBe(3);
  });
});

describe("other formats", () => {
  const bytes = (text) => Buffer.from(text, "latin1");

  test.each([
    ["a.mlir", bytes("ML\xEFR\x0DStableHLO_v1.9.0\0"), /MLIR bytecode is cut short or damaged/],
    ["a.tflite", bytes("\x1C\0\0\0TFL3\x14\0"), /TFLite model is cut short or damaged/],
    ["saved_model.pb", bytes("\x08\x01\x12\x83"), /SavedModel.*convert_saved_model/],
    ["a.pb", bytes("\n\x4F\n\x01x\x12\x0BPlaceholder"), /GraphDef, not.*GraphDef\.FromString/],
    ["a.pbtxt", 'node {\n  name: "x"\n', /GraphDef in text form.*convert_graph_def/],
    ["a.txt", "HloModule jit_f, is_scheduled=true\n", /HLO text.*hlo_module_from_text/],
    ["a.keras", bytes("PK\x03\x04"), /Keras model/],
    ["a.png", bytes("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"), /a\.png: it is a binary file, not text MLIR$/],
  ])("says what to do with %s", (name, content, message) => expect(() => read(content, name)).toThrow(message));

  test("takes the folder of a SavedModel for one", () => {
    const { path } = testProject({ "export/saved_model.pb": "" });
    expect(() => readSource(path("export"))).toThrow(
      /it is a SavedModel.*\/export \| mlir-lint - --rule input\/empty=error$/,
    );
  });

  test("reads a log with colour codes, and text with one stray control character", () => {
    expect(read(`${"\x1B[1mINFO\x1B[0m\n".repeat(9)}module {}\x01`).lineCount).toBe(10);
  });
});
