import type { DirectiveName } from "../../dialects/syntax-elements.ts";
import {
  dimensionList,
  dynamicIndexList,
  globalMemref,
  switchCases,
  symbolVisibility,
  tokenOrdering,
  tosaVariable,
  typedInitialValue,
} from "./core-directives.ts";
import type { Directive } from "./draft.ts";
import {
  convolutionDimensions,
  customCallTarget,
  dotDimensionNumbers,
  exponentMantissa,
  precisionConfig,
  precisionConfigAndAlgorithm,
  sliceRanges,
  windowAttributes,
} from "./hlo-attribute-directives.ts";
import {
  complexOpType,
  operandsBeforeAttribute,
  pairwiseTypes,
  sameOperandsAndResultType,
  selectOpType,
  tupleOpType,
  variadicSameOperandsAndResultType,
} from "./hlo-value-directives.ts";
import { regionWithArguments, shardingPerValue } from "./sdy-directives.ts";

export const directives: Readonly<Record<DirectiveName, Directive>> = {
  ComplexOpType: complexOpType,
  ConvolutionDimensions: convolutionDimensions,
  CustomCallTarget: customCallTarget,
  DimensionList: dimensionList,
  DotDimensionNumbers: dotDimensionNumbers,
  DynamicIndexList: dynamicIndexList,
  ExponentMantissa: exponentMantissa,
  GlobalMemrefOpTypeAndInitialValue: globalMemref,
  PairwiseOpType: pairwiseTypes,
  PrecisionConfig: precisionConfig,
  PrecisionConfigAndAlgorithm: precisionConfigAndAlgorithm,
  SameOperandsAndResultType: sameOperandsAndResultType,
  SelectOpType: selectOpType,
  SingleBlockRegionNoBlockId: regionWithArguments,
  SliceRanges: sliceRanges,
  StrippedTensorShardingPerValueAttr: shardingPerValue,
  SwitchOpCases: switchCases,
  SymbolVisibility: symbolVisibility,
  TokenOrdering: tokenOrdering,
  TupleOpType: tupleOpType,
  TypedInitialValue: typedInitialValue,
  VariableOpTypeOrInitialValue: tosaVariable,
  VariadicOperandWithAttribute: operandsBeforeAttribute,
  VariadicSameOperandsAndResultType: variadicSameOperandsAndResultType,
  WindowAttributes: windowAttributes,
};
