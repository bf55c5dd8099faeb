import { execFileSync } from "node:child_process";
import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { shellWord } from "./shell.ts";

test.each([
  ["C:\\models\\a.pb", "C:\\models\\a.pb"],
  ["C:\\my models\\it's.pb", '"C:\\my models\\it\'s.pb"'],
  ["my export\\", '"my export\\\\"'],
  ["a&b,c.pb", '"a&b,c.pb"'],
  ["-a.pb", ".\\-a.pb"],
])("on Windows, %s is written %s", (path, word) => expect(shellWord(path, win32)).toBe(word));

test.each(["a b", "it's", "$HOME`id`", "a\\b*", "~"])("a POSIX shell reads %s back", (path) =>
  expect(execFileSync("sh", ["-c", `printf %s ${shellWord(path, posix)}`], { encoding: "utf8" })).toBe(path),
);
