import { asNumbers } from "../../ast/attribute-queries.ts";
import type { Attribute, Attributes } from "../../ast/attributes.ts";
import type { Block, Module, Operation, Value } from "../../ast/operation.ts";

function attributeText(attribute: Attribute): string {
  switch (attribute.kind) {
    case "integer":
    case "float":
      return `${attribute.value} : ${attribute.type.text}`;
    case "elements":
      return `dense<${asNumbers(attribute)?.join(", ") ?? "…"}> : ${attribute.type.text}`;
    case "dense-array":
      return `array<${attribute.element.text}: ${attribute.values.join(", ")}>`;
    case "dialect":
      return `#${attribute.name}<${attribute.body}>`;
    case "string":
      return JSON.stringify(attribute.value);
    case "type":
      return attribute.type.text;
    case "symbol":
      return `@${attribute.path.join("::@")}`;
    case "array":
      return `[${attribute.items.map(attributeText).join(", ")}]`;
    case "dictionary":
      return dictionaryText(attribute.entries);
    default:
      return attribute.kind;
  }
}

function dictionaryText(attributes: Attributes): string {
  const entries = [...attributes].map(([name, value]) => `${name} = ${attributeText(value)}`);
  return `{${entries.sort().join(", ")}}`;
}

/** A tree as lines without names or positions, so that two spellings of one program can be compared. */
export function outline({ root }: Module): string[] {
  const numbers = new Map<Value | Block, number>();
  const numberOf = (item: Value | Block) => numbers.get(item) ?? numbers.set(item, numbers.size).size - 1;
  const valuesText = (values: readonly Value[]) =>
    values.map((value) => `%${numberOf(value)}: ${value.type.text}`).join(", ");

  const lines: string[] = [];
  const addOp = (op: Operation, indent: string): void => {
    const successors = op.successors.map((block) => ` ^${numberOf(block)}`).join("");
    const name = op.status === "read" ? op.name : `${op.status} ${op.name}`;
    const details = `${successors} ${dictionaryText(op.attributes)} -> (${valuesText(op.results)})`;
    lines.push(`${indent}${name}(${valuesText(op.operands)})${details}`);
    for (const region of op.regions) {
      lines.push(`${indent}  region`);
      for (const block of region.blocks) {
        lines.push(`${indent}  ^${numberOf(block)}(${valuesText(block.args)})`);
        for (const inner of block.ops) addOp(inner, `${indent}    `);
      }
    }
  };

  // A printer spells out the module that a person may leave implicit.
  const topLevel = (module: Operation) => module.regions[0]?.blocks[0]?.ops ?? [];
  const [first, second] = topLevel(root);
  for (const op of topLevel(first?.name === "builtin.module" && !second ? first : root)) addOp(op, "");
  return lines;
}
