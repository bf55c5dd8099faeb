// Checks that compare whole types, and lists of them.
import { showType } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { declaring } from "../fixes.ts";
import { type Agreement, lengthMismatch, operandList, resultList, type TypeList } from "../type-lists.ts";
import { compatible, differsFrom } from "./element-types.ts";
import { valuesIn } from "./inputs.ts";

/** The operands of the op's first slot. */
export const operandsIn = (op: OpView, slot: string): TypeList => operandList(op, 0, valuesIn(op, slot).length);

export function hasCount(op: OpView, { owner, noun, types }: TypeList, wanted: number): Finding | undefined {
  if (types.length === wanted) return undefined;
  const message = `${owner} of ${op.name} has ${counted(types.length, noun)}, but needs ${wanted}`;
  return { message, help: `give it ${counted(wanted, noun)}` };
}

export const resultPer =
  (slot: string): Check =>
  (op) =>
    lengthMismatch(op, resultList(op), operandsIn(op, slot));

export const typeDiffersFrom = (odd: Part, model: Part): Finding =>
  differsFrom(odd, model, ({ type }) => `is ${showType(type)}`, `make ${odd.name} ${showType(model.type)}`);

/** The result has the type that `infer` gives. `origin` says where that comes from. */
export const resultType =
  (origin: string, infer: (op: OpView) => Type | undefined, agree: Agreement = compatible): Check =>
  (op) => {
    const [result, wanted] = [op.result(), infer(op)];
    if (!wanted || wanted.kind === "unknown" || !result.element || agree(wanted, result.type)) return undefined;
    return {
      at: result,
      message: `${result.name} of ${op.name} is ${showType(result.type)}, but ${origin} is ${showType(wanted)}`,
      help: `write ${showType(wanted)} as the result type, or change ${origin}`,
      fix: declaring(result, wanted),
    };
  };
