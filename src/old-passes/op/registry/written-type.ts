import type { Operation } from "../../../ast/operation.ts";
import { dataTypeOf } from "../../../ast/type-queries.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { registryTypeOf, typeAttributes, writtenTypes } from "../../../dialects/tf-registry-binding.ts";
import { exampleOf, examplePair } from "../../example.ts";
import { defineRule, type Finding } from "../../rule.ts";
import { describeBound } from "./describe.ts";

/** Type attributes that are derived from the subtype of the handle that an op makes. */
const HELD_TYPE = new Map([
  ["tf.VarHandleOp", "dtype"],
  ["tf.EmptyTensorList", "element_dtype"],
  ["tf.TensorListReserve", "element_dtype"],
]);

interface Derived {
  readonly types: readonly string[];
  readonly source: string;
}

function derivedType(op: Operation, attribute: string): Derived | undefined {
  if (HELD_TYPE.get(op.name) === attribute) {
    const handle = dataTypeOf(op.results[0]);
    const held = handle?.kind === "tf" && handle.subtypes[0] && registryTypeOf(handle.subtypes[0]);
    return held ? { types: [held], source: "the subtype of its result" } : undefined;
  }
  const binding = typeAttributes(op).get(attribute);
  const first = binding?.values.find(({ type }) => type !== undefined);
  if (!binding || !first) return undefined;
  const isList = first.argument.countAttribute === attribute;
  return { types: binding.types, source: isList ? `\`${first.argument.name}\`` : describeBound(first) };
}

function contradiction(op: Operation, attribute: string, isDerived: boolean): Finding | undefined {
  const value = op.attributes.get(attribute);
  const written = writtenTypes(value);
  const derived = written && !written.includes(undefined) ? derivedType(op, attribute) : undefined;
  if (!written || !derived || written.join() === derived.types.join()) return undefined;
  const show = (types: readonly unknown[]) => (value?.kind === "array" ? `[${types.join(", ")}]` : types.join(", "));
  return {
    op,
    part: { attribute },
    message: `attribute \`${attribute}\` of ${op.name} says ${show(written)}, but ${derived.source} has ${show(derived.types)}`,
    label: `the types give ${show(derived.types)}`,
    notes: [
      isDerived
        ? "the attribute is computed from the types, so what is written is silently ignored"
        : "passes go by the types, while an exported graph gets the attribute as written",
    ],
    help: `write ${attribute} = ${show(derived.types)}, or convert the values if ${show(written)} is meant`,
  };
}

const addition = (element: string) =>
  exampleOf("tf.AddV2", ["tensor<4xf32>", "tensor<4xf32>"], "tensor<4xf32>", `T = ${element}`);

export const writtenType = defineRule({
  id: "op/written-type",
  severity: "warning",
  verifier: false,
  local: true,
  summary: "A written `T`, `Tidx` or `dtype` must agree with the types of the op's operands and results.",
  why: "These attributes are derived from the types. A written one verifies whatever it says and changes nothing, so editing it does not change the precision that the op runs in.",
  examples: examplePair(addition, "bf16", "f32"),
  ops: (name) => registeredOp(name) !== undefined,
  check(op, { dialects, report }) {
    for (const attribute of op.attributes.keys()) {
      const fault = contradiction(op, attribute, dialects.op(op.name) !== undefined);
      if (fault) return report(fault);
    }
  },
});
