import { bitWidth, elementCount, elementOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { registryTypeOf } from "../../dialects/tf-registry-binding.ts";

/** Quantized types are grouped by storage type, since nearly every tensor has a scale of its own. */
export function typeName(type: Type | undefined): string | undefined {
  const element = type && elementOf(type);
  if (element?.kind !== "quantized") return type && registryTypeOf(type);
  return element.storage ? `quantized ${element.storage.signed ? "i" : "u"}${element.storage.width}` : "calibrated";
}

export function bytesOf(type: Type | undefined): number | undefined {
  const bits = type && bitWidth(elementOf(type));
  const count = type?.kind === "tensor" ? elementCount(type) : 1;
  return bits === undefined || count === undefined ? undefined : Math.ceil((count * bits) / 8);
}
