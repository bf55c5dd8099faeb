/** Bytes that can be read in any order, so that a reader can step over the weights of a model. */
export interface RandomAccess {
  readonly length: number;
  /** Gives fewer bytes than asked for where the input ends sooner. Offsets and lengths are not negative. */
  read(offset: number, length: number): Buffer;
}

/** What a line of generated text stands for in its binary file. */
export interface LineOrigin {
  /** The layer or tensor. */
  readonly name?: string;
  /** The op's place in its subgraph, from 0, as the runtime's own errors count. */
  readonly node?: number;
  /** What the file calls that op, such as `CONV_2D`. */
  readonly operator?: string;
  /** Absent in the first subgraph. */
  readonly subgraph?: number;
}

/** What ties the text that a reader made to the binary file behind it. */
export interface Generated {
  /** By line number. */
  readonly origins: ReadonlyMap<number, LineOrigin>;
  /** The data of each `dense_resource<NAME>`, which stays in the file until it is read. */
  readonly resources: ReadonlyMap<string, RandomAccess>;
  /** Set where equal types always have equal text. Bytecode cannot promise that, since it may store a type as text. */
  readonly spellsTypesAlike?: boolean;
}

/**
 * Names what a reader could not decode: `#mlir_lint.undecoded` is such an attribute, and `!mlir_lint.undecoded` such a
 * type. An op that has either also has a unit attribute of this name, and is counted as unchecked.
 */
export const UNDECODED = "mlir_lint.undecoded";
