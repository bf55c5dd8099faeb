import { storedAs } from "../../ast/quantized.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { exampleOf, examplePair } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** Constants of fewer bits than this may be written one to a byte, and are packed on export. */
const BYTE = 8;

const valueFitsResult: Check = (op) => {
  const [value, result] = [op.attribute("value"), op.result()];
  const [written, { element }, wanted] = [
    value.attribute?.kind === "elements" ? value.element : undefined,
    result,
    storedAs(result),
  ];
  if (!element || !wanted || (written?.kind !== "integer" && written?.kind !== "float")) return undefined;
  const width = bitWidth(element) ?? written.width;
  const isInteger = element.kind === "integer" || element.kind === "quantized";
  const fits = isInteger
    ? written.kind === "integer" && [width, Math.max(width, BYTE)].includes(written.width)
    : written.text === wanted;
  if (fits) return undefined;
  const message = `value of ${op.name} holds ${written.text}, but its result is stored as ${wanted}`;
  return { at: value, message, help: `write the value in ${isInteger ? `i${width}` : wanted}` };
};

const constant = (value: string) => exampleOf("tfl.pseudo_const", [], "tensor<2xf32>", `value = ${value}`);

export const tflConstantType = defineRule({
  id: "op/tfl-constant-type",
  severity: "warning",
  stage: "runtime",
  summary:
    "The value of a TFLite constant must have the element type of its result, or a quantized result's storage width.",
  why: "No verifier compares them. The exporter writes the value's bytes under the result's type, so the model holds other numbers than the text shows, or fails to load.",
  references: ["litert:tflite/converter/flatbuffer_export.cc"],
  examples: examplePair(constant, "dense<1> : tensor<2xi32>", "dense<1.0> : tensor<2xf32>"),
  checks: forOps(["tfl.pseudo_const", "tfl.pseudo_qconst"], valueFitsResult),
});
