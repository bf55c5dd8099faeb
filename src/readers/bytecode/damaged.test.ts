import fc from "fast-check";
import { expect, test } from "vitest";
import { BYTECODE_FIXTURES, bytecodeFixture } from "../../tools/testing/bytecode-files.ts";
import { rarerOutcomeOfDamage } from "../../tools/testing/damage.ts";
import { contentOf } from "../content.ts";
import { readMlir } from "../read-mlir.ts";

const read = (bytes) => readMlir(contentOf("a.mlirbc", [bytes]));
const files = [...BYTECODE_FIXTURES, "positions.jax"].map(bytecodeFixture);

const at = fc.noBias(fc.nat());
// An odd byte is a whole number, so it leaves the rest of the file in step. A zero starts the longest.
const smallNumber = fc.record({ at, word: fc.nat(40).map((number) => 2 * number + 1), width: fc.constant(1) });
const anyWord = fc.record({
  at,
  word: fc.oneof(fc.constantFrom(0, -8, -1), fc.integer()),
  width: fc.constantFrom(1, 2, 4),
});

// Some attributes are stored as text, so damage can also make a syntax error, as it would in a text file.
test("damaged bytecode is refused with a reason, or gives text that no rule fails on", { timeout: 0 }, () => {
  const edit = fc.oneof(smallNumber, anyWord);
  expect(
    rarerOutcomeOfDamage({ files, edit, read, forbidden: /^(internal|input\/no-mlir)/, seed: 17 }),
  ).toBeGreaterThan(0.05);
});

test.each(["core.v0.mlirbc", "core.v6.mlirbc", "newer.vhlo-1.15.0.mlirbc"])(
  "%s is refused wherever it is cut",
  (name) => {
    const file = bytecodeFixture(name);
    for (let length = 4; length < file.length; length++)
      expect(() => read(file.subarray(0, length))).toThrow(/cut short/);
  },
);
