import { isModelFile } from "../../analysis/flatbuffer.ts";
import { storageRange } from "../../ast/make-type.ts";
import { isWideBias, storageProblem, WIDEST_STORAGE } from "../../ast/quantized-limits.ts";
import { storageName } from "../../ast/type-queries.ts";
import type { QuantizedStorage } from "../../ast/types.ts";
import { quantTypeExample } from "../checks/quant/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function storageFinding(storage: QuantizedStorage): Finding | undefined {
  const problem = storageProblem(storage);
  if (!problem) return undefined;
  const { signed, width, min, max } = storage;
  const [name, full] = [storageName(storage), storageRange(signed, width)];
  if (problem === "width") {
    const help =
      width === 64 ? "use i32 storage, or a plain i64 tensor for a 64-bit bias" : "use i8, i16 or i32 storage";
    return { message: `quantized storage type ${name} is not allowed: it must have 1 to ${WIDEST_STORAGE} bits`, help };
  }
  const range = `storage range ${min}:${max} of a quantized type`;
  if (problem === "range empty") {
    const help = `write the lower limit first, as in ${name}<${full.min}:${full.max}>`;
    return { message: `${range} is empty: its minimum must be below its maximum`, help };
  }
  const meantUnsigned = signed && min >= 0 && max <= 2 * full.max + 1;
  const help = meantUnsigned ? `use u${width} storage` : "narrow the range, or use a storage type that holds it";
  return { message: `${range} does not fit ${name}, which holds ${full.min} to ${full.max}`, help };
}

export const storageType = defineRule({
  id: "quant/storage-type",
  severity: "error",
  stage: "verifier",
  summary: "A quantized type stores integers of 1 to 32 bits, in a range that they can hold.",
  why: "MLIR refuses to parse any other. A narrowed range must lie inside the integer type's, with its minimum below its maximum. Only a .tflite file may hold i64, which is its type for the bias of an int16 layer.",
  references: ["llvm:mlir/lib/Dialect/Quant/IR/QuantTypes.cpp"],
  examples: examplePair(quantTypeExample, "uniform<i8<0:255>:f32, 0.1>", "uniform<u8<0:255>:f32, 0.1>"),
  *checkModule(module) {
    for (const { type, span } of module.quantizedTypes) {
      if (type.storage && isWideBias(type.storage) && isModelFile(module)) continue;
      const finding = type.storage && storageFinding(type.storage);
      if (finding) yield { ...finding, at: span };
    }
  },
});
