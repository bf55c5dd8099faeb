import type { OpFacts } from "../table.ts";
import { importSyntax } from "./assembly-format.ts";
import { OpImporter, opNameOf } from "./op-importer.ts";
import { type OdsRecord, OdsRecords } from "./records.ts";
import { unknownTraits } from "./traits.ts";

export interface ImportedOps {
  readonly ops: Map<string, OpFacts>;
  /** One line for each predicate or assembly format that the facts lack. */
  readonly untranslated: readonly string[];
  /**
   * What TableGen's records cannot show because it is written in C++: ops with their own parser or verifier, and
   * traits.
   */
  readonly handWritten: Readonly<Record<"parsers" | "verifiers" | "traits", readonly string[]>>;
}

function handWrittenParts(ops: readonly OdsRecord[]): ImportedOps["handWritten"] {
  const flagged = (...flags: string[]) => ops.filter((op) => flags.some((flag) => op.flag(flag))).map(opNameOf);
  return {
    parsers: flagged("hasCustomAssemblyFormat"),
    verifiers: flagged("hasVerifier", "hasRegionVerifier"),
    traits: [...new Set(ops.flatMap(unknownTraits))].sort(),
  };
}

/** The facts of every op in the output of `llvm-tblgen --dump-json`, by name. */
export function importOps(dump: unknown): ImportedOps {
  const records = new OdsRecords(dump);
  const importers = new Map<string, OpImporter>();
  const ops = new Map<string, OpFacts>();
  const untranslated: string[] = [];
  for (const op of records.instancesOf("Op")) {
    const dialect = op.record("opDialect");
    if (!dialect) continue;
    const importer = importers.get(dialect.name) ?? new OpImporter(records, dialect);
    importers.set(dialect.name, importer);
    const name = opNameOf(op);
    const facts = importer.import(op);
    const syntax = importSyntax(op, facts);
    ops.set(name, Array.isArray(syntax) ? { ...facts, syntax } : facts);
    untranslated.push(...untranslatedParts(facts).map((part) => `${name}: ${part}`));
    if (syntax && !Array.isArray(syntax)) untranslated.push(`${name}: assembly format (${syntax.untranslated})`);
  }
  return { ops, untranslated, handWritten: handWrittenParts(records.instancesOf("Op")) };
}

const isPartlyUnknown = (constraint: unknown): boolean =>
  constraint === "unknown" ||
  (typeof constraint === "object" &&
    constraint !== null &&
    Object.entries(constraint).some(
      ([field, inner]) => !["strings", "cases", "named"].includes(field) && isPartlyUnknown(inner),
    ));

/** The parts of an op whose predicates were not translated, or not wholly. */
function untranslatedParts(facts: OpFacts): string[] {
  const values = (side: string, slots: OpFacts["operands"]) =>
    slots
      .filter((slot) => isPartlyUnknown([slot.type, slot.runtimeType]))
      .map(({ name }) => `type of ${side} \`${name}\``);
  return [
    ...values("operand", facts.operands),
    ...values("result", facts.results),
    ...facts.attributes.filter((slot) => isPartlyUnknown(slot.constraint)).map(({ name }) => `attribute \`${name}\``),
    ...[...facts.relations, ...facts.runtimeRelations].filter(isPartlyUnknown).map(() => "predicate of a trait"),
  ];
}
