"""A valid use of each op that is probed. To measure another op, add it here and run the prober again."""

import numpy as np
from operands import argument, constant, examples, held_in, tensor

MATRIX, SQUARE, SCALAR, CHANNELS = tensor(4, 8), tensor(4, 4), tensor(), tensor(4)
IMAGE, POOLED, RGB, FILTER = tensor(1, 8, 8, 4), tensor(1, 4, 4, 4), tensor(1, 8, 8, 3), tensor(3, 3, 4, 4)
VOLUME, POOLED_VOLUME, FILTER_3D = tensor(1, 4, 4, 4, 2), tensor(1, 2, 2, 2, 2), tensor(2, 2, 2, 2, 2)
INVERTIBLE = argument(np.eye(4) * 2)
ROWS, POINTS, SEGMENTS = argument([0, 2]), argument([[0], [2]]), argument([0, 0, 1, 1])
BOXES = argument([[0, 0, 1, 1]] * 4)
LOW, HIGH, AXIS, PADDINGS = constant(-1), constant(4), constant(1), constant([[1, 1], [1, 1]])
NO_MARGINS, BLOCK = constant([[0, 0], [0, 0]]), constant([2, 2])
SHAPE, SEED = constant([4, 8]), argument([1, 2])
IMAGE_SHAPE, VOLUME_SHAPE = constant([1, 8, 8, 4]), constant([1, 4, 4, 4, 2])
BEGIN, END, STEP = constant([0, 1]), constant([3, 7]), constant([1, 2])
WINDOW = constant([1, 2, 2, 1])
CONV = {"strides": [1, 1, 1, 1], "padding": "SAME"}
CONV_3D = {"strides": [1, 1, 1, 1, 1], "padding": "SAME"}
POOL = {"ksize": [1, 2, 2, 1], "strides": [1, 2, 2, 1], "padding": "VALID"}
POOL_3D = {"ksize": [1, 2, 2, 2, 1], "strides": [1, 2, 2, 2, 1], "padding": "VALID"}
TRAINING = ("is_training",)

ELEMENTWISE = [
    *examples("""Abs Add AddV2 Atan2 Cast Ceil Cos Div DivNoNan Elu Equal Erf Erfc Exp Expm1 Floor FloorDiv FloorMod
        Greater GreaterEqual Identity IsFinite IsInf IsNan LeakyRelu Less LessEqual Lgamma Log Log1p LogSoftmax
        LogicalAnd LogicalNot LogicalOr Maximum Minimum Mul MulNoNan Neg NotEqual OnesLike Pow RealDiv Reciprocal Relu
        Relu6 Rint Round Rsqrt Select SelectV2 Selu Sigmoid Sign Sin Softmax Softplus Softsign Sqrt Square
        SquaredDifference StopGradient Sub Tanh ZerosLike ClipByValue Tan Mod TruncateDiv TruncateMod Inv Snapshot
        PreventGradient Xdivy Xlogy Xlog1py BitwiseAnd BitwiseOr BitwiseXor Invert LeftShift RightShift PopulationCount
        Complex ComplexAbs Conj Real Imag Angle Acos Acosh Asin Asinh Atan Atanh Cosh Sinh Digamma Erfinv Ndtri
        ApproximateEqual NextAfter Betainc Igamma Igammac IgammaGradA Polygamma Zeta RandomGammaGrad
        BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 BesselJ1 BesselK0 BesselK0e BesselK1 BesselK1e BesselY0 BesselY1
        Dawsn Expint FresnelCos FresnelSin Spence DeepCopy GuaranteeConst DebugGradientIdentity
        EluGrad InvGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad SigmoidGrad SoftplusGrad
        SoftsignGrad SqrtGrad TanhGrad"""),
    *examples("AddN", [MATRIX] * 3),
    *examples("CheckNumerics CheckNumericsV2", message="probe"),
    *examples("Bucketize", boundaries=[0.0, 1.0, 3.0]),
]

