import { expect, test } from "vitest";
import { showApart, showReal } from "./real-numbers.ts";

test.each([
  [0.1 * 0.2, "0.02"],
  [1 / 256, "0.00390625"],
  [7.8431368e-9, "7.84314e-9"],
  [1.3e36, "1.3e+36"],
  [0, "0"],
  [Number.NaN, "NaN"],
])("shows %d as %s", (value, text) => {
  expect(showReal(value)).toBe(text);
});

test("shows two close numbers with the digits that tell them apart", () => {
  expect(showApart(0.25, 0.125)).toEqual(["0.25", "0.125"]);
  expect(showApart(0.1, Math.fround(0.1))).toEqual(["0.1", "0.100000001"]);
});
