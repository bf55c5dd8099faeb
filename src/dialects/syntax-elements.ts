/** All operands, all results, or one slot of them by position. */
export type ValueGroup = "operands" | "results" | { readonly operand: number } | { readonly result: number };

/** How an attribute is written inside a custom syntax, where that is shorter than in a dictionary. */
export type AttributeSpelling =
  /** As in a dictionary. */
  | { readonly as: "any" | "array" | "symbol" | "type" | "string" }
  /** `@name`, which is stored as a string. */
  | { readonly as: "symbol-name" }
  /** Without its `: type`. */
  | { readonly as: "number"; readonly type: string }
  /** `[1, 2]` */
  | { readonly as: "dense-array"; readonly type: string }
  /** A keyword that stands for an integer. Bit flags can be joined by the separator, inside a string. */
  | {
      readonly as: "integer-enum";
      readonly type: string;
      readonly cases: Readonly<Record<string, number>>;
      readonly separator?: string;
    }
  /** A keyword that is the body of the dialect attribute. */
  | { readonly as: "enum"; readonly attribute: string; readonly cases: readonly string[] }
  /** A dialect attribute without its name. */
  | { readonly as: "bracketed"; readonly attribute: string; readonly open: "<" | "[" | "{" | "(" };

/** Where a type comes from that the text leaves out. */
export type TypeSource =
  | { readonly fixed: string }
  | { readonly attribute: string }
  /** With `boolean`, that type with i1 for its elements. */
  | { readonly like: ValueGroup; readonly boolean?: true }
  /** The element type of a shaped type, or the type of the parts of a complex one. */
  | { readonly elementOf: ValueGroup };

const HLO = ["chlo", "mhlo", "stablehlo"];

/**
 * The pieces of syntax that upstream parses in C++, and for which the parser has a function, with the dialects that
 * each belongs to. Another dialect may mean something else by the same name, as llvm does by `SwitchOpCases`.
 */
export const DIRECTIVE_DIALECTS = {
  ComplexOpType: HLO,
  ConvolutionDimensions: HLO,
  CustomCallTarget: HLO,
  DimensionList: "any",
  DotDimensionNumbers: HLO,
  DynamicIndexList: "any",
  ExponentMantissa: HLO,
  GlobalMemrefOpTypeAndInitialValue: ["memref"],
  PairwiseOpType: HLO,
  PrecisionConfig: HLO,
  PrecisionConfigAndAlgorithm: HLO,
  SameOperandsAndResultType: HLO,
  SelectOpType: HLO,
  SingleBlockRegionNoBlockId: ["sdy"],
  SliceRanges: HLO,
  StrippedTensorShardingPerValueAttr: ["sdy"],
  SwitchOpCases: ["cf"],
  SymbolVisibility: ["ml_program"],
  TokenOrdering: ["ml_program"],
  TupleOpType: HLO,
  TypedInitialValue: ["ml_program"],
  VariableOpTypeOrInitialValue: ["tosa"],
  VariadicOperandWithAttribute: HLO,
  VariadicSameOperandsAndResultType: HLO,
  WindowAttributes: HLO,
} satisfies Record<string, "any" | string[]>;

export type DirectiveName = keyof typeof DIRECTIVE_DIALECTS;

export const DIRECTIVE_NAMES = Object.keys(DIRECTIVE_DIALECTS) as DirectiveName[];

type Elements = readonly SyntaxElement[];

/** One step of an op's custom syntax. A string is a keyword or punctuation that must come next. */
export type SyntaxElement =
  | string
  | { readonly kind: "values"; readonly of: ValueGroup }
  /** `dialectType` names a type that may be written without its name, as `<…>`. */
  | { readonly kind: "types"; readonly of: ValueGroup; readonly dialectType?: string }
  | { readonly kind: "signature"; readonly inputs: ValueGroup; readonly results: ValueGroup }
  | { readonly kind: "attribute"; readonly name: string; readonly spelling: AttributeSpelling }
  /** The other attributes, if there are any: `{…}`, `attributes {…}` or `<{…}>`. */
  | { readonly kind: "dictionary" | "keyword-dictionary" | "properties" }
  | { readonly kind: "region"; readonly many?: true; readonly terminator?: string }
  | { readonly kind: "successor"; readonly many?: true }
  /** An optional group. It is present if the text matches the first element of `present`. */
  | { readonly kind: "optional"; readonly present: Elements; readonly absent?: Elements }
  /** An `oilist`: each clause may appear once, in any order, and is recognized by its first element. */
  | { readonly kind: "clauses"; readonly clauses: readonly Elements[] }
  /** `fills` says what the directive reads or refers to. */
  | { readonly kind: "directive"; readonly name: DirectiveName; readonly fills: Elements }
  // The rest read no text.
  | { readonly kind: "flag"; readonly name: string }
  | { readonly kind: "empty-region" }
  | { readonly kind: "infer"; readonly of: ValueGroup; readonly from: TypeSource }
  | { readonly kind: "segment-sizes"; readonly of: "operands" | "results" };
