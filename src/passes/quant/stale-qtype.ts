import { asType } from "../../ast/attribute-queries.ts";
import { soundTypeOf } from "../../ast/quantized.ts";
import { quantizedElementOf, sameType, showType } from "../../ast/type-queries.ts";
import { forOps } from "../checks/combine.ts";
import { settingAttribute } from "../checks/fixes.ts";
import { quantized } from "../checks/quant/examples.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const quantizeWith = (scale: string) =>
  exampleOf("tfl.quantize", ["tensor<8xf32>"], quantized("8", "i8", "0.5"), `qtype = ${quantized("8", "i8", scale)}`);

export const staleQtype = defineRule({
  id: "quant/stale-qtype",
  severity: "warning",
  stage: "runtime",
  summary: "The qtype of tfl.quantize or of a quantized constant has the element type of its result.",
  why: "The parameters are written twice, and no verifier compares them. Converter passes read the attribute and the exporter reads the result, so an edit to one of them takes effect only in part.",
  references: ["litert:tflite/converter/ir/tfl_ops.td"],
  examples: examplePair(quantizeWith, "0.25", "0.5"),
  checks: forOps(["tfl.quantize", "tfl.pseudo_qconst", "tfl.pseudo_sparse_qconst"], (op) => {
    const at = op.attribute("qtype");
    const [written, actual] = [quantizedElementOf(asType(at.attribute)), soundTypeOf(op.result())];
    if (!written || !actual || sameType(written, actual)) return undefined;
    const message = `qtype of ${op.name} has element type ${showType(written)}, but its result has ${showType(actual)}`;
    return { at, message, help: "write the same type in both places", fix: settingAttribute(at, op.result().type) };
  }),
});