REDUCTIONS = [
    *examples("Sum Mean Max Min Prod All Any EuclideanNorm", MATRIX, constant([1])),
    *examples("ArgMax ArgMin Cumsum Cumprod CumulativeLogsumexp", MATRIX, AXIS),
    *examples("L2Loss BiasAddGrad Where SoftmaxCrossEntropyWithLogits"),
    *examples("SparseSoftmaxCrossEntropyWithLogits", MATRIX, SEGMENTS),
    *examples("TopKV2 NthElement", MATRIX, constant(2)),
    *examples("ApproxTopK", MATRIX, k=2),
    *examples("InTopKV2", MATRIX, SEGMENTS, constant(2)),
    *examples("Unique UniqueWithCounts", tensor(8)),
    *examples("UniqueV2 UniqueWithCountsV2", tensor(8), constant([0])),
    *examples("ListDiff", tensor(8), CHANNELS),
    *examples("LowerBound UpperBound"),
    *examples("SegmentSum SegmentMean SegmentMax SegmentMin SegmentProd", MATRIX, SEGMENTS),
    *examples(
        """UnsortedSegmentSum UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd
        SegmentSumV2 SegmentMaxV2 SegmentMinV2 SegmentProdV2""",
        *(MATRIX, SEGMENTS, constant(2)),
    ),
    *examples("SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN", MATRIX, SEGMENTS, SEGMENTS),
    *examples("Bincount DenseBincount", SEGMENTS, HIGH, CHANNELS),
    *examples("HistogramFixedWidth", MATRIX, constant([0, 4]), HIGH),
]

DATA_MOVEMENT = [
    *examples("Reshape", MATRIX, constant([8, 4])),
    *examples("Transpose ConjugateTranspose", MATRIX, constant([1, 0])),
    *examples("ExpandDims", MATRIX, AXIS),
    *examples("Squeeze", tensor(4, 1, 8)),
    *examples("Shape Size Rank"),
    *examples("ShapeN Pack", [MATRIX] * 2),
    *examples("Unpack", MATRIX, num=4),
    *examples("ConcatV2", [MATRIX] * 2, AXIS),
    *examples("Concat", AXIS, [MATRIX] * 2),
    *examples("Split", AXIS, MATRIX, num_split=2),
    *examples("SplitV", MATRIX, constant([3, 5]), AXIS, num_split=2),
    *examples("Slice", MATRIX, BEGIN, BLOCK),
    *examples("StridedSlice", MATRIX, BEGIN, END, STEP),
    *examples("StridedSliceGrad", SHAPE, BEGIN, END, STEP, tensor(3, 3)),
    *examples("TensorStridedSliceUpdate", MATRIX, BEGIN, END, constant([1, 1]), tensor(3, 6)),
    *examples("Tile", MATRIX, BLOCK),
    *examples("BroadcastTo", tensor(8), SHAPE),
    *examples("BroadcastArgs BroadcastGradientArgs", argument([4, 1]), argument([1, 8])),
    *examples("Bitcast"),
    *examples("Empty", SHAPE, init=True),
    *examples("Fill", SHAPE, SCALAR),
    *examples("Range", argument(0), argument(8), argument(2)),
    *examples("LinSpace", argument(0), argument(8), HIGH),
    *examples("OneHot", SEGMENTS, HIGH, argument(1), argument(0)),
    *examples("Pad", MATRIX, PADDINGS),
    *examples("PadV2", MATRIX, PADDINGS, SCALAR),
    *examples("MirrorPad MirrorPadGrad", tensor(8, 8), PADDINGS, mode="REFLECT"),
    *examples("Gather", MATRIX, ROWS),
    *examples("GatherV2", MATRIX, ROWS, constant(0)),
    *examples("GatherNd", MATRIX, POINTS),
    *examples("ScatterNd", POINTS, tensor(2, 8), SHAPE),
    *examples(
        "TensorScatterUpdate TensorScatterAdd TensorScatterSub TensorScatterMax TensorScatterMin",
        *(MATRIX, POINTS, tensor(2, 8)),
    ),
    *examples("InplaceUpdate InplaceAdd InplaceSub", MATRIX, ROWS, tensor(2, 8)),
    *examples("SparseToDense", argument([[0, 1], [2, 3]]), SHAPE, tensor(2), SCALAR),
    *examples("ReverseV2", MATRIX, constant([1])),
    *examples("Reverse", MATRIX, constant([False, True])),
    *examples("ReverseSequence", MATRIX, CHANNELS, seq_dim=1),
    *examples("Roll", MATRIX, constant([2]), constant([1])),
    *examples("DynamicPartition", MATRIX, SEGMENTS, num_partitions=2),
    *examples("DynamicStitch ParallelDynamicStitch", [constant([0, 2]), constant([1, 3])], [tensor(2, 8)] * 2),
    *examples("InvertPermutation", argument([2, 0, 1])),
    *examples("SpaceToDepth DepthToSpace", IMAGE, block_size=2),
    *examples("SpaceToBatchND BatchToSpaceND", tensor(4, 4, 4, 2), BLOCK, NO_MARGINS),
    *examples("SpaceToBatch BatchToSpace", tensor(4, 4, 4, 2), NO_MARGINS, block_size=2),
    *examples("DataFormatDimMap DataFormatVecPermute", CHANNELS),
    *examples("EnsureShape PlaceholderWithDefault", MATRIX, shape=[4, 8]),
    *examples("Diag", CHANNELS),
    *examples("DiagPart MatrixDiag MatrixDiagPart", SQUARE),
    *examples("MatrixDiagV2 MatrixDiagV3", SQUARE, constant(0), LOW, LOW, constant(0)),
    *examples("MatrixDiagPartV2 MatrixDiagPartV3", SQUARE, constant(0), constant(0)),
    *examples("MatrixSetDiag", SQUARE, CHANNELS),
    *examples("MatrixSetDiagV2 MatrixSetDiagV3", SQUARE, CHANNELS, constant(0)),
    *examples("MatrixBandPart", SQUARE, LOW, constant(0)),
]

