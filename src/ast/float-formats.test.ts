import { describe, expect, test } from "vitest";
import { floatFormat, floatFromBits, roundToFormat } from "./float-formats.ts";
import { bf16, f16 } from "./make-type.ts";

/** The magnitude of a finite pattern, exactly, in units of the smallest subnormal. */
function exactUnits(magnitudeBits, fractionBits) {
  const exponent = BigInt(magnitudeBits >> fractionBits);
  const fraction = BigInt(magnitudeBits % 2 ** fractionBits);
  return exponent === 0n ? fraction : (fraction + (1n << BigInt(fractionBits))) << (exponent - 1n);
}

describe.each([
  { type: f16, fractionBits: 10, unit: 2 ** -24, infinity: 0x7c00 },
  { type: bf16, fractionBits: 7, unit: 2 ** -133, infinity: 0x7f80 },
])("$type.text", ({ type, fractionBits, unit, infinity }) => {
  const format = floatFormat(type);
  const exact = (bits) => Number(exactUnits(bits, fractionBits)) * unit;
  const valueAt = (bits) => (bits === infinity ? Number.POSITIVE_INFINITY : exact(bits));
  const patterns = Array.from({ length: 65_536 }, (_, bits) => ({
    bits,
    sign: bits >> 15 ? -1 : 1,
    size: bits & 0x7fff,
  }));

  test("all 65,536 patterns decode exactly, and round to themselves", () => {
    const wrong = patterns.filter(({ bits, sign, size }) => {
      const expected = size > infinity ? Number.NaN : sign * valueAt(size);
      return (
        !Object.is(floatFromBits(BigInt(bits), format), expected) ||
        !Object.is(roundToFormat(expected, format), expected)
      );
    });
    expect(wrong).toEqual([]);
  });

  test("between each pattern and the next, the nearer wins and a tie goes to the even one", () => {
    const wrong = patterns.filter(({ sign, size }) => {
      if (size >= infinity) return false;
      const tie = (exact(size) + exact(size + 1)) / 2;
      const roundsTo = (value, bits) => Object.is(roundToFormat(sign * value, format), sign * valueAt(bits));
      const [below, above] = [tie * (1 - 2 ** -50), tie * (1 + 2 ** -50)];
      return !(roundsTo(below, size) && roundsTo(above, size + 1) && roundsTo(tie, size + (size % 2)));
    });
    expect(wrong).toEqual([]);
  });
});

test("the bits of -0 are NaN in the formats that have one zero", () => {
  const read = (text) => floatFromBits(0x80n, floatFormat({ text }));
  expect(["f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E5M2FNUZ", "f8E4M3FN"].map(read)).toEqual([NaN, NaN, NaN, -0]);
});
