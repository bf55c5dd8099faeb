import { expect, test } from "vitest";
import { nearest } from "./suggest.ts";

test("a short word is matched across a swap or a missing letter, but not to a shorter word that means something else", () => {
  expect(["jsno", "jsn", "Mean"].map((word) => nearest(word, ["json", "Max", "Min"]))).toEqual([
    "json",
    "json",
    undefined,
  ]);
});
