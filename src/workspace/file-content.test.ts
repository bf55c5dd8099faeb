import { closeSync, openSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { contentOf } from "../readers/content.ts";
import { testProject } from "../tools/testing/test-project.ts";
import { contentOfOpened } from "./file-content.ts";

const BYTES = Buffer.alloc(1_200_000, "0123456");

function ofFile() {
  const path = testProject({ "a.bin": BYTES }).path("a.bin");
  const descriptor = openSync(path, "r");
  onTestFinished(() => closeSync(descriptor));
  return contentOfOpened(descriptor, path);
}

test.each([
  ["a file", ofFile],
  ["a stream that reuses its buffer", () => contentOf("a.bin", ofFile().chunks())],
  ["bytes in memory", () => contentOf("a.bin", [BYTES])],
])("%s can be read in order, or at any offset", (_, open) => {
  expect(open().head.toString("latin1", 0, 9)).toBe("012345601");
  expect(Buffer.concat(Array.from(open().chunks(), (chunk) => Buffer.from(chunk))).equals(BYTES)).toBe(true);

  const bytes = open().randomAccess();
  expect(bytes.length).toBe(BYTES.length);
  expect(bytes.read(700_003, 3).toString()).toBe("345");
  expect(bytes.read(1, 1_000_000).equals(BYTES.subarray(1, 1_000_001))).toBe(true);
  expect(bytes.read(BYTES.length - 2, 2 ** 40)).toHaveLength(2);
  expect(bytes.read(2 ** 40, 4)).toHaveLength(0);
});
