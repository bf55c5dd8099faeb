import type { Field, Schema } from "../../../readers/tflite/schema.ts";

const DECLARATION = /\b(enum|union|table)\s+(\w+)\s*(?::\s*(\w+))?[^{]*\{([^}]*)\}/g;
const FIELD = /(\w+)\s*:\s*(\[?\s*\w+\s*\]?)\s*(?:=\s*([-\w.]+))?\s*(\([^)]*\))?\s*;/g;
const MEMBER = /(\w+)\s*(?:=\s*(\d+))?\s*(?:\([^)]*\))?/g;

function membersOf(body: string): string[] {
  const names: string[] = [];
  for (const [, name = "", value] of body.matchAll(MEMBER)) names[value ? Number(value) : names.length] = name;
  return names;
}

/** Reads the enums, unions and tables of a FlatBuffers schema. It has no structs, and no fields with explicit ids. */
export function parseSchema(fbs: string): Pick<Schema, "enums" | "unions" | "tables"> {
  const declarations = [...fbs.replace(/\/\/.*/g, "").matchAll(DECLARATION)];
  const declared = <Value>(kind: string, read: (body: string, storage: string) => Value): Record<string, Value> =>
    Object.fromEntries(
      declarations
        .filter((each) => each[1] === kind)
        .map(([, , name, storage = "", body = ""]) => [name, read(body, storage)]),
    );
  const enums = declared("enum", (body, storage) => ({ storage, names: membersOf(body) }));
  const unions = declared("union", membersOf);
  const tables = declared("table", (body) => {
    const fields: Record<string, Field> = {};
    let slot = 0;
    for (const [, name = "", spelt = "", written = "0", flags] of body.matchAll(FIELD)) {
      const type = spelt.replace(/\s/g, "");
      // A union takes two slots, of which the first says which member it holds.
      if (type in unions) slot++;
      const fallback = Number(enums[type]?.names.indexOf(written) ?? -1);
      const value = fallback >= 0 ? fallback : Number({ true: 1, false: 0 }[written] ?? written);
      if (!flags?.includes("deprecated")) fields[name] = { slot, type, ...(value !== 0 && { default: value }) };
      slot++;
    }
    return fields;
  });
  return { enums, unions, tables };
}