LINEAR_ALGEBRA = [
    *examples("MatMul SparseMatMul", MATRIX, tensor(8, 4)),
    *examples("BatchMatMul BatchMatMulV2 BatchMatMulV3", tensor(2, 4, 8), tensor(2, 8, 4)),
    *examples("Einsum", [tensor(2, 4, 8), tensor(2, 8, 4)], equation="abc,acd->abd"),
    *examples(
        """Cholesky MatrixInverse MatrixDeterminant LogMatrixDeterminant MatrixSquareRoot Svd Qr Lu
        SelfAdjointEigV2""",
        INVERTIBLE,
    ),
    *examples("MatrixSolve MatrixTriangularSolve", INVERTIBLE, MATRIX),
    *examples("TridiagonalSolve", argument([[1] * 4, [4] * 4, [1] * 4]), MATRIX, partial_pivoting=False),
    *examples("TridiagonalMatMul", tensor(1, 4), tensor(1, 4), tensor(1, 4), MATRIX),
    *examples("Cross", tensor(4, 3), tensor(4, 3)),
    *examples("FFT IFFT FFT2D IFFT2D FFT3D IFFT3D", tensor(4, 4, 4)),
    *examples("RFFT IRFFT", tensor(4, 4, 4), constant([4])),
    *examples("RFFT2D IRFFT2D", tensor(4, 4, 4), constant([4, 4])),
    *examples("RFFT3D IRFFT3D", tensor(4, 4, 4), constant([4, 4, 4])),
]

