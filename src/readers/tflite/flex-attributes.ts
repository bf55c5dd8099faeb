import { Reference } from "flatbuffers/mjs/flexbuffers/reference.js";
import type { RandomAccess } from "../../source/generated.ts";
import { floatLiteral, identifier, stringLiteral } from "../binary/literals.ts";

export const LONGEST_FLEXBUFFER = 1 << 12;
const READS_PER_BYTE = 8;
const DEEPEST = 8;

/** The library follows any offset, so a FlexBuffer that shares its parts could keep it busy for ever. */
class MeteredView extends DataView<ArrayBuffer> {
  private readsLeft = READS_PER_BYTE * this.byteLength;

  override getUint8(offset: number): number {
    if (this.readsLeft-- < 0) throw new RangeError("the FlexBuffer refers to itself");
    return super.getUint8(offset);
  }
}

function attributeOf(value: Reference, depth: number): string {
  if (value.isBool()) return String(value.boolValue());
  if (value.isInt()) return `${BigInt.asIntN(64, BigInt(value.intValue() ?? 0))} : i64`;
  if (value.isFloat()) return `${floatLiteral(value.floatValue() ?? 0, "f64")} : f64`;
  if (value.isString()) return stringLiteral(value.stringValue() ?? "");
  if (depth === DEEPEST || !(value.isMap() || value.isVector())) return "unit";
  // `toObject` gives the keys, but does not tell 1.0 from 1.
  const keys = Object.keys(value.toObject() as object);
  if (value.isVector()) return `[${keys.map((_, index) => attributeOf(value.get(index), depth + 1)).join(", ")}]`;
  // The library's own types leave out that `get` takes a key.
  const entry = (key: string) => `${identifier(key)} = ${attributeOf(value.get(key as never), depth + 1)}`;
  return `{${keys.filter(Boolean).map(entry).join(", ")}}`;
}

/**
 * A FlexBuffer map as an MLIR dictionary. Undefined where the bytes are too many, or are not such a map. That is no
 * damage, since an op may keep its options in any format.
 */
export function flexDictionary(data: RandomAccess): string | undefined {
  if (data.length > LONGEST_FLEXBUFFER) return undefined;
  const bytes = Uint8Array.from(data.read(0, data.length));
  // The last two bytes are the root's type and width.
  const [type = 0, width = 0] = bytes.subarray(-2);
  const root = new Reference(new MeteredView(bytes.buffer), bytes.length - 2 - width, Math.log2(width), type, "/");
  try {
    return root.isMap() ? attributeOf(root, 0) : undefined;
  } catch {
    return undefined;
  }
}
