import type { Generated } from "../source/generated.ts";
import type { Span } from "../source/span.ts";
import type { Attributes } from "./attributes.ts";
import type { Location } from "./location.ts";
import type { QuantizedType, Type } from "./types.ts";

export interface Value {
  /** The name as it is written at a use, such as `%arg0` or `%3#1`. Empty for a value that has no name. */
  readonly name: string;
  readonly type: Type;
  /** The op that it is a result of, or the block that it is an argument of. Undefined when it was never defined. */
  readonly owner: Operation | Block | undefined;
  readonly index: number;
  /** The source offset of its name at the definition. */
  readonly offset: number;
  /** Numbers the named values of a module from 0, so that an analysis can keep its results in an array. */
  readonly serial?: number;
  /** Only an argument has one. JAX names its arguments there. */
  readonly location?: Location;
}

/** What is known of an op without looking at other ops: its name, its attributes and its types. */
export interface OpSignature {
  readonly name: string;
  readonly attributes: Attributes;
  readonly operands: readonly { readonly type: Type }[];
  readonly results: readonly { readonly type: Type }[];
}

/** One op. Its generic form and its custom form give the same node. */
export interface Operation {
  readonly kind: "operation";
  readonly name: string;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  /** Properties and discardable attributes together. Ops whose attributes have the same text share one map. */
  readonly attributes: Attributes;
  readonly regions: readonly Region[];
  readonly successors: readonly Block[];
  /** Undefined only for the root of a module. */
  readonly parent: Block | undefined;
  readonly location: Location | undefined;
  /**
   * `unread`: its custom syntax was skipped, so only its name, its results and some operands are known. `faulty`: the
   * parser has already reported a finding on it. No rule runs on an op in either state.
   */
  readonly status: "read" | "unread" | "faulty";
  /** Offsets of its first result (or its name), of its name, and of its end. An implicit op has those of its parent. */
  readonly start: number;
  readonly nameStart: number;
  readonly end: number;
  /**
   * Shortcuts between an op written like `tf_executor.island wraps "tf.Neg"…` and the op inside it. Many such ops have
   * them, but not all. `regions` and `parent` lead to the same ops, but first have to build the region and its
   * terminator.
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
  /**
   * Every op under the root, in source order, except the implicit terminators of `wrapped` ops. `withTerminators` adds
   * those.
   */
  readonly ops: readonly Operation[];
  /** True for a section of a pass log, which may lack the symbols that it refers to. */
  readonly fragment: boolean;
  /** The ops that use a value ahead of its definition in the text. */
  readonly earlyUsers: ReadonlySet<Operation>;
  /** The ops with a branch directly in one of their regions. */
  readonly branching: ReadonlySet<Operation>;
  readonly locationAliases: ReadonlyMap<string, Location>;
  /** The data of each `dense_resource<NAME>` that a binary input holds. It is read only on request. */
  readonly resources?: Generated["resources"];
  /** Each distinct `!quant` type, with the place where it first appears. */
  readonly quantizedTypes: readonly { readonly type: QuantizedType; readonly span: Span }[];
}
