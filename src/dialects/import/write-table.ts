import { createHash } from "node:crypto";
import { type OpFacts, TABLE_FORMAT, type ValueSlot } from "../table.ts";

const LONGEST_INLINE = 20;

/** Names a constraint by a hash of its content, so that a regenerated table differs only where the facts do. */
function share(constraint: unknown, shared: Map<string, unknown>): unknown {
  const text = JSON.stringify(constraint);
  if (text.length <= LONGEST_INLINE) return constraint;
  const name = createHash("sha256").update(text).digest("hex").slice(0, 8);
  shared.set(name, constraint);
  return `@${name}`;
}

function section(entries: Iterable<readonly [string, unknown]>): string {
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${sorted.map(([name, value]) => `\n${JSON.stringify(name)}:${JSON.stringify(value)}`).join(",")}\n}`;
}

/** The JSON of a fact table, with one line for each op and for each shared constraint. */
export function writeTable(ops: ReadonlyMap<string, OpFacts>, upstream?: string): string {
  const types = new Map<string, unknown>();
  const attributes = new Map<string, unknown>();
  const valueSlot = (slot: ValueSlot) => ({
    ...slot,
    type: share(slot.type, types),
    runtimeType: slot.runtimeType && share(slot.runtimeType, types),
  });
  const stored = [...ops].map(([name, facts]) => {
    const fields = Object.entries({
      ...facts,
      operands: facts.operands.map(valueSlot),
      results: facts.results.map(valueSlot),
      attributes: facts.attributes.map((slot) => ({ ...slot, constraint: share(slot.constraint, attributes) })),
    });
    // An empty syntax is one in which nothing follows the name.
    const kept = fields.filter(([field, value]) => field === "syntax" || !Array.isArray(value) || value.length > 0);
    return [name, Object.fromEntries(kept)] as const;
  });
  const head = JSON.stringify({ format: TABLE_FORMAT, upstream }).slice(0, -1);
  return `${head},\n"types":${section(types)},\n"attributes":${section(attributes)},\n"ops":${section(stored)}}\n`;
}
