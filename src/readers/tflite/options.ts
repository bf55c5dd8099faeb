// The options of a TFLite builtin, as the attributes of its op.
import { floatLiteral, stringLiteral } from "../binary/literals.ts";
import type { Operator } from "./model.ts";
import { enumName, schema } from "./schema.ts";
import { storedType } from "./tensor-types.ts";

/** The enums that tfl spells as attributes of its own, not as strings. */
const ENUM_ATTRIBUTES: Readonly<Record<string, string>> = {
  MirrorPadMode: "mirror_pad_attr",
  LSTMKernelType: "lstm_kernel_type_attr",
};

function scalarAttribute(type: string, value: number): string {
  if (type === "bool") return String(value !== 0);
  if (type === "float") return `${floatLiteral(value, "f32")} : f32`;
  if (type === "TensorType") return storedType(value);
  if (!(type in schema().enums)) return `${BigInt(value)} : ${type === "long" ? "i64" : "i32"}`;
  const name = enumName(type, value) ?? `VALUE_${value >>> 0}`;
  return type in ENUM_ATTRIBUTES ? `#tfl<${ENUM_ATTRIBUTES[type]} ${name}>` : `"${name}"`;
}

/** Whether an option has a value that the schema has no name for. */
export function hasNewerOption({ options }: Operator): boolean {
  const fields = Object.entries(options?.fields ?? {});
  return fields.some(([name, { type }]) => type in schema().enums && options?.enumName(name) === undefined);
}

/** Where the file has no options, the runtime takes every one as zero. */
export function optionAttributes({ builtin, options }: Operator): string[] {
  const fields = Object.entries(schema().tables[schema().options[builtin] ?? ""] ?? {});
  return fields.flatMap(([name, { type }]) => {
    if (type === "string") return `${name} = ${stringLiteral(options?.string(name) ?? "")}`;
    if (type.startsWith("[")) {
      const items = (options?.numbers(name) ?? []).map((item) =>
        type === "[float]" ? scalarAttribute("float", item) : item,
      );
      return `${name} = [${items.join(", ")}]`;
    }
    // An absent type would read as f32, though the file says nothing of the kind.
    if (type === "TensorType" && builtin !== "HASHTABLE" && !options?.has(name)) return [];
    return `${name} = ${scalarAttribute(type, options?.number(name) ?? 0)}`;
  });
}
