// What `jax.export.Exported.serialize()` writes: a FlatBuffer around a portable artifact.
import { ByteBuffer } from "flatbuffers";
import { BoundedBytes } from "../binary/bounded-bytes.ts";
import { FileBuffer, fieldAt } from "../binary/file-buffer.ts";
import { GeneratedText } from "../binary/generated-text.ts";
import type { Reader } from "../reader.ts";
import { startsAsBytecode, writeBytecode } from "./reader.ts";

/** The slots of two fields of `Exported`, in jax/_src/export/serialization.fbs. */
const MODULE = 13;
const GRADIENT = 17;

/** The function and its gradients. The limit also ends a cycle in a damaged file. */
const MOST_FUNCTIONS = 16;

/** Where the module of the function is, and then that of each gradient that was exported with it. */
function* moduleFields(buffer: ByteBuffer): Generator<number | undefined> {
  let table = buffer.__indirect(0);
  for (let count = 0; count < MOST_FUNCTIONS; count++) {
    yield fieldAt(buffer, table, MODULE);
    const gradient = fieldAt(buffer, table, GRADIENT);
    if (!gradient) return;
    table = buffer.__indirect(gradient);
  }
}

/** Reads each function of an export as a module of its own. */
export const jaxExport: Reader = {
  // The file has no identifier. It is built from its end, so the module of the last gradient starts near its head.
  recognizes(head) {
    const buffer = new ByteBuffer(head);
    const startOf = (field: number) => Math.max(0, buffer.__vector(field));
    return [...moduleFields(buffer)].some((field) => field && startsAsBytecode(head.subarray(startOf(field))));
  },
  read(content) {
    const file = new BoundedBytes(content.randomAccess(), "JAX export");
    const buffer = new FileBuffer(file);
    const text = new GeneratedText(file.length);
    for (const [at, field] of [...moduleFields(buffer)].entries()) {
      if (!field) throw file.damaged("a function has no module");
      if (at > 0) text.line("// -----");
      writeBytecode(file.window(buffer.__vector(field), buffer.__vector_len(field), "its module"), text);
    }
    return text.finish(content.path);
  },
};
