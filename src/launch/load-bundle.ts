// Compiling the bundle takes longer than linting a small model, so it is loaded with V8's code cache.
// Under another version of Node, V8 refuses the cache and compiles as usual.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import type * as Bundle from "./bundle.ts";

function cachedCode(file: URL): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** `beside` is the URL of a file in the bundle's folder. */
export function loadBundle(beside: URL | string, require: NodeJS.Require) {
  const [source, cache] = [new URL("./bundle.js", beside), new URL("./bundle.cache", beside)];
  const script = new Script(readFileSync(source, "utf8"), { filename: source.href, cachedData: cachedCode(cache) });
  // The bundle is one function. It takes the `require` and the URL that Node would give to a module.
  const bundle: typeof Bundle = script.runInThisContext()(require, source.href);
  return { bundle, script, cache };
}
