import { isCaptured } from "../../analysis/captures.ts";
import { isHousekeeping } from "../../analysis/placement.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { entryBlock, signatureOf, symbolName, terminatorOf } from "../../ast/navigation.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { elementTypeFacts } from "../../targets/element-types.ts";
import { defineRule, type Finding, type Place } from "../rule.ts";
import { oneOp } from "./examples.ts";

const TAKEN = "DLPack carries i1, integers of 8 to 64 bits, f16, bf16, f32, f64 and complex numbers";

function adviceFor(element: Type): string {
  if (element.kind === "float") return "cast it to f16 or f32 at the boundary, or bitcast it to ui8";
  if (element.kind === "integer") return "widen it to 8 bits at the boundary";
  const quantized = element.kind === "quantized" || element.text.includes("int");
  return quantized
    ? "pass its plain integers and its scale, or dequantize it first"
    : "pass tensors of numbers instead";
}

export const dlpackElementType = defineRule({
  id: "target/dlpack-element-type",
  severity: "error",
  verifier: false,
  targets: ["dlpack"],
  summary: "On dlpack, the arguments and results of a public function must have element types that DLPack carries.",
  why: "TensorFlow's to_dlpack and from_dlpack refuse 8-bit floats, 4-bit integers, quantized types, strings, resources and variants. The types inside the function do not matter.",
  examples: { failing: oneOp("tf.Identity", "f8E5M2"), passing: oneOp("tf.Identity", "bf16") },
  ops: ["func.func"],
  check(func, { report, uncheckedOn }) {
    const isPublic = (asString(func.attributes.get("sym_visibility")) ?? "public") === "public";
    const signature = signatureOf(func);
    if (!isPublic || !signature || isHousekeeping(func)) return;

    const crossing = [...signature.inputs, ...signature.results];
    if (crossing.some((type) => type.kind !== "tensor" || !elementTypeFacts(type))) uncheckedOn("dlpack", func);

    function check(what: string, type: Type, details: Place & Pick<Finding, "cause">): void {
      const element = dataTypeOf({ type });
      const facts = elementTypeFacts(type);
      if (type.kind !== "tensor" || !element || !facts || facts.dlpack) return;
      report({
        ...details,
        message: `${what} of @${symbolName(func)} has element type ${showType(element)}, which cannot cross DLPack`,
        notes: [TAKEN],
        help: adviceFor(element),
      });
    }

    for (const value of entryBlock(func)?.args ?? []) {
      if (!isCaptured(value)) check(`argument ${value.name}`, value.type, { value });
    }
    for (const [index, type] of signature.results.entries()) {
      const cause = typeCauseOf(terminatorOf(func)?.operands[index]);
      // A type that comes in through an argument has been reported there.
      if (!(cause && "value" in cause)) check(`result ${index}`, type, { op: func, cause });
    }
  },
});
