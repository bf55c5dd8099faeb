import type { RandomAccess } from "../../source/generated.ts";
import { BoundedBytes } from "../binary/bounded-bytes.ts";
import { GeneratedText } from "../binary/generated-text.ts";
import type { Reader } from "../reader.ts";
import { MAGIC, readContainer } from "./container.ts";
import { IrReader } from "./ir.ts";
import { ModuleWriter } from "./module-writer.ts";

export const startsAsBytecode = (bytes: Buffer): boolean => bytes.subarray(0, MAGIC.length).equals(MAGIC);

export function writeBytecode(bytes: RandomAccess, text: GeneratedText): void {
  const container = readContainer(new BoundedBytes(bytes, "MLIR bytecode"));
  new ModuleWriter(container, text).write(new IrReader(container).read());
}

/** Reads MLIR bytecode, and so StableHLO's portable artifacts. `docs/bytecode.md` describes the text that it gives. */
export const bytecode: Reader = {
  recognizes: startsAsBytecode,
  read(content) {
    const bytes = content.randomAccess();
    const text = new GeneratedText(bytes.length);
    writeBytecode(bytes, text);
    return text.finish(content.path);
  },
};
