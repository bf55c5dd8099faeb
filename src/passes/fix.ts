// What a rule may ask to have changed. It names parts and types, and the engine works out the edits of the text.
import type { Operation } from "../ast/operation.ts";
import type { Type } from "../ast/types.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { Part } from "../dialects/part.ts";

/** Writes a type, or a list of them, as the value of an attribute that only repeats the op's types. */
export interface SetAttribute {
  readonly kind: "set-attribute";
  readonly attribute: Part;
  readonly value: Type | readonly Type[];
}

/** Has the op take or give these values in other element types. Operands are cast before it, and results back after. */
export interface Convert {
  readonly kind: "convert";
  readonly op: OpView;
  readonly elements: ReadonlyMap<Part, Type>;
  /** The element type that the op's regions compute in, where that changes too. */
  readonly inRegions?: { readonly from: Type; readonly to: Type };
}

/** Gives a result another type, there and wherever it is used. */
export interface Declare {
  readonly kind: "declare";
  readonly result: Part;
  readonly type: Type;
}

/** Has a cast read what the cast before it read. A cast that is then needless is removed. */
export interface Bypass {
  readonly kind: "bypass";
  readonly first: Operation;
  readonly second: OpView;
}

export type Change = SetAttribute | Convert | Declare | Bypass;

export type Fix = Change & {
  /** What it does, as a command, such as "compute tf.Cholesky in f32". */
  readonly message: string;
};
