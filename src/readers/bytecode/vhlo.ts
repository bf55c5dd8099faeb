// VHLO's ops as the StableHLO that they stand for. Upstream does this in VhloLegalizeToStablehlo.cpp.

import type { AttributeTest } from "../../dialects/constraints.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { evaluate } from "../../dialects/logic.ts";
import type { AttributeSlot } from "../../dialects/table.ts";
import { type HloField, hloStruct } from "../binary/dialect-literals.ts";
import { denseArray } from "../binary/literals.ts";
import { encodingsOf, vhloAttributeNames } from "./encodings.ts";
import type { Entry } from "./entry.ts";
import { isDense, listOf } from "./spell/constants.ts";
import { type NamedValues, type Speller, UNDECODED_ATTRIBUTE } from "./speller.ts";

const FUNC_DIALECT_OPS = ["func", "call"];

/** Undefined for an op that is newer than our table. `name` is without its dialect. */
export function stablehloName(name: string, parent: string): string | undefined {
  if (!vhloAttributeNames(name)) return undefined;
  const plain = name.replace(/_v\d+$/, "");
  return FUNC_DIALECT_OPS.includes(plain) || (plain === "return" && parent === "func.func")
    ? `func.${plain}`
    : `stablehlo.${plain}`;
}

const EMPTY = /^(""|\[\]|\{\}|dense<> .*|array<\w+>)$/;
const FALSE = /^false$/;
const ONES = /^array<i64(: 1(, 1)*)?>$/;

/** VHLO has no optional attributes. By name, these are the values that stand for an absent one. */
const ABSENT: Readonly<Record<string, RegExp>> = {
  ...Object.fromEntries(
    [
      ...["arg_attrs", "res_attrs", "sym_visibility", "composite_attributes", "source_target_pairs"],
      ...["backend_config", "called_computations", "output_operand_aliases", "result_tilings"],
      ...["known_expanding_dimensions", "known_nonexpanding_dimensions", "infeed_config", "outfeed_config", "layout"],
    ].map((name) => [name, EMPTY]),
  ),
  ...Object.fromEntries(
    [
      ...["use_global_device_ids", "has_dynamic_root", "has_side_effect", "is_host_transfer", "is_stable", "lower"],
      ...["indices_are_sorted", "unique_indices"],
    ].map((name) => [name, FALSE]),
  ),
  ...Object.fromEntries(
    ["window_strides", "lhs_dilation", "rhs_dilation", "base_dilations", "window_dilations"].map((name) => [
      name,
      ONES,
    ]),
  ),
  algorithm: /lhs_component_count = none/,
  api_version: /^1 :/,
  channel_handle: /<handle = 0,/,
  compare_type: /NOTYPE/,
  dimension: /^-1 :/,
  padding: /^dense<0?> /,
  precision_config: /^\[(#stablehlo<precision DEFAULT>(, )?)*\]$/,
  result_accuracy: /<mode = [^,]*<DEFAULT>>$/,
  version: /^0 :/,
  window_reversal: /^array<i1(: false(, false)*)?>$/,
};

/** The flat attributes that make up a channel handle. Only send and recv store a type. */
const CHANNEL: Readonly<Record<string, string>> = { handle: "channel_id", type: "channel_type" };

/** The first value that `pick` gives for any test in a slot's constraint. */
function testIn<Found>({ constraint }: AttributeSlot, pick: (test: AttributeTest) => Found | undefined | false) {
  let found: Found | undefined;
  evaluate<AttributeTest>(constraint, (test) => {
    found ||= pick(test) || undefined;
    return undefined;
  });
  return found;
}

const takes = (slot: AttributeSlot, ...classes: AttributeTest[]): boolean =>
  testIn(slot, (test) => classes.includes(test)) === true;

/** Converts the attributes of one op. Those that it takes out of `stored` are the op's own; the rest are discardable. */
export class VhloAttributes {
  constructor(
    private readonly stored: Map<string, Entry>,
    private readonly speller: Speller,
  ) {}

  /** `vhloName` is without its dialect, and `name` is what `stablehloName` gave for it. */
  convert(vhloName: string, name: string): NamedValues {
    const values: NamedValues = new Map();
    for (const slot of builtinDialects.op(name)?.attributes ?? []) {
      const text = this.stored.has(slot.name) ? this.single(slot) : this.grouped(slot);
      if (text !== undefined && !(slot.optional && ABSENT[slot.name]?.test(text))) values.set(slot.name, text);
    }
    // A custom call has both lists of layouts or neither.
    const layouts = ["operand_layouts", "result_layouts"];
    if (layouts.every((each) => values.get(each) === "[]")) for (const each of layouts) values.delete(each);
    for (const own of vhloAttributeNames(vhloName) ?? []) this.stored.delete(own);
    return values;
  }

  private single(slot: AttributeSlot): string {
    const { speller } = this;
    const entry = this.stored.get(slot.name) as Entry;
    const symbol = (each: Entry) => (each.kind === "StringAttr" ? `@${speller.name(each)}` : speller.of(each));
    if (takes(slot, "dense-array") && isDense(entry)) {
      const items = listOf(entry, speller);
      return items
        ? denseArray(speller.field(entry.field("entry", "type"), "element_type"), items)
        : UNDECODED_ATTRIBUTE;
    }
    if (takes(slot, "symbol", "flat-symbol")) return symbol(entry);
    if (slot.name === "called_computations" && entry.kind === "ArrayAttr") {
      return `[${speller.text.list(entry.list("entry", "value").map(symbol))}]`;
    }
    const text = speller.valueOf(slot.name, entry);
    return text === "true" && takes(slot, "unit") ? "unit" : text;
  }

  /** Gathers flat attributes into one of StableHLO's own, whose fields have their names. */
  private grouped(slot: AttributeSlot): string | undefined {
    const full = testIn(slot, (test) => typeof test === "object" && "dialect" in test && test.dialect);
    const encoding = encodingsOf("stablehlo")?.attributes.find((each) => full === `stablehlo.${each?.mnemonic}`);
    if (!encoding?.mnemonic || encoding.cases) return undefined;
    const isChannel = encoding.mnemonic === "channel_handle";
    const fields = Object.keys(encoding.fields).map((field): HloField => {
      const entry = this.stored.get((isChannel && CHANNEL[field]) || field);
      return [field, entry && this.fieldText(entry)];
    });
    if (fields.every(([, text]) => text === undefined)) return undefined;
    if (fields.some(([, text]) => text?.includes(UNDECODED_ATTRIBUTE))) return UNDECODED_ATTRIBUTE;
    const complete = isChannel ? fields.map(([field, text = "0"]): HloField => [field, text]) : fields;
    return hloStruct("stablehlo", encoding.mnemonic, complete);
  }

  private fieldText(entry: Entry): string {
    if (!isDense(entry)) return this.speller.of(entry).replace(/ : i64$/, "");
    const items = listOf(entry, this.speller);
    return items ? `[${items.join(", ")}]` : UNDECODED_ATTRIBUTE;
  }
}
