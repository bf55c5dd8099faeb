import { asType } from "../../../ast/attribute-queries.ts";
import { quantizedElementOf, sameType, showType } from "../../../ast/type-queries.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule } from "../../rule.ts";
import { quantized } from "../examples.ts";
import { soundTypeOf } from "../types/uniform.ts";

export const staleQtype = defineRule({
  id: "quant/stale-qtype",
  severity: "warning",
  verifier: false,
  summary: "The qtype of tfl.quantize or of a quantized constant has the element type of its result.",
  why: "The parameters stand twice, and no verifier compares them. Converter passes read the attribute and the exporter reads the result, so an edit to one of them takes effect only in part.",
  examples: examplePair(
    (scale) =>
      exampleOf(
        "tfl.quantize",
        ["tensor<8xf32>"],
        quantized("8", "i8", "0.5"),
        `qtype = ${quantized("8", "i8", scale)}`,
      ),
    "0.25",
    "0.5",
  ),
  ops: ["tfl.quantize", "tfl.pseudo_qconst", "tfl.pseudo_sparse_qconst"],
  local: true,
  check(op, { report }) {
    const [written, actual] = [quantizedElementOf(asType(op.attributes.get("qtype"))), soundTypeOf(op.results[0])];
    if (!written || !actual || sameType(written, actual)) return;
    report({
      op,
      part: { attribute: "qtype" },
      message: `qtype of ${op.name} has element type ${showType(written)}, but its result has ${showType(actual)}`,
      help: "write the same type in both places",
    });
  },
});
