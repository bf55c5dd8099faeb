import { expect, test } from "vitest";
import { outputOf, parseJsonLines } from "./script.ts";

test("gives what a program prints, or why it failed", () => {
  expect(outputOf(process.execPath, ["-p", "6 * 7"])).toBe("42\n");
  const complaining = ["-e", "console.error('no such module'); process.exit(1)"];
  expect(() => outputOf(process.execPath, complaining)).toThrow(/failed: no such module$/);
  expect(() => outputOf("./no-such-program", [])).toThrow(/^\.\/no-such-program failed: .*ENOENT/);
});

test("leaves out the line that a stopped run did not finish", () => {
  expect(parseJsonLines('1\n"two"\n{"thr')).toEqual([1, "two"]);
});
