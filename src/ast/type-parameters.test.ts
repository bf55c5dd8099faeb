import { expect, test } from "vitest";
import { parametersDiffer } from "./type-parameters.ts";

test.each([
  ["4", "8"],
  ["4, f32", "4, f16"],
  ["4x?xf32", "4x8x2xf32"],
  ["width = 4, access = read", "width = 4, access = write"],
])("<%s> differs from <%s>", (a, b) => expect(parametersDiffer(a, b)).toBe(true));

test.each([
  ["4 x f32", "4xf32"],
  ["16", "0x10"],
  ["0x10", "0x010"],
  ["1.0", "1.00"],
  ["1", "true"],
  ["4", "4, 0"],
  ["!element", "f32"],
  ["#rows", "#columns"],
  ["a = 1, b = 2", "b = 2, a = 1"],
])("<%s> may be <%s>", (a, b) => expect(parametersDiffer(a, b)).toBe(false));

test("a long run of question marks does not take quadratic time", () => {
  expect(parametersDiffer("?".repeat(1e6), "4")).toBe(false);
});
