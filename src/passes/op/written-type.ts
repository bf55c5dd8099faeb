import { tfType } from "../../ast/make-type.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { registeredOp } from "../../dialects/tf-registry.ts";
import { registryTypeOf, typeAttributes, writtenTypes } from "../../dialects/tf-registry-binding.ts";
import { firstFinding } from "../checks/combine.ts";
import { settingAttribute } from "../checks/fixes.ts";
import { registryName } from "../checks/registry/bound-values.ts";
import { exampleOf, examplePair, F32 } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** Type attributes that are derived from the subtype of the handle that an op makes. */
const HELD_TYPE = new Map([
  ["tf.VarHandleOp", "dtype"],
  ["tf.EmptyTensorList", "element_dtype"],
  ["tf.TensorListReserve", "element_dtype"],
]);

interface Derived {
  /** As TensorFlow's registry names them. */
  readonly types: readonly string[];
  /** What has those types. */
  readonly holders: readonly { readonly type: Type }[];
  readonly source: string;
}

function derivedType(op: OpView, attribute: string): Derived | undefined {
  if (HELD_TYPE.get(op.name) === attribute) {
    const handle = dataTypeOf(op.results[0]);
    const type = handle?.kind === "tf" ? handle.subtypes[0] : undefined;
    const held = type && registryTypeOf(type);
    return held ? { types: [held], holders: [{ type }], source: "the subtype of its result" } : undefined;
  }
  const binding = typeAttributes(op).get(attribute);
  const first = binding?.values.find(({ type }) => type !== undefined);
  if (!binding || !first) return undefined;
  const isList = first.argument.countAttribute === attribute;
  const holders = (isList ? binding.values.slice(0, binding.types.length) : [first]).map(({ value }) => value);
  return { types: binding.types, holders, source: isList ? `\`${first.argument.name}\`` : registryName(first) };
}

function contradiction(op: OpView, attribute: string): Finding | undefined {
  const value = op.attributes.get(attribute);
  const written = writtenTypes(value);
  const derived = written && !written.includes(undefined) ? derivedType(op, attribute) : undefined;
  if (!written || !derived || written.join() === derived.types.join()) return undefined;
  const show = (types: readonly unknown[]) => (value?.kind === "array" ? `[${types.join(", ")}]` : types.join(", "));
  // The attribute names a handle without its subtypes.
  const elements = derived.holders
    .flatMap((holder) => dataTypeOf(holder) ?? [])
    .map((type) => (type.kind === "tf" ? tfType(type.name) : type));
  const right = value?.kind === "array" || elements.length !== 1 ? elements : (elements[0] as Type);
  return {
    at: op.attribute(attribute),
    message: `attribute \`${attribute}\` of ${op.name} says ${show(written)}, but ${derived.source} has ${show(derived.types)}`,
    label: `the types give ${show(derived.types)}`,
    notes: [
      op.facts
        ? "the attribute is computed from the types, so what is written is silently ignored"
        : "passes go by the types, while an exported graph gets the attribute as written",
    ],
    help: `write ${attribute} = ${show(derived.types)}, or convert the values if ${show(written)} is meant`,
    fix: settingAttribute(op.attribute(attribute), right),
  };
}

export const writtenType = defineRule({
  id: "op/written-type",
  severity: "warning",
  stage: "runtime",
  summary: "A written `T`, `Tidx` or `dtype` must agree with the types of the op's operands and results.",
  why: "These attributes are derived from the types. A written one verifies whatever it says and changes nothing, so editing it does not change the precision that the op runs in.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/translate/export_tf_dialect_op.cc"],
  examples: examplePair((type) => exampleOf("tf.AddV2", [F32, F32], F32, `T = ${type}`), "bf16", "f32"),
  checks: (name) => registeredOp(name) && ((op) => firstFinding(op.attributes.keys(), (key) => contradiction(op, key))),
});
