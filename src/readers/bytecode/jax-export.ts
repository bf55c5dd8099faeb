// What `jax.export.Exported.serialize()` writes: a FlatBuffer around a portable artifact.
import { ByteBuffer } from "flatbuffers";
import { BoundedBytes } from "../binary/bounded-bytes.ts";
import { FileBuffer } from "../binary/file-buffer.ts";
import { GeneratedText } from "../binary/generated-text.ts";
import type { Reader } from "../reader.ts";
import { startsAsBytecode, writeBytecode } from "./reader.ts";

/** The slots of two fields of `Exported`, in jax/_src/export/serialization.fbs. */
const MODULE = 13;
const GRADIENT = 17;

/** Where a field of a table is, or 0 if it is absent. */
function fieldAt(buffer: ByteBuffer, table: number, slot: number): number {
  const offset = buffer.__offset(table, 4 + 2 * slot);
  return offset && table + offset;
}

/** Reads the function, and then each gradient that was exported with it, as a module of its own. */
export const jaxExport: Reader = {
  // The file has no identifier. A FlatBuffer is built from its end, so the module starts close to the root table.
  recognizes(head) {
    const buffer = new ByteBuffer(head);
    const field = fieldAt(buffer, buffer.__indirect(0), MODULE);
    return field > 0 && startsAsBytecode(head.subarray(Math.max(0, buffer.__vector(field))));
  },
  read(content) {
    const file = new BoundedBytes(content.randomAccess(), "JAX export");
    const buffer = new FileBuffer(file);
    const text = new GeneratedText(file.length);
    for (let table = buffer.__indirect(0); ; ) {
      const module = fieldAt(buffer, table, MODULE);
      if (!module) throw file.damaged("a function has no module");
      const [start, length] = [buffer.__vector(module), buffer.__vector_len(module)];
      writeBytecode(file.window(start, length, "its module"), text);
      const gradient = fieldAt(buffer, table, GRADIENT);
      if (!gradient) return text.finish(content.path);
      table = buffer.__indirect(gradient);
      // So no chain of gradients can read the same bytes twice.
      if (table < start + length || buffer.__vector(fieldAt(buffer, table, MODULE)) < table) {
        throw file.damaged("a gradient overlaps its function");
      }
      text.line("// -----");
    }
  },
};
