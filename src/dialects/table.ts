import type { AttributeConstraint, Relation, TypeConstraint } from "./constraints.ts";
import type { SyntaxElement } from "./syntax-elements.ts";

export const TABLE_FORMAT = 1;

/** A named group of operands, results, regions or successors. */
export interface Slot {
  readonly name: string;
  /** Exactly one when absent. */
  readonly arity?: "optional" | "variadic";
}

export interface ValueSlot extends Slot {
  readonly type: TypeConstraint;
  /** The types that TFLite's runtime has kernels for, which `-tfl-runtime-verify` checks. */
  readonly runtimeType?: TypeConstraint;
  /** The one type that the slot can have, which a custom syntax may therefore leave out. */
  readonly buildable?: string;
}

export interface RegionSlot extends Slot {
  /** The number of blocks, where it is fixed. */
  readonly blocks?: number;
}

export interface AttributeSlot {
  readonly name: string;
  /** Also set where there is a default. */
  readonly optional?: true;
  readonly constraint: AttributeConstraint;
  /** How earlier versions spelt it: accepted, but never suggested. */
  readonly older?: AttributeConstraint;
}

/** The traits that mean something to a rule or a syntax, by their upstream names. The importer drops the others. */
export const TRAITS = [
  "AttrSizedOperandSegments",
  "AttrSizedResultSegments",
  "IsTerminator",
  "NoTerminator",
  "SingleBlock",
  "NoRegionArguments",
  "IsIsolatedFromAbove",
  "HasOnlyGraphRegion",
  "Symbol",
  "ConstantLike",
  "Elementwise",
  "InferTypeOpInterface",
  "SameTypeOperands",
  "SameOperandsShape",
  "SameOperandsElementType",
  "SameOperandsAndResultType",
  "SameOperandsAndResultShape",
  "SameOperandsAndResultRank",
  "SameOperandsAndResultElementType",
  "ResultsBroadcastableShape",
  // TensorFlow
  "SameOperandsAndResultTypeResolveRef",
  "SameOperandsAndResultElementTypeResolveRef",
  "OperandsSameAsResultsTypeOrRef",
  // StableHLO, CHLO and MHLO
  "CompatibleOperandsAndResultType",
  "CompatibleOperandsAndResultElementType",
  "CompatibleOperandsElementType",
  "PairwiseSameOperandAndResultType",
  "PairwiseSameOperandAndResultElementType",
  // TFLite
  "SameScalesOpInterface",
  "FixedOutputRangeInterface",
  "DynamicRangeQuantizedOpInterface",
] as const;

export type Trait = (typeof TRAITS)[number];

/** What upstream's definition says of one op. */
export interface OpFacts {
  readonly operands: readonly ValueSlot[];
  readonly results: readonly ValueSlot[];
  readonly attributes: readonly AttributeSlot[];
  readonly regions: readonly RegionSlot[];
  readonly successors: readonly Slot[];
  readonly traits: readonly Trait[];
  readonly relations: readonly Relation[];
  /** The relations that TFLite's `-tfl-runtime-verify` checks. */
  readonly runtimeRelations: readonly Relation[];
  /** Its direct parent must be one of these ops. */
  readonly parents?: readonly string[];
  /** The op that ends each of its regions, and that its custom syntax may leave out. */
  readonly implicitTerminator?: string;
  /** Its dialect's usual verifier does not know it, so `--preset verifier` leaves it alone. */
  readonly extension?: true;
  /** Its dialect changes often, so text or lists that do not fit these facts may be those of another version. */
  readonly unstable?: true;
  readonly syntax?: readonly SyntaxElement[];
}
