// Compiling the bundle takes longer than linting a small model, so it is loaded with V8's code cache.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import zlib from "node:zlib";
import type * as Bundle from "./bundle.ts";

const SEAL_BYTES = 4;

/**
 * V8 compares only the length of the source, and crashes on damaged code.
 * So the cache ends in a checksum of the code, the bundle, and the machine that it was made for.
 */
function sealOf(code: Buffer, source: Buffer): Buffer {
  const machine = `${process.platform} ${process.arch} ${process.version} ${process.versions.v8}`;
  const seal = Buffer.alloc(SEAL_BYTES);
  seal.writeUInt32LE(zlib.crc32(code, zlib.crc32(source, zlib.crc32(machine))));
  return seal;
}

/** Undefined where the cache is missing or does not fit, and before Node 20.15, which has no `crc32`. */
function cachedCode(file: URL, source: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const code = stored.subarray(0, -SEAL_BYTES);
    return sealOf(code, source).equals(stored.subarray(-SEAL_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** `beside` is the URL of a file in the bundle's folder. */
export function loadBundle(beside: URL | string, require: NodeJS.Require) {
  const [file, cache] = [new URL("./bundle.js", beside), new URL("./bundle.cache", beside)];
  const source = readFileSync(file);
  const script = new Script(source.toString("latin1"), { filename: file.href, cachedData: cachedCode(cache, source) });
  // The bundle is one function. It takes the `require` and the URL that Node would give to a module.
  const bundle: typeof Bundle = script.runInThisContext()(require, file.href);
  const sealedCode = (): Buffer => {
    const code = script.createCachedData();
    return Buffer.concat([code, sealOf(code, source)]);
  };
  return { bundle, script, cache, sealedCode };
}
