import picomatch from "picomatch";

/** To picomatch, the parentheses of `model (1).mlir` are a group. This escapes them, except in `@(a|b)` and `(a|b)`. */
export const withPlainParentheses = (glob: string): string => glob.replace(/(?<![@!?*+\\[])\(([^()|]*)\)/g, "[(]$1[)]");

/**
 * Matches relative paths with forward slashes. As in a .gitignore, a glob with no slash matches at any depth, one that
 * matches a folder matches all in it, `!` takes paths out again, and the last glob to match decides.
 */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const tests = globs.map((written) => {
    const glob = withPlainParentheses(written.replace(/^!/, "").replace(/\/$/, ""));
    const anchored = glob === "." ? "**" : glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    return {
      includes: !written.startsWith("!"),
      matches: picomatch([anchored || "**", `${anchored}/**`], { dot: true }),
    };
  });
  return (path) => tests.findLast(({ matches }) => matches(path))?.includes ?? false;
}
