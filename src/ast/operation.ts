import type { Span } from "../source/span.ts";
import type { Attributes } from "./attributes.ts";
import type { Location } from "./location.ts";
import type { QuantizedType, Type } from "./types.ts";

export interface Value {
  /** As a use spells it, such as `%arg0` or `%3#1`. Empty for a value that has no name. */
  readonly name: string;
  readonly type: Type;
  /** The op that it is a result of, or the block that it is an argument of. Undefined when it was never defined. */
  readonly owner: Operation | Block | undefined;
  readonly index: number;
  /** Where its name stands at the definition. */
  readonly offset: number;
}

/** What can be told of an op without looking at its neighbours: its name, its attributes and its types. */
export interface OpSignature {
  readonly name: string;
  readonly attributes: Attributes;
  readonly operands: readonly { readonly type: Type }[];
  readonly results: readonly { readonly type: Type }[];
}

/** One op, the same for the generic and every custom spelling. */
export interface Operation {
  readonly kind: "operation";
  readonly name: string;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  /** Properties and discardable attributes together. Ops that spell them alike share one map. */
  readonly attributes: Attributes;
  readonly regions: readonly Region[];
  readonly successors: readonly Block[];
  /** Undefined only for the root of a module. */
  readonly parent: Block | undefined;
  readonly location: Location | undefined;
  /**
   * `unread`: its custom syntax was skipped, so only its name, its results and some operands are known.
   * `faulty`: the parser has reported on it. No rule is run on either.
   */
  readonly status: "read" | "unread" | "faulty";
  /** Offsets of its first result (or its name), of its name, and of its end. An implicit op has those of its parent. */
  readonly start: number;
  readonly nameStart: number;
  readonly end: number;
  /**
   * Set on many ops spelled like `tf_executor.island wraps "tf.Neg"…`, and on the op inside. They are only a quicker
   * way between the two than `regions` and `parent`, which build the region and its terminator.
   */
  readonly wrapped?: Operation;
  readonly wrappedBy?: Operation;
}

export interface Block {
  readonly kind: "block";
  readonly label: string | undefined;
  readonly args: readonly Value[];
  readonly ops: readonly Operation[];
  readonly parent: Region;
}

export interface Region {
  readonly blocks: readonly Block[];
  readonly parent: Operation;
}

/** One module's worth of text: a file, a part between `// -----` lines, or a section of a pass log. */
export interface Module {
  /** An implicit `builtin.module` around whatever stands at the top level. It is not itself checked or counted. */
  readonly root: Operation;
  /** Every other op in the order of the text, but the terminators beside `wrapped` ones: see `withTerminators`. */
  readonly ops: readonly Operation[];
  /** A section of a pass log, which may lack the symbols that it refers to. */
  readonly fragment: boolean;
  /** The ops that use a value ahead of its definition in the text. */
  readonly earlyUsers: ReadonlySet<Operation>;
  /** The ops with a branch directly in one of their regions. */
  readonly branching: ReadonlySet<Operation>;
  readonly locationAliases: ReadonlyMap<string, Location>;
  /** Each spelling of a `!quant` type, at the first place that has it. */
  readonly quantizedTypes: readonly { readonly type: QuantizedType; readonly span: Span }[];
}
