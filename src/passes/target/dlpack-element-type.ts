import { isCaptured } from "../../analysis/captures.ts";
import { usesTensorFlow } from "../../analysis/dialects-used.ts";
import { isHousekeeping } from "../../analysis/placement.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { entryBlock, signatureOf, symbolName, terminatorOf } from "../../ast/navigation.ts";
import { dataTypeOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { elementTypeFacts } from "../../targets/element-types.ts";
import { matrixExample } from "../checks/target/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

function adviceFor(element: Type): string {
  if (element.kind === "float") return "cast it to f16 or f32 at the boundary, or bitcast it to ui8";
  if (element.kind === "integer") return "widen it to 8 bits at the boundary";
  const quantized = element.kind === "quantized" || element.text.includes("int");
  return quantized
    ? "pass its plain integers and its scale, or dequantize it first"
    : "pass tensors of numbers instead";
}

/** DLPack 1.1 has codes for the small floats, which JAX uses and TensorFlow does not. */
const onlyTensorFlowRefuses = (element: Type): boolean => element.kind === "float" && element.width <= 8;

function crossesDlpack(op: OpView, what: string, type: Type, place: Pick<Finding, "at" | "cause">): Finding[] {
  const element = dataTypeOf({ type });
  const facts = elementTypeFacts(type);
  if (type.kind !== "tensor" || !element || !facts || facts.dlpack) return [];
  if (onlyTensorFlowRefuses(element) && !usesTensorFlow(op.module)) return [];
  const message = `${what} has element type ${showType(element)}, which cannot cross DLPack`;
  const notes = ["TensorFlow's DLPack carries i1, integers of 8 to 64 bits, f16, bf16, f32, f64 and complex numbers"];
  return [{ ...place, message, notes, help: adviceFor(element) }];
}

const signatureCrosses: Check = (op, context) => {
  if ((op.attribute("sym_visibility").string ?? "public") !== "public") return undefined;
  const func = op.node;
  const signature = signatureOf(func);
  if (!signature || isHousekeeping(func)) return undefined;
  const crossing = [...signature.inputs, ...signature.results];
  if (crossing.some((type) => type.kind !== "tensor" || !elementTypeFacts(type))) context.uncheckedOn("dlpack", op);
  const name = symbolName(func);
  const args = (entryBlock(func)?.args ?? []).filter((value) => !isCaptured(value));
  return [
    ...args.flatMap((at) => crossesDlpack(op, `argument ${at.name} of @${name}`, at.type, { at })),
    ...signature.results.flatMap((type, index) => {
      const cause = typeCauseOf(terminatorOf(func)?.operands[index]);
      // A type that comes in through an argument is reported there.
      return cause && "owner" in cause.at ? [] : crossesDlpack(op, `result ${index} of @${name}`, type, { cause });
    }),
  ];
};

export const dlpackElementType = defineRule({
  id: "target/dlpack-element-type",
  severity: "error",
  stage: "target",
  targets: ["dlpack"],
  summary: "On dlpack, the arguments and results of a public function must have element types that DLPack carries.",
  why: "TensorFlow's to_dlpack and from_dlpack refuse 8-bit floats, 4-bit integers, quantized types, strings, resources and variants. DLPack itself has codes for the small floats, so they pass in a module without TensorFlow's ops. The types inside the function do not matter.",
  references: ["tensorflow:tensorflow/c/eager/dlpack.cc"],
  examples: examplePair((type) => matrixExample("tf.Identity", type), "f8E5M2", "bf16"),
  checks: { "func.func": signatureCrosses },
});
