import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { portablePath, uriOfPortablePath, withinCurrentFolder } from "./paths.ts";

test.each([
  ["C:\\repo\\models\\a b.mlir", "models/a b.mlir", "models/a%20b.mlir"],
  ["c:/REPO/models/a.mlir", "models/a.mlir", "models/a.mlir"],
  ["C:\\other\\a#1.mlir", "../other/a#1.mlir", "../other/a%231.mlir"],
  ["D:\\dumps\\a.mlir", "D:/dumps/a.mlir", "file:///D:/dumps/a.mlir"],
  ["\\\\server\\share\\a.mlir", "//server/share/a.mlir", "file://server/share/a.mlir"],
])("on Windows, %s from C:\\repo is %s", (path, portable, uri) => {
  expect(portablePath(path, "C:\\repo", win32)).toBe(portable);
  expect(uriOfPortablePath(portable, win32)).toBe(uri);
});

test("elsewhere, a backslash or a colon is part of a name", () => {
  expect(uriOfPortablePath(portablePath("/repo/C:/a\\b.mlir", "/repo", posix), posix)).toBe("C%3A/a%5Cb.mlir");
});

test.each([
  ["c:\\repo\\train.py", "train.py"],
  ["C:/repo/src/train.py", "src\\train.py"],
  ["C:\\repository\\train.py", "C:\\repository\\train.py"],
  ["D:\\repo\\train.py", "D:\\repo\\train.py"],
  ["train.py", "train.py"],
])("on Windows, %s is shown in C:\\repo as %s", (path, shown) => {
  expect(withinCurrentFolder(path, "C:\\repo", win32)).toBe(shown);
});
