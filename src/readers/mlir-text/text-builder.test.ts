import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextBuilder } from "./text-builder.ts";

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

  test.each([7, 1000, 1 << 19])("stay where they list the members of a collective, in chunks of %i", (size) => {
    const text = `{replica_groups = dense<"0x${"0".repeat(8192)}">}`;
    expect(build(text, size).text).toBe(text);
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
