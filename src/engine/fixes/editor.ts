import { usesOf } from "../../analysis/uses.ts";
import type { Operation, Value } from "../../ast/operation.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import type { Edit } from "../../source/edit.ts";
import type { ModuleText } from "./module-text.ts";
import { retyped } from "./retype.ts";
import { imagined, type Signature, type Trial } from "./trial.ts";

/** Thrown where a fix cannot be written, or would leave an op invalid. It is no `Error`, since it needs no stack. */
export class Unfit {}

export function required<Thing>(thing: Thing | undefined | false): Thing {
  if (thing === undefined || thing === false) throw new Unfit();
  return thing;
}

/**
 * The fixes of one module may go through this many operands and results. Each of n findings on an op of n values
 * would otherwise rewrite them all.
 */
const MOST_VALUES = 1_000_000;

/** The steps that the fixes of one module share. Each throws `Unfit` where it cannot be taken. */
export class Editor {
  private values = 0;

  constructor(
    readonly text: ModuleText,
    readonly dialects: Dialects,
    private readonly trial: Trial,
  ) {}

  /** Counts the work of going through the values of an op. */
  visit({ operands, results }: Operation): void {
    this.values += operands.length + results.length;
    required(this.values <= MOST_VALUES);
  }

  requireValid(op: Operation): void {
    required(this.trial(op));
  }

  retype(op: Operation, signature: Signature): Edit[] {
    this.visit(op);
    return required(retyped(this.text, op, signature));
  }

  /** Like `retype`, for an op that must then be valid. */
  retypeValid(op: Operation, signature: Signature): Edit[] {
    this.requireValid(imagined(op, signature));
    return this.retype(op, signature);
  }

  /** The ops that use a value, each once. */
  usersOf(value: Value): Operation[] {
    return [...new Set(usesOf(value).map(({ op }) => op))];
  }

  renameOperand(op: Operation, index: number, name: string): Edit {
    return { span: required(this.text.layouts.of(op).operands[index]), text: name };
  }

  renameUses(value: Value, name: string): Edit[] {
    return usesOf(value).map(({ op, operand }) => this.renameOperand(op, operand, name));
  }
}
