import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";
import { findInputs } from "./find-inputs.ts";

function tree(names, contents = {}) {
  const project = testProject({ ...Object.fromEntries(names.map((name) => [name, ""])), ...contents });
  const find = async (...args) =>
    (await findInputs(args.map(project.path), async () => ({ extensions: ["mlir"] }))).paths.map((path) =>
      relative(project.folder, path),
    );
  return { ...project, find };
}

test("a folder gives its .mlir files in order, whatever their case, and skips node_modules", async () => {
  const { find } = tree([
    "b.mlir",
    "a/Z.MLIR",
    "a/notes.txt",
    "node_modules/x/c.mlir",
    ".hidden/d.mlir",
    "e.mlir/f.mlir",
  ]);
  expect(await find(".")).toEqual([".hidden/d.mlir", "a/Z.MLIR", "b.mlir", "e.mlir/f.mlir"]);
});

test("each .gitignore governs its folder, up to the root of the repository", async () => {
  const { find } = tree([".git/HEAD", "m/a.mlir", "m/a.tmp.mlir", "m/keep.tmp.mlir", "m/out/b.mlir", "m/sub/a.mlir"], {
    ".gitignore": "*.tmp.mlir\r\nout/\r\n",
    "m/.gitignore": "!keep.tmp.mlir\n/a.mlir\n",
  });
  expect(await find("m")).toEqual(["m/keep.tmp.mlir", "m/sub/a.mlir"]);
  expect(await find("m/a.tmp.mlir", "m/out")).toEqual(["m/a.tmp.mlir", "m/out/b.mlir"]);
});

test("a loop of links ends, a file keeps its own name, and a broken link stays to be reported", async () => {
  const { find, path } = tree(["m/real/a.mlir", "elsewhere/b.mlir"]);
  symlinkSync("..", path("m/real/up"));
  symlinkSync("real", path("m/alias"));
  symlinkSync("../elsewhere", path("m/linked"));
  symlinkSync("self.mlir", path("m/self.mlir"));
  expect(await find("m")).toEqual(["m/linked/b.mlir", "m/real/a.mlir", "m/self.mlir"]);
});

test("globs match, but a name that exists is taken as it is", async () => {
  const { find } = tree(["a.mlir", "[a].mlir", "d/b.mlir", "d/b.log", "d/e/c.mlir"]);
  expect(await find("[a].mlir")).toEqual(["[a].mlir"]);
  expect(await find("*/*.{log,mlir}")).toEqual(["d/b.log", "d/b.mlir"]);
  expect(await find("d/**")).toEqual(["d/b.mlir", "d/e/c.mlir"]);
  expect(await find("**/c.mlir", "d", "d/b.mlir")).toEqual(["d/e/c.mlir", "d/b.mlir"]);
});

test("parentheses in a glob are those of a name", async () => {
  const { find } = tree(["m (old)/a (1).mlir", "m old/a 1.mlir"]);
  expect(await find("m (old)/*.mlir")).toEqual(["m (old)/a (1).mlir"]);
  expect(await find("*/a (1).mlir")).toEqual(["m (old)/a (1).mlir"]);
});

test("an argument that matches nothing stays, to be reported", async () => {
  expect(await tree(["a.mlir"]).find("a.mlir", "gone.mlir", "*.ir")).toEqual(["a.mlir", "gone.mlir", "*.ir"]);
});

test("no input at all is refused, naming .gitignore where that is why", async () => {
  await expect(tree(["a.txt"]).find(".")).rejects.toThrow(/^no \.mlir file found in \S+$/);
  await expect(tree(["a.mlir"], { ".gitignore": "*.mlir" }).find(".")).rejects.toThrow(/\.gitignore hides 1 path/);
});
