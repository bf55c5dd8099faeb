import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";
import { readSource } from "./read-source.ts";
import { TextBuilder } from "./text-builder.ts";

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

  test("reads each stray byte as one Latin-1 character, beside UTF-8", () => {
    const bytes = Buffer.concat([Buffer.from('"caf\xE9\xA0" ', "latin1"), Buffer.from('"尺"')]);
    expect(read(bytes).text).toBe('"café\xA0" "尺"');
  });

  test.runIf(process.platform === "linux")("opens a file whose name is Latin-1", () => {
    const { path } = testProject();
    writeFileSync(Buffer.from(path("caf\xE9.mlir"), "latin1"), "module {}");
    expect(readSource(path("caf\uFFFD.mlir")).text).toBe("module {}");
  });

  test("takes carriage returns as line breaks where there are no others", () => {
    expect(read("// a\rmodule {\r}").lineCount).toBe(3);
  });
});

describe("hex payloads", () => {
  function build(text, chunkSize) {
    const builder = new TextBuilder();
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; at += chunkSize) builder.add(bytes.subarray(at, at + chunkSize));
    return builder.finish("a.mlir");
  }

  test("are cut only above 4,096 digits", () => {
    const kept = `"0x${"aB".repeat(2048)}"`;
    expect(build(kept, 1000).text).toBe(kept);
    const cut = build(`"0x${"aB".repeat(2049)}"`, 1000);
    expect(cut.text).toBe(`"0x${"aB".repeat(8)}"`);
    expect(cut.removedBetween(0, cut.text.length)).toBe(4098 - 16);
  });

  test.each(["G", "g", "/", ":", "@", "`", "é"])("are not long strings that have a %s near their start", (stray) => {
    const text = `"0x${"0".repeat(200)}${stray}${"0".repeat(5003)}"`;
    expect(build(text, 4096).text).toBe(text);
  });

  test("end with their line, and before an escaped quote", () => {
    const [long, cut] = [5000, 16].map((digits) => `"0x${"0".repeat(digits)}`);
    expect(build(`${long}\n"next"`, 4096).text).toBe(`${cut}\n"next"`);
    expect(build(`${long}\\" and on"`, 4096).text).toBe(`${cut}\\" and on"`);
  });

  test("move no position, however the chunks fall", () => {
    const payload = fc.integer({ min: 4090, max: 9000 }).map((digits) => `"0x${"f".repeat(digits)}"`);
    const piece = fc.oneof(payload, fc.constantFrom('"', '"0', '"0x"', '"0x@', "\n", "é", "𝛼", " ", "@", "@"));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), fc.constantFrom(2, 7, 4099, 5000, 1 << 19), (pieces, size) => {
        const text = pieces.join("");
        const source = build(text, size);
        const written = text
          .split("\n")
          .flatMap((line, index) =>
            [...line.matchAll(/@/g)].map((match) => ({ line: index + 1, column: match.index + 1 })),
          );
        expect([...source.text.matchAll(/@/g)].map(({ index }) => source.position(index))).toEqual(written);
        expect(source.text).toBe(text.replace(/("0xf{16})f{4081,}/g, "$1"));
      }),
      { seed: 6, numRuns: 60 },
    );
  });

  test("do not count towards the longest text, which is refused by name", () => {
    const builder = new TextBuilder(2e6);
    builder.add(Buffer.from(`"0x${"0".repeat(3e6)}"`));
    expect(() => builder.add(Buffer.alloc(2e6, " "))).toThrow(/over 2 million characters.*elide/);
  });
});

describe("other formats", () => {
  const bytes = (text) => Buffer.from(text, "latin1");

  test.each([
    [
      "a.mlirbc",
      bytes("ML\xEFR\x0DMLIR22.0.0\0"),
      /MLIR bytecode.*mlir-opt --allow-unregistered-dialect \S+a\.mlirbc \| mlir-lint -$/,
    ],
    ["a.mlir", bytes("ML\xEFR\x0DStableHLO_v1.9.0\0"), /StableHLO bytecode.*deserialize_portable_artifact/],
    ["a.tflite", bytes("\x1C\0\0\0TFL3\x14\0"), /TFLite model.*Analyzer\.analyze/],
    ["saved_model.pb", bytes("\x08\x01\x12\x83"), /SavedModel.*convert_saved_model/],
    ["a.pb", bytes("\n\x4F\n\x01x\x12\x0BPlaceholder"), /GraphDef, not.*GraphDef\.FromString/],
    ["a.pbtxt", 'node {\n  name: "x"\n', /GraphDef in text form.*convert_graph_def/],
    ["a.txt", "HloModule jit_f, is_scheduled=true\n", /HLO text.*hlo_module_from_text/],
    ["it's.mlir.gz", gzipSync("module {}"), /gzip -dc '\S+it'\\''s\.mlir\.gz' \| mlir-lint -$/],
    ["a.keras", bytes("PK\x03\x04"), /Keras model/],
    ["a.png", bytes("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"), /a\.png: it is a binary file, not text MLIR$/],
  ])("says what to do with %s", (name, content, message) => expect(() => read(content, name)).toThrow(message));

  test("takes the folder of a SavedModel for one", () => {
    const { path } = testProject({ "export/saved_model.pb": "" });
    expect(() => readSource(path("export"))).toThrow(/it is a SavedModel.*\/export \| mlir-lint -$/);
  });

  test("reads a log with colour codes, and text with one stray control character", () => {
    expect(read(`${"\x1B[1mINFO\x1B[0m\n".repeat(9)}module {}\x01`).lineCount).toBe(10);
  });
});
