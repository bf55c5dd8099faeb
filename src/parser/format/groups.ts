import { unknownType } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { ValueGroup } from "../../dialects/syntax-elements.ts";
import type { OpFacts, Slot } from "../../dialects/table.ts";
import { checkTypeCount, namedResults, repeated } from "../custom/shared-forms.ts";
import type { ValueName } from "../scan/value-name.ts";
import type { OpDraft } from "./draft.ts";

const ALL_OPERANDS = 0;
const ALL_RESULTS = 1;
const FIRST_SLOT = 2;

/** Numbers the groups of one op's operands and results, and joins them up once they are read. */
export class Groups {
  /** Each region has a block, even where it is written `{}`. */
  readonly hasSingleBlocks: boolean;
  readonly #operands: readonly Slot[];
  readonly #results: readonly Slot[];
  readonly #firstResult: number;

  constructor({ operands, results, traits }: OpFacts) {
    this.hasSingleBlocks = traits.includes("SingleBlock");
    this.#operands = operands;
    this.#results = results;
    this.#firstResult = FIRST_SLOT + operands.length;
  }

  index(group: ValueGroup): number {
    if (typeof group === "string") return group === "operands" ? ALL_OPERANDS : ALL_RESULTS;
    return "operand" in group ? FIRST_SLOT + group.operand : this.#firstResult + group.result;
  }

  arity(group: ValueGroup): Slot["arity"] {
    if (typeof group === "string") return "variadic";
    return ("operand" in group ? this.#operands[group.operand] : this.#results[group.result])?.arity;
  }

  isOnlyResult(group: ValueGroup): boolean {
    return typeof group === "object" && "result" in group && this.#results.length === 1;
  }

  /** Undefined where one list was read for all slots. */
  segmentSizes({ uses, types }: OpDraft, of: "operands" | "results"): number[] | undefined {
    if (of === "operands") {
      return uses[ALL_OPERANDS] ? undefined : this.#operands.map((_, at) => uses[FIRST_SLOT + at]?.length ?? 0);
    }
    if (types[ALL_RESULTS]) return undefined;
    return this.#results.map(({ arity }, at) => types[this.#firstResult + at]?.length ?? (arity ? 0 : 1));
  }

  finish(draft: OpDraft): void {
    const { reader, parts, uses, types } = draft;
    parts.operands = uses[ALL_OPERANDS]?.slice() ?? this.#operandUses(draft);
    const operandTypes = types[ALL_OPERANDS]?.slice() ?? this.#operandTypes(draft);
    if (operandTypes) checkTypeCount(reader, parts.operands.length, operandTypes.length);
    parts.operandTypes = operandTypes ?? [];
    parts.resultTypes = types[ALL_RESULTS]?.slice() ?? this.#resultTypes(draft);
  }

  #operandUses({ uses }: OpDraft): ValueName[] {
    const all: ValueName[] = [];
    for (let at = 0; at < this.#operands.length; at++) for (const use of uses[FIRST_SLOT + at] ?? []) all.push(use);
    return all;
  }

  /** Undefined where neither the types nor the size of some slot is known. */
  #operandTypes({ reader, uses, types }: OpDraft): Type[] | undefined {
    const all: Type[] = [];
    for (let at = 0; at < this.#operands.length; at++) {
      const slotTypes = types[FIRST_SLOT + at];
      if (uses[ALL_OPERANDS] && !slotTypes && this.#operands[at]?.arity) return undefined;
      const count = uses[ALL_OPERANDS] ? (slotTypes?.length ?? 1) : (uses[FIRST_SLOT + at]?.length ?? 0);
      if (slotTypes && slotTypes.length !== count) {
        const found = `${counted(count, "value")} but ${counted(slotTypes.length, "type")}`;
        reader.reject(`${reader.opName} has ${found} for its operand \`${this.#operands[at]?.name}\``);
      }
      for (let each = 0; each < count; each++) all.push(slotTypes?.[each] ?? unknownType);
    }
    return all;
  }

  #resultTypes({ reader, types }: OpDraft): Type[] {
    const all: Type[] = [];
    for (let at = 0; at < this.#results.length; at++) {
      const slotTypes = types[this.#firstResult + at];
      // With neither the types nor the size of a slot, no result's position is known.
      if (!slotTypes && this.#results[at]?.arity) return repeated(unknownType, namedResults(reader));
      for (const type of slotTypes ?? [unknownType]) all.push(type);
    }
    return all;
  }
}
