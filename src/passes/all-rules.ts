import { allReduceAttribute } from "./all-reduce/attribute.ts";
import { booleanReduction } from "./all-reduce/boolean-reduction.ts";
import { allReduceChannel } from "./all-reduce/channel.ts";
import { divergentCollective } from "./all-reduce/divergent-collective.ts";
import { dividedNonSum } from "./all-reduce/divided-non-sum.ts";
import { allReduceElementType } from "./all-reduce/element-type.ts";
import { groupAssignment } from "./all-reduce/group-assignment.ts";
import { groupConflict } from "./all-reduce/group-conflict.ts";
import { groupSize } from "./all-reduce/group-size.ts";
import { instanceConflict } from "./all-reduce/instance-conflict.ts";
import { integerMean } from "./all-reduce/integer-mean.ts";
import { keyRank } from "./all-reduce/key-rank.ts";
import { lossyReducer } from "./all-reduce/lossy-reducer.ts";
import { lowPrecisionSum } from "./all-reduce/low-precision-sum.ts";
import { missingReduction } from "./all-reduce/missing-reduction.ts";
import { permutePairs } from "./all-reduce/permute-pairs.ts";
import { reducerResult } from "./all-reduce/reducer-result.ts";
import { reducerType } from "./all-reduce/reducer-type.ts";
import { reductionConflict } from "./all-reduce/reduction-conflict.ts";
import { allReduceRegistryAttribute } from "./all-reduce/registry-attribute.ts";
import { allReduceRegistryElementType } from "./all-reduce/registry-element-type.ts";
import { repeatedSum } from "./all-reduce/repeated-sum.ts";
import { replicaGroups } from "./all-reduce/replica-groups.ts";
import { allReduceSameType } from "./all-reduce/same-type.ts";
import { scatterSize } from "./all-reduce/scatter-size.ts";
import { sdyCollective } from "./all-reduce/sdy-collective.ts";
import { allReduceSharedType } from "./all-reduce/shared-type.ts";
import { uncheckedKeys } from "./all-reduce/unchecked-keys.ts";
import { bannedOp } from "./config/banned-op.ts";
import { bannedType } from "./config/banned-type.ts";
import { conflictMarker } from "./input/conflict-marker.ts";
import { embeddedModule } from "./input/embedded-module.ts";
import { emptyInput } from "./input/empty.ts";
import { invalidSuppression } from "./input/invalid-suppression.ts";
import { logLines } from "./input/log-lines.ts";
import { noMlir } from "./input/no-mlir.ts";
import { uncheckedOps } from "./input/unchecked-ops.ts";
import { undecoded } from "./input/undecoded.ts";
import { unexpectedFinding } from "./input/unexpected-finding.ts";
import { unmetExpectation } from "./input/unmet-expectation.ts";
import { unreadable } from "./input/unreadable.ts";
import { unusedSuppression } from "./input/unused-suppression.ts";
import { moduleFailed } from "./internal/module-failed.ts";
import { ruleFailed } from "./internal/rule-failed.ts";
import { attributePrefix } from "./ir/attribute-prefix.ts";
import { blockArguments } from "./ir/block-arguments.ts";
import { blockLabel } from "./ir/block-label.ts";
import { callSignature } from "./ir/call-signature.ts";
import { constantSize } from "./ir/constant-size.ts";
import { invalidType } from "./ir/invalid-type.ts";
import { irIsolation } from "./ir/isolation.ts";
import { irLiteral } from "./ir/literal.ts";
import { publicDeclaration } from "./ir/public-declaration.ts";
import { redefinedSymbol } from "./ir/redefined-symbol.ts";
import { redefinedValue } from "./ir/redefined-value.ts";
import { returnType } from "./ir/return-type.ts";
import { signatureCount } from "./ir/signature-count.ts";
import { undefinedSymbol } from "./ir/undefined-symbol.ts";
import { undefinedValue } from "./ir/undefined-value.ts";
import { useBeforeDefinition } from "./ir/use-before-definition.ts";
import { useType } from "./ir/use-type.ts";
import { accessType } from "./op/access-type.ts";
import { arithCast } from "./op/arith-cast.ts";
import { arithConstant } from "./op/arith-constant.ts";
import { opAttribute } from "./op/attribute.ts";
import { bitcast } from "./op/bitcast.ts";
import { branchType } from "./op/branch-type.ts";
import { calleeForm } from "./op/callee-form.ts";
import { calleeSignature } from "./op/callee-signature.ts";
import { carriedType } from "./op/carried-type.ts";
import { combiningKind } from "./op/combining-kind.ts";
import { constantType } from "./op/constant-type.ts";
import { deviceStructure } from "./op/device-structure.ts";
import { deviceType } from "./op/device-type.ts";
import { elementType } from "./op/element-type.ts";
import { embeddedSignature } from "./op/embedded-signature.ts";
import { executorStructure } from "./op/executor-structure.ts";
import { executorType } from "./op/executor-type.ts";
import { handleSubtype } from "./op/handle-subtype.ts";
import { hostFunction } from "./op/host-function.ts";
import { linalgBody } from "./op/linalg-body.ts";
import { linalgType } from "./op/linalg-type.ts";
import { loopCondition } from "./op/loop-condition.ts";
import { loopType } from "./op/loop-type.ts";
import { misplacedTerminator } from "./op/misplaced-terminator.ts";
import { missingAttribute } from "./op/missing-attribute.ts";
import { missingTerminator } from "./op/missing-terminator.ts";
import { misspeltTfOp } from "./op/misspelt-tf-op.ts";
import { operandCount } from "./op/operand-count.ts";
import { opParent } from "./op/parent.ts";
import { opRank } from "./op/rank.ts";
import { regionArguments } from "./op/region-arguments.ts";
import { regionBlocks } from "./op/region-blocks.ts";
import { regionCount } from "./op/region-count.ts";
import { registryAttribute } from "./op/registry-attribute.ts";
import { registryCount } from "./op/registry-count.ts";
import { registryElementType } from "./op/registry-element-type.ts";
import { resultCount } from "./op/result-count.ts";
import { opSameType } from "./op/same-type.ts";
import { savedModelAttribute } from "./op/saved-model-attribute.ts";
import { savedModelExport } from "./op/saved-model-export.ts";
import { savedModelInitializer } from "./op/saved-model-initializer.ts";
import { savedModelType } from "./op/saved-model-type.ts";
import { sdyAttribute } from "./op/sdy-attribute.ts";
import { sdyComputation } from "./op/sdy-computation.ts";
import { sdyMesh } from "./op/sdy-mesh.ts";
import { sdyPropagation } from "./op/sdy-propagation.ts";
import { sdySharding } from "./op/sdy-sharding.ts";
import { segmentSizes } from "./op/segment-sizes.ts";
import { opShape } from "./op/shape.ts";
import { sharedType } from "./op/shared-type.ts";
import { stablehloAttribute } from "./op/stablehlo-attribute.ts";
import { stablehloBitcast } from "./op/stablehlo-bitcast.ts";
import { stablehloConstantShape } from "./op/stablehlo-constant-shape.ts";
import { stablehloCustomCall } from "./op/stablehlo-custom-call.ts";
import { stablehloDecomposition } from "./op/stablehlo-decomposition.ts";
import { stablehloDimensions } from "./op/stablehlo-dimensions.ts";
import { stablehloOperandType } from "./op/stablehlo-operand-type.ts";
import { stablehloRegion } from "./op/stablehlo-region.ts";
import { stablehloResultType } from "./op/stablehlo-result-type.ts";
import { stablehloShape } from "./op/stablehlo-shape.ts";
import { stablehloSpecification } from "./op/stablehlo-specification.ts";
import { stablehloType } from "./op/stablehlo-type.ts";
import { successorCount } from "./op/successor-count.ts";
import { tfAttribute } from "./op/tf-attribute.ts";
import { tfAxis } from "./op/tf-axis.ts";
import { tfElementType } from "./op/tf-element-type.ts";
import { tfOperandShape } from "./op/tf-operand-shape.ts";
import { tfOperandValue } from "./op/tf-operand-value.ts";
import { tfRank } from "./op/tf-rank.ts";
import { tfResultShape } from "./op/tf-result-shape.ts";
import { tfValueCount } from "./op/tf-value-count.ts";
import { tflAxis } from "./op/tfl-axis.ts";
import { tflConstantType } from "./op/tfl-constant-type.ts";
import { tflControlFlowType } from "./op/tfl-control-flow-type.ts";
import { tflCount } from "./op/tfl-count.ts";
import { tflElementType } from "./op/tfl-element-type.ts";
import { tflOperandShape } from "./op/tfl-operand-shape.ts";
import { tflOperandValue } from "./op/tfl-operand-value.ts";
import { tflRegion } from "./op/tfl-region.ts";
import { tflResultShape } from "./op/tfl-result-shape.ts";
import { tflRuntimeShape } from "./op/tfl-runtime-shape.ts";
import { tfliteElementType } from "./op/tflite-element-type.ts";
import { tfliteFftLength } from "./op/tflite-fft-length.ts";
import { tfliteFlexType } from "./op/tflite-flex-type.ts";
import { tfliteKernel } from "./op/tflite-kernel.ts";
import { tfliteLinkedOp } from "./op/tflite-linked-op.ts";
import { tfliteLstm } from "./op/tflite-lstm.ts";
import { tfliteMisreadType } from "./op/tflite-misread-type.ts";
import { tfliteRuntimeVersion } from "./op/tflite-runtime-version.ts";
import { tfliteSameType } from "./op/tflite-same-type.ts";
import { tfliteShape } from "./op/tflite-shape.ts";
import { tfliteTensor } from "./op/tflite-tensor.ts";
import { tfliteVariableType } from "./op/tflite-variable-type.ts";
import { tosaType } from "./op/tosa-type.ts";
import { typeKind } from "./op/type-kind.ts";
import { undefinedCallee } from "./op/undefined-callee.ts";
import { variableType } from "./op/variable-type.ts";
import { writtenType } from "./op/written-type.ts";
import { cancellation } from "./precision/cancellation.ts";
import { castRoundTrip } from "./precision/cast-round-trip.ts";
import { coarseAngle } from "./precision/coarse-angle.ts";
import { coarseNoise } from "./precision/coarse-noise.ts";
import { constantOverflow } from "./precision/constant-overflow.ts";
import { constantUnderflow } from "./precision/constant-underflow.ts";
import { f16UnsafeOp } from "./precision/f16-unsafe-op.ts";
import { halfSwap } from "./precision/half-swap.ts";
import { inexactIndex } from "./precision/inexact-index.ts";
import { inexactInteger } from "./precision/inexact-integer.ts";
import { inexactPositions } from "./precision/inexact-positions.ts";
import { infiniteFactor } from "./precision/infinite-factor.ts";
import { logOfProbability } from "./precision/log-of-probability.ts";
import { longSum } from "./precision/long-sum.ts";
import { lostUpdate } from "./precision/lost-update.ts";
import { nanLimit } from "./precision/nan-limit.ts";
import { narrowProduct } from "./precision/narrow-product.ts";
import { neutralConstant } from "./precision/neutral-constant.ts";
import { rangeOverflow } from "./precision/range-overflow.ts";
import { secondMoment } from "./precision/second-moment.ts";
import { squareOverflow } from "./precision/square-overflow.ts";
import { truncatingCast } from "./precision/truncating-cast.ts";
import { zeroEpsilon } from "./precision/zero-epsilon.ts";
import { addRescale } from "./quant/add-rescale.ts";
import { quantAttribute } from "./quant/attribute.ts";
import { quantAxis } from "./quant/axis.ts";
import { biasScale } from "./quant/bias-scale.ts";
import { biasStorage } from "./quant/bias-storage.ts";
import { biasZeroPoint } from "./quant/bias-zero-point.ts";
import { calibratedRange } from "./quant/calibrated-range.ts";
import { castAxis } from "./quant/cast-axis.ts";
import { castType } from "./quant/cast-type.ts";
import { coarseNearZero } from "./quant/coarse-near-zero.ts";
import { coarseSoftmax } from "./quant/coarse-softmax.ts";
import { collapsedRange } from "./quant/collapsed-range.ts";
import { quantElementType } from "./quant/element-type.ts";
import { expressedType } from "./quant/expressed-type.ts";
import { fakeQuantBits } from "./quant/fake-quant-bits.ts";
import { fakeQuantRange } from "./quant/fake-quant-range.ts";
import { fakeQuantShape } from "./quant/fake-quant-shape.ts";
import { fixedOutput } from "./quant/fixed-output.ts";
import { hloAxis } from "./quant/hlo-axis.ts";
import { hloZeroPoint } from "./quant/hlo-zero-point.ts";
import { implausibleScale } from "./quant/implausible-scale.ts";
import { int16ZeroPoint } from "./quant/int16-zero-point.ts";
import { invertedRange } from "./quant/inverted-range.ts";
import { kernelParameters } from "./quant/kernel-parameters.ts";
import { layerStorage } from "./quant/layer-storage.ts";
import { quantMode } from "./quant/mode.ts";
import { movedAxis } from "./quant/moved-axis.ts";
import { narrowCalibration } from "./quant/narrow-calibration.ts";
import { perAxisActivation } from "./quant/per-axis-activation.ts";
import { rangeAxis } from "./quant/range-axis.ts";
import { rangeWithoutZero } from "./quant/range-without-zero.ts";
import { regionSpec } from "./quant/region-spec.ts";
import { quantRegistryAttribute } from "./quant/registry-attribute.ts";
import { quantRegistryElementType } from "./quant/registry-element-type.ts";
import { rescaleLimit } from "./quant/rescale-limit.ts";
import { sameScale } from "./quant/same-scale.ts";
import { quantSameType } from "./quant/same-type.ts";
import { scaleRange } from "./quant/scale-range.ts";
import { quantSharedType } from "./quant/shared-type.ts";
import { stablehloAxis } from "./quant/stablehlo-axis.ts";
import { stablehloParameters } from "./quant/stablehlo-parameters.ts";
import { stablehloTypes } from "./quant/stablehlo-types.ts";
import { staleQtype } from "./quant/stale-qtype.ts";
import { quantStatistics } from "./quant/statistics.ts";
import { storageType } from "./quant/storage-type.ts";
import { quantTfliteElementType } from "./quant/tflite-element-type.ts";
import { typeAxis } from "./quant/type-axis.ts";
import { typeSyntax } from "./quant/type-syntax.ts";
import { unbalancedWeights } from "./quant/unbalanced-weights.ts";
import { unequalFeatures } from "./quant/unequal-features.ts";
import { uniformAxis } from "./quant/uniform-axis.ts";
import { uniformLimits } from "./quant/uniform-limits.ts";
import { uniformParameterShape } from "./quant/uniform-parameter-shape.ts";
import { uniformScale } from "./quant/uniform-scale.ts";
import { uniformZeroPoint } from "./quant/uniform-zero-point.ts";
import { unverifiedCast } from "./quant/unverified-cast.ts";
import { weightAxis } from "./quant/weight-axis.ts";
import { weightRange } from "./quant/weight-range.ts";
import { weightZeroPoint } from "./quant/weight-zero-point.ts";
import { zeroPointRange } from "./quant/zero-point-range.ts";
import { type Rule, STAGES } from "./rule.ts";
import { syntaxAlias } from "./syntax/alias.ts";
import { duplicateAttribute } from "./syntax/duplicate-attribute.ts";
import { syntaxInvalid } from "./syntax/invalid.ts";
import { syntaxLimit } from "./syntax/limit.ts";
import { misspeltName } from "./syntax/misspelt-name.ts";
import { unreadOp } from "./syntax/unread-op.ts";
import { cpuKernel } from "./target/cpu-kernel.ts";
import { dlpackElementType } from "./target/dlpack-element-type.ts";
import { gpuFallback } from "./target/gpu-fallback.ts";
import { gpuKernel } from "./target/gpu-kernel.ts";
import { int8FloatOp } from "./target/int8-float-op.ts";
import { int8JoinedRanges } from "./target/int8-joined-ranges.ts";
import { int8Lowering } from "./target/int8-lowering.ts";
import { int8Mask } from "./target/int8-mask.ts";
import { microKernel } from "./target/micro-kernel.ts";
import { microLowering } from "./target/micro-lowering.ts";
import { microOp } from "./target/micro-op.ts";
import { microWrongResult } from "./target/micro-wrong-result.ts";
import { mostlyUnknown } from "./target/mostly-unknown.ts";
import { quantizeWeightOp } from "./target/quantize-weight-op.ts";
import { quantizeWeightType } from "./target/quantize-weight-type.ts";
import { tfliteBuiltinLimit } from "./target/tflite-builtin-limit.ts";
import { tfliteCondition } from "./target/tflite-condition.ts";
import { targetTfliteElementType } from "./target/tflite-element-type.ts";
import { tfliteSelectOps } from "./target/tflite-select-ops.ts";
import { tfliteTensorList } from "./target/tflite-tensor-list.ts";
import { tfliteUnsupported } from "./target/tflite-unsupported.ts";
import { tpuBroadcastSkipped } from "./target/tpu-broadcast-skipped.ts";
import { tpuBroadcastType } from "./target/tpu-broadcast-type.ts";
import { tpuClusterAttribute } from "./target/tpu-cluster-attribute.ts";
import { tpuKernel } from "./target/tpu-kernel.ts";
import { trainGradientCut } from "./target/train-gradient-cut.ts";
import { trainLateWidening } from "./target/train-late-widening.ts";
import { trainLossScale } from "./target/train-loss-scale.ts";
import { xlaCollectiveAttribute } from "./target/xla-collective-attribute.ts";
import { xlaCollectiveGroup } from "./target/xla-collective-group.ts";
import { xlaElementType } from "./target/xla-element-type.ts";
import { xlaKernel } from "./target/xla-kernel.ts";

