// Rewrites the types that an op spells. Any custom syntax may share one among several values, or infer some.
import { functionType } from "../../ast/make-type.ts";
import type { Operation } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { typeAttributes, writtenTypes } from "../../dialects/tf-registry-binding.ts";
import type { OpLayout } from "../../parser/layout/layouts.ts";
import type { Edit } from "../../source/edit.ts";
import type { ModuleText } from "./module-text.ts";
import { imagined, type Signature } from "./trial.ts";

const valueTypes = ({ operandTypes, resultTypes }: OpLayout) => [...operandTypes, ...resultTypes];

/** Replaces each written type that differs from the wanted one at its position. */
export function replacements(text: ModuleText, layout: OpLayout, written: readonly Type[], wanted: readonly Type[]) {
  const [edits, substitutes]: [Edit[], Map<number, Type>] = [[], new Map()];
  for (const [at, type] of wanted.entries()) {
    const span = typesDiffer(written[at] ?? type, type) ? layout.spanOf(written[at]) : undefined;
    if (!span || substitutes.has(span.start)) continue;
    substitutes.set(span.start, type);
    edits.push({ span, text: text.spelled(type, span.start) });
  }
  return { edits, substitutes };
}

/** Rewrites the types of the op's operands and results. Undefined where its syntax cannot spell the new ones. */
function signatureEdits(text: ModuleText, op: Operation, { operands, results }: Signature): Edit[] | undefined {
  const layout = text.layouts.of(op);
  const [written, wanted] = [valueTypes(layout), [...operands, ...results]];
  if (!layout.isRead || written.length !== wanted.length) return undefined;
  const readsAsWanted = (substitutes: ReadonlyMap<number, Type>) => {
    const types = valueTypes(text.layouts.read(op, substitutes));
    return types.length === wanted.length && types.every((type, at) => !typesDiffer(type, wanted[at] ?? type));
  };
  const { edits, substitutes } = replacements(text, layout, written, wanted);
  const spans = [...new Set(written.flatMap((type) => layout.spanOf(type) ?? []))];
  if (spans.length === wanted.length || readsAsWanted(substitutes)) return edits;

  // Many ops that have one type for all their values also take a whole signature in its place.
  const [span] = spans;
  if (!span || spans.length > 1) return undefined;
  if (!readsAsWanted(new Map([[span.start, functionType(operands, results)]]))) return undefined;
  return [{ span, text: functionType(text.respelled(operands, span.start), text.respelled(results, span.start)).text }];
}

export function attributeEdit(text: ModuleText, op: Operation, name: string, value: Type | readonly Type[]): Edit[] {
  const span = text.layouts.of(op).entry(name)?.value;
  if (!span) return [];
  const spelled = (type: Type) => text.spelled(type, span.start);
  return [{ span, text: "kind" in value ? spelled(value) : `[${value.map(spelled).join(", ")}]` }];
}

/** Updates TensorFlow's type attributes, such as `T`, where they are written and agreed with the old types. */
function typeAttributeEdits(text: ModuleText, op: Operation, signature: Signature): Edit[] {
  const before = typeAttributes(op);
  return [...typeAttributes(imagined(op, signature))].flatMap(([name, { types, values }]) => {
    const attribute = op.attributes.get(name);
    const written = writtenTypes(attribute)?.join();
    if (written !== before.get(name)?.types.join() || written === types.join()) return [];
    const elements = values.slice(0, types.length).flatMap(({ value }) => dataTypeOf(value) ?? []);
    const value = attribute?.kind === "array" ? elements : elements[0];
    return value ? attributeEdit(text, op, name, value) : [];
  });
}

/** The edits that give an op a signature. Undefined where its syntax cannot say that. */
export function retyped(text: ModuleText, op: Operation, signature: Signature): Edit[] | undefined {
  return signatureEdits(text, op, signature)?.concat(typeAttributeEdits(text, op, signature));
}