LAYERS = [
    *examples("BiasAdd BiasAddV1", IMAGE, CHANNELS),
    *examples("Conv2D Conv DepthwiseConv2dNative", IMAGE, FILTER, **CONV),
    *examples("Conv2DBackpropInput", IMAGE_SHAPE, FILTER, IMAGE, **CONV),
    *examples("Conv2DBackpropFilter", IMAGE, constant([3, 3, 4, 4]), IMAGE, **CONV),
    *examples("DepthwiseConv2dNativeBackpropInput", IMAGE_SHAPE, tensor(3, 3, 4, 1), IMAGE, **CONV),
    *examples("DepthwiseConv2dNativeBackpropFilter", IMAGE, constant([3, 3, 4, 1]), IMAGE, **CONV),
    *examples("Conv3D", VOLUME, FILTER_3D, **CONV_3D),
    *examples("Conv3DBackpropInputV2", VOLUME_SHAPE, FILTER_3D, VOLUME, **CONV_3D),
    *examples("Conv3DBackpropFilterV2", VOLUME, constant([2] * 5), VOLUME, **CONV_3D),
    *examples("Dilation2D", IMAGE, tensor(3, 3, 4), rates=[1, 1, 1, 1], **CONV),
    *examples("MaxPool AvgPool MaxPoolWithArgmax", IMAGE, **POOL),
    *examples("MaxPoolV2", IMAGE, WINDOW, WINDOW, padding="VALID"),
    *examples("MaxPoolGrad", IMAGE, POOLED, POOLED, **POOL),
    *examples("MaxPoolGradV2", IMAGE, POOLED, POOLED, WINDOW, WINDOW, padding="VALID"),
    *examples("MaxPoolGradGrad", IMAGE, POOLED, IMAGE, **POOL),
    *examples("AvgPoolGrad", IMAGE_SHAPE, POOLED, **POOL),
    *examples("MaxPool3D AvgPool3D", VOLUME, **POOL_3D),
    *examples("MaxPool3DGrad", VOLUME, POOLED_VOLUME, POOLED_VOLUME, **POOL_3D),
    *examples("AvgPool3DGrad", VOLUME_SHAPE, POOLED_VOLUME, **POOL_3D),
    *examples("LRN", IMAGE),
    *examples("LRNGrad", IMAGE, IMAGE, IMAGE),
    *(
        example
        for training in (False, True)
        for example in examples(
            "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3",
            *(IMAGE, *[CHANNELS] * 4),
            keyed_by=TRAINING,
            used_results=1,
            is_training=training,
        )
    ),
    *examples("FusedBatchNormGrad FusedBatchNormGradV2", IMAGE, IMAGE, *[CHANNELS] * 3),
    *examples("FusedBatchNormGradV3", IMAGE, IMAGE, *[CHANNELS] * 4),
]

IMAGES = [
    *examples("ResizeBilinear ResizeNearestNeighbor ResizeBicubic ResizeArea", IMAGE, constant([16, 16])),
    *examples("ResizeBilinearGrad ResizeBicubicGrad", IMAGE, POOLED),
    *examples("ResizeNearestNeighborGrad", IMAGE, constant([4, 4])),
    *examples("CropAndResize", IMAGE, BOXES, argument([0] * 4), BLOCK),
    *examples("ExtractImagePatches", IMAGE, ksizes=[1, 2, 2, 1], rates=[1, 1, 1, 1], **CONV),
    *examples("RGBToHSV HSVToRGB", RGB),
    *examples("AdjustContrastv2 AdjustHue AdjustSaturation", RGB, argument(1)),
    *examples("NonMaxSuppressionV2", BOXES, CHANNELS, constant(2), constant(1)),
    *examples("NonMaxSuppressionV3", BOXES, CHANNELS, constant(2), constant(1), constant(0)),
    *examples(
        "NonMaxSuppressionV4",
        *(BOXES, CHANNELS, constant(2), constant(1), constant(0)),
        pad_to_max_output_size=True,
    ),
    *examples(
        "NonMaxSuppressionV5",
        *(BOXES, CHANNELS, constant(2), constant(1), constant(0), constant(0)),
        pad_to_max_output_size=True,
    ),
]

QUANTIZATION = [
    *examples("FakeQuantWithMinMaxArgs FakeQuantWithMinMaxArgsGradient"),
    *examples("FakeQuantWithMinMaxVars QuantizeAndDequantizeV2 QuantizeAndDequantizeV4", MATRIX, LOW, HIGH),
    *examples("Dequantize QuantizeV2", MATRIX, LOW, HIGH),
    *examples("QuantizeAndDequantizeV3", MATRIX, LOW, HIGH, constant(8)),
    *examples("FakeQuantWithMinMaxVarsPerChannel", MATRIX, constant([-1] * 8), constant([4] * 8)),
    *examples("FakeQuantWithMinMaxVarsGradient", MATRIX, MATRIX, LOW, HIGH),
]

