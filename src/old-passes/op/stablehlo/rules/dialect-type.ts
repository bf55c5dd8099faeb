import { keywordType } from "../../../../ast/make-type.ts";
import { signatureOf, typesOf } from "../../../../ast/navigation.ts";
import { quantizedElementOf, showType } from "../../../../ast/type-queries.ts";
import { DYNAMIC, type Type } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { boundsOf } from "../../../../dialects/hlo-compatibility.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { defineRule } from "../../../rule.ts";
import { HLO_OP } from "../hlo-rule.ts";

function complaintAbout(type: Type): { readonly text: string; readonly help: string } | undefined {
  if (type.kind === "opaque" && type.name === "stablehlo.future") {
    const isScalar = (member: string) => keywordType(member.trim()) !== undefined;
    if (!type.body.split(",").some(isScalar) && !/tensor\s*<\s*\*/.test(type.body)) return undefined;
    return {
      text: "must hold a ranked tensor",
      help: "write a scalar as a tensor of rank 0, and give each tensor a rank",
    };
  }
  if (type.kind !== "tensor" || !type.shape || !type.encoding?.startsWith("#stablehlo.")) return undefined;
  const bounds = boundsOf(type);
  const help = "give one bound for each dimension, and ? for each static one";
  if (!bounds) return undefined;
  if (bounds.length !== type.shape.length) {
    return { text: `has ${counted(bounds.length, "bound")} for ${counted(type.shape.length, "dimension")}`, help };
  }
  const axis = type.shape.findIndex((size, at) => size !== DYNAMIC && (bounds[at] ?? DYNAMIC) >= 0);
  return axis < 0 ? undefined : { text: `has a bound on dimension ${axis}, which is static`, help };
}

export const dialectType = defineRule({
  id: "op/stablehlo-type",
  severity: "error",
  verifier: true,
  summary:
    "In StableHLO, a future holds ranked tensors, only dynamic dimensions have bounds, and quantized storage is not siN.",
  why: "StableHLO verifies its own types as it reads them, and refuses the module.",
  examples: examplePair((bounds) => inFunction(`%x: tensor<?x4xf32, #stablehlo.bounds<${bounds}>>`), "8, 8", "8, ?"),
  // A type is reported where it first appears: in a signature, or as a result.
  ops: (name) => name === "func.func" || HLO_OP.test(name),
  local: true,
  check(op, { report }) {
    const signature = signatureOf(op);
    const signed = typesOf([...op.operands, ...op.results])
      .map(quantizedElementOf)
      .find((type) => type?.storage?.spelledSigned)?.storage;
    if (signed) {
      const message = `${op.name} has a value quantized to si${signed.width}, but StableHLO's signed storage is signless`;
      return report({ op, message, help: `write i${signed.width}` });
    }
    const given = new Set(op.operands.map(({ type }) => type.text));
    for (const type of signature ? [...signature.inputs, ...signature.results] : typesOf(op.results)) {
      const complaint = complaintAbout(type);
      if (complaint && !given.has(type.text))
        return report({ op, message: `${showType(type)} ${complaint.text}`, help: complaint.help });
    }
  },
});
