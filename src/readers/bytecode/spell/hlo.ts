// The attributes and types of StableHLO, CHLO and MHLO. Those of VHLO are spelt as StableHLO's.
import { type HloField, hloStruct } from "../../binary/dialect-literals.ts";
import { floatLiteral } from "../../binary/literals.ts";
import type { Entry } from "../entry.ts";
import type { Speller, Spelling, Spellings } from "../speller.ts";

const dialectOf = ({ dialect }: Entry): string => (dialect === "vhlo" ? "stablehlo" : dialect);

function fieldText(entry: Entry, name: string, speller: Speller): string | undefined {
  switch (entry.encoding?.fields[name]) {
    case "signed":
      return String(entry.field("signed", name));
    case "[signed]":
      return `[${entry.list("signed", name).join(", ")}]`;
    case "[attribute]":
      return `[${speller.list(entry.list("entry", name))}]`;
    case "byte":
      return String(entry.field("byte", name) !== 0);
    case "string":
      return speller.string(entry, entry.field("string", name));
    case "f64":
      // The only floats are tolerances, which are left out where they are zero.
      return entry.field("f64", name) === 0 ? undefined : floatLiteral(entry.field("f64", name), "f64");
    default: {
      const inner = entry.optional("entry", name);
      return inner && speller.of(inner);
    }
  }
}

function struct(entry: Entry, speller: Speller, instead: Readonly<Record<string, string | undefined>> = {}): string {
  const { mnemonic = "", fields = {} } = entry.encoding ?? {};
  const textOf = (name: string) => (name in instead ? instead[name] : fieldText(entry, name, speller));
  const texts = Object.keys(fields).map((name): HloField => [name, textOf(name)]);
  return hloStruct(dialectOf(entry), mnemonic, texts);
}

const caseOf = (entry: Entry): string | undefined => entry.encoding?.cases?.[entry.field("varint", "value")];

const subAxis = (entry: Entry): string => `(${entry.field("signed", "pre_size")})${entry.field("signed", "size")}`;

const holder =
  (mnemonic: string): Spelling =>
  (type, speller) =>
    `!${dialectOf(type)}.${mnemonic}<${speller.list(type.list("entry", "types"))}>`;

const OWN_SYNTAX: Spellings = {
  ArgResultAliasAttr: (entry) => {
    const argument = entry.list("signed", "arg_tuple_indices");
    const result = [entry.field("signed", "result_index"), ...entry.list("signed", "result_tuple_indices")];
    const start = argument.length > 0 ? `tuple_indices = [${argument.join(", ")}], ` : "";
    const end = entry.field("varint", "is_must_alias") ? ", must_alias" : "";
    return `#mhlo.result_alias<${start}result_index = [${result.join(", ")}]${end}>`;
  },
  AxisRefAttr: (entry, speller) => {
    const info = entry.optional("entry", "sub_axis_info");
    return struct(entry, speller, { sub_axis_info: info && subAxis(info) });
  },
  CustomCallApiVersionAttr: (entry) => caseOf(entry) && `${entry.field("varint", "value")} : i32`,
  ReplicaGroupMeshAxesAttr: (entry, speller) => {
    // VHLO has a string in place of a symbol.
    const mesh = entry.field("entry", "mesh");
    return struct(entry, speller, mesh.kind === "StringAttr" ? { mesh: `@${speller.name(mesh)}` } : {});
  },
  ResultAccuracyAttr: (entry, speller) =>
    struct(entry, speller, entry.field("signed", "ulps") ? {} : { ulps: undefined }),
  ResultAccuracyModeAttr: (entry) => caseOf(entry) && `#${dialectOf(entry)}.result_accuracy_mode<${caseOf(entry)}>`,
  SubAxisInfoAttr: (entry) => `#stablehlo<sub_axis_info${subAxis(entry)}>`,
  TypeExtensionsAttr: (entry) => {
    const bounds = entry.list("signed", "bounds").map((bound) => (bound < 0 ? "?" : bound));
    return `#${dialectOf(entry)}.type_extensions<bounds = [${bounds.join(", ")}]>`;
  },

  AsyncBundleType: holder("async_bundle"),
  FutureType: holder("future"),
  TokenType: (type) => `!${dialectOf(type)}.token`,
};

export const hloSpelling: Spelling = (entry, speller) => {
  const { mnemonic, cases, bracketsCase } = entry.encoding ?? {};
  const own = OWN_SYNTAX[entry.kind];
  if (own) return own(entry, speller);
  // The types that remain have no fields, and their mnemonics are MLIR's own names, such as `f8E5M2`.
  if (entry.sort === "types") return mnemonic;
  if (!cases) return struct(entry, speller);
  const name = caseOf(entry);
  return name && `#${dialectOf(entry)}${bracketsCase ? `.${mnemonic}<` : `<${mnemonic} `}${name}>`;
};