RANDOM = [
    *examples("RandomUniform RandomStandardNormal TruncatedNormal", SHAPE),
    *examples("RandomUniformInt", SHAPE, argument(0), argument(8)),
    *examples("RandomShuffle"),
    *examples("Multinomial", MATRIX, constant(2)),
    *examples("StatelessRandomUniform StatelessRandomNormal StatelessTruncatedNormal", SHAPE, SEED),
    *examples("StatelessRandomUniformInt", SHAPE, SEED, argument(0), argument(8)),
    *examples("StatelessMultinomial", MATRIX, constant(2), SEED),
    *examples("StatelessRandomGetKeyCounter", SEED),
    *examples(
        "StatelessRandomUniformV2 StatelessRandomNormalV2 StatelessTruncatedNormalV2",
        *(SHAPE, argument([1]), SEED, constant(1)),
    ),
]

STRINGS = [
    *examples("AsString StringLength StringLower StringUpper StringStrip StringToNumber EncodeBase64"),
    *examples("StringToHashBucketFast", num_buckets=4),
    *examples("StringJoin", [MATRIX] * 2),
    *examples("StringSplitV2", CHANNELS, constant(0)),
    *examples("StaticRegexReplace", pattern="2", rewrite="3"),
    *examples("StaticRegexFullMatch", pattern="2"),
    *examples("Substr", MATRIX, constant(0), constant(1)),
    *examples("ReduceJoin", MATRIX, AXIS),
]

VARIABLE, LIST, TABLE = held_in("variable", MATRIX), held_in("list", MATRIX), held_in("table", ROWS)
ROW, ROW_SHAPE = tensor(8), constant([8])

HANDLES = [
    *examples("ReadVariableOp", VARIABLE),
    *examples("AssignVariableOp AssignAddVariableOp AssignSubVariableOp", VARIABLE, MATRIX),
    *examples("ResourceGather", VARIABLE, ROWS),
    *examples("ResourceGatherNd", VARIABLE, POINTS),
    *examples("ResourceScatterUpdate ResourceScatterAdd ResourceScatterSub", VARIABLE, ROWS, tensor(2, 8)),
    *examples("ResourceScatterNdUpdate ResourceScatterNdAdd", VARIABLE, POINTS, tensor(2, 8)),
    *examples("ResourceApplyGradientDescent", VARIABLE, SCALAR, MATRIX),
    *examples("ResourceApplyMomentum ResourceApplyKerasMomentum", VARIABLE, VARIABLE, SCALAR, MATRIX, SCALAR),
    *examples("ResourceApplyAdam", *[VARIABLE] * 3, *[SCALAR] * 6, MATRIX),
    *examples("TensorListFromTensor", MATRIX, ROW_SHAPE),
    *examples("TensorListReserve EmptyTensorList", ROW_SHAPE, HIGH),
    *examples("TensorListLength TensorListElementShape", LIST),
    *examples("TensorListStack TensorListPopBack", LIST, ROW_SHAPE),
    *examples("TensorListGetItem", LIST, argument(1), ROW_SHAPE),
    *examples("TensorListSetItem", LIST, argument(1), ROW),
    *examples("TensorListPushBack", LIST, ROW),
    *examples("TensorListResize", LIST, constant(2)),
    *examples("TensorListGather", LIST, ROWS, ROW_SHAPE),
    *examples("TensorListConcatV2", LIST, ROW_SHAPE, constant([])),
    *examples("LookupTableFindV2", TABLE, ROWS, SCALAR),
    *examples("LookupTableImportV2", TABLE, ROWS, ROWS),
    *examples("LookupTableSizeV2", TABLE),
]

EXAMPLES = [
    *ELEMENTWISE,
    *REDUCTIONS,
    *DATA_MOVEMENT,
    *LINEAR_ALGEBRA,
    *LAYERS,
    *IMAGES,
    *QUANTIZATION,
    *RANDOM,
    *STRINGS,
    *HANDLES,
]
