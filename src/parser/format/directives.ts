import type { DirectiveName } from "../../dialects/syntax-elements.ts";
import { dynamicIndexList, switchCases } from "./core-directives.ts";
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
  DotDimensionNumbers: dotDimensionNumbers,
  DynamicIndexList: dynamicIndexList,
  ExponentMantissa: exponentMantissa,
  PairwiseOpType: pairwiseTypes,
  PrecisionConfig: precisionConfig,
  PrecisionConfigAndAlgorithm: precisionConfigAndAlgorithm,
  SameOperandsAndResultType: sameOperandsAndResultType,
  SelectOpType: selectOpType,
  SingleBlockRegionNoBlockId: regionWithArguments,
  SliceRanges: sliceRanges,
  StrippedTensorShardingPerValueAttr: shardingPerValue,
  SwitchOpCases: switchCases,
  TupleOpType: tupleOpType,
  VariadicOperandWithAttribute: operandsBeforeAttribute,
  VariadicSameOperandsAndResultType: variadicSameOperandsAndResultType,
  WindowAttributes: windowAttributes,
};