const listed: readonly Rule[] = [
  // Stage: reading
  syntaxInvalid,
  syntaxAlias,
  duplicateAttribute,
  syntaxLimit,
  unreadOp,
  misspeltName,
  invalidType,
  irLiteral,
  constantSize,
  undefinedValue,
  redefinedValue,
  useType,
  signatureCount,
  blockLabel,
  typeSyntax,
  unreadable,
  noMlir,
  logLines,
  invalidSuppression,
  unexpectedFinding,
  unmetExpectation,
  ruleFailed,
  moduleFailed,
  conflictMarker,
  emptyInput,
  uncheckedOps,
  undecoded,
  embeddedModule,

  // Stage: structure
  operandCount,
  resultCount,
  segmentSizes,
  regionCount,
  successorCount,

  // Stage: types
  elementType,
  allReduceElementType,
  quantElementType,
  typeKind,
  opRank,
  hloZeroPoint,
  hloAxis,
  missingAttribute,
  opAttribute,
  allReduceAttribute,
  quantAttribute,
  opSameType,
  allReduceSameType,
  quantSameType,
  opShape,

  // Stage: verifier
  opParent,
  regionBlocks,
  regionArguments,
  missingTerminator,
  misplacedTerminator,
  tfliteElementType,
  quantTfliteElementType,
  tfliteSameType,
  tfliteShape,
  accessType,
  bitcast,
  carriedType,
  combiningKind,
  linalgBody,
  linalgType,
  tosaType,
  arithCast,
  arithConstant,
  redefinedSymbol,
  undefinedSymbol,
  returnType,
  callSignature,
  blockArguments,
  publicDeclaration,
  attributePrefix,
  useBeforeDefinition,
  irIsolation,
  constantType,
  handleSubtype,
  tfElementType,
  undefinedCallee,
  calleeForm,
  branchType,
  loopCondition,
  loopType,
  tfRank,
  tfAttribute,
  tfAxis,
  tfValueCount,
  tfOperandShape,
  tfOperandValue,
  tfResultShape,
  executorStructure,
  executorType,
  deviceStructure,
  deviceType,
  savedModelAttribute,
  savedModelType,
  savedModelExport,
  savedModelInitializer,
  stablehloType,
  stablehloOperandType,
  stablehloTypes,
  stablehloResultType,
  stablehloBitcast,
  reducerType,
  reducerResult,
  replicaGroups,
  permutePairs,
  allReduceChannel,
  stablehloDimensions,
  stablehloRegion,
  stablehloAxis,
  stablehloParameters,
  stablehloDecomposition,
  stablehloAttribute,
  stablehloCustomCall,
  stablehloShape,
  stablehloConstantShape,
  tflCount,
  tflAxis,
  tflOperandShape,
  tflResultShape,
  tflOperandValue,
  tflElementType,
  tflRegion,
  tflRuntimeShape,
  storageType,
  expressedType,
  typeAxis,
  scaleRange,
  calibratedRange,
  castType,
  castAxis,
  quantStatistics,
  regionSpec,
  uniformParameterShape,
  fakeQuantBits,
  fakeQuantRange,
  fakeQuantShape,
  sameScale,
  movedAxis,
  hostFunction,
  sdyAttribute,
  sdyMesh,
  sdySharding,
  sdyComputation,
  sdyPropagation,
  sdyCollective,

  // Stage: runtime
  misspeltTfOp,
  tfliteTensor,
  embeddedSignature,
  stablehloSpecification,
  tflControlFlowType,
  tflConstantType,
  registryCount,
  registryElementType,
  allReduceRegistryElementType,
  quantRegistryElementType,
  registryAttribute,
  allReduceRegistryAttribute,
  quantRegistryAttribute,
  sharedType,
  allReduceSharedType,
  quantSharedType,
  variableType,
  calleeSignature,
  writtenType,
  keyRank,
  uncheckedKeys,
  groupSize,
  groupAssignment,
  scatterSize,
  booleanReduction,
  groupConflict,
  instanceConflict,
  reductionConflict,
  integerMean,
  dividedNonSum,
  lossyReducer,
  lowPrecisionSum,
  quantAxis,
  zeroPointRange,
  implausibleScale,
  unverifiedCast,
  uniformAxis,
  uniformScale,
  uniformLimits,
  uniformZeroPoint,
  quantMode,
  rangeAxis,
  invertedRange,
  rangeWithoutZero,
  layerStorage,
  biasStorage,
  fixedOutput,
  int16ZeroPoint,
  addRescale,
  weightZeroPoint,
  weightAxis,
  biasZeroPoint,
  biasScale,
  weightRange,
  perAxisActivation,
  staleQtype,
  collapsedRange,
  missingReduction,
  divergentCollective,
  repeatedSum,
  tfliteLstm,
  tfliteKernel,
  tfliteVariableType,
  kernelParameters,
  rescaleLimit,
  tfliteFftLength,
  tfliteMisreadType,
  tfliteFlexType,
  tfliteRuntimeVersion,
  tfliteLinkedOp,

  // Stage: target
  mostlyUnknown,
  microOp,
  microKernel,
  microWrongResult,
  microLowering,
  int8FloatOp,
  int8Lowering,
  cpuKernel,
  gpuKernel,
  gpuFallback,
  xlaElementType,
  xlaKernel,
  tpuKernel,
  xlaCollectiveGroup,
  tfliteTensorList,
  tfliteCondition,
  tfliteBuiltinLimit,
  xlaCollectiveAttribute,
  tpuClusterAttribute,
  tpuBroadcastType,
  tpuBroadcastSkipped,
  targetTfliteElementType,
  tfliteSelectOps,
  tfliteUnsupported,
  dlpackElementType,
  quantizeWeightType,
  quantizeWeightOp,
  trainGradientCut,
  trainLossScale,
  trainLateWidening,
  int8Mask,
  int8JoinedRanges,

  // Stage: advice
  coarseSoftmax,
  narrowCalibration,
  unequalFeatures,
  unbalancedWeights,
  coarseNearZero,
  constantOverflow,
  constantUnderflow,
  infiniteFactor,
  nanLimit,
  zeroEpsilon,
  inexactInteger,
  inexactPositions,
  halfSwap,
  neutralConstant,
  lostUpdate,
  secondMoment,
  rangeOverflow,
  narrowProduct,
  squareOverflow,
  logOfProbability,
  cancellation,
  coarseAngle,
  inexactIndex,
  coarseNoise,
  truncatingCast,
  castRoundTrip,
  f16UnsafeOp,
  longSum,
  bannedType,
  bannedOp,
  unusedSuppression,
];

/**
 * Every rule, in the order that an op meets them: by stage, and then as listed. Within a stage the order only settles
 * which of two mistakes on one op is reported. Baselines rely on that, so keep it. No rule may count on another having run.
 */
export const allRules: readonly Rule[] = listed.toSorted((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
