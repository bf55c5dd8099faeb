"""A valid one-op model for each builtin that computes on tensors. A name after a slash is another kernel of the builtin."""

from dataclasses import replace

from layer_examples import LAYERS
from slots import PLAIN, QUANTIZED, data, index, op, other, scalar, weights

IMAGE = (1, 2, 2, 2)
X, ROW, MATRIX = data(*IMAGE), data(2), data(2, 2)
TRUTH = other("P", "i1", *IMAGE, values=(1, 0, 0))
POOL = {"padding": 1, "strideW": 1, "strideH": 1, "filterWidth": 2, "filterHeight": 2}
SEEDED = {"seed": 1, "seed2": 2}
PADDINGS = index(0, 1, 1, 0, shape=(2, 2))
PROBABILITY = {"qi8": (1 / 256, -128), "qu8": (1 / 256, 0), "qi16": (1 / 32768, 0)}
UNIT = {"qi8": (1 / 128, 0), "qu8": (1 / 128, 128), "qi16": (1 / 32768, 0)}
BOXES = [data(2, 4), ROW, scalar(2), *[data(source="constant")] * 2]
LOOKED_UP = (*({"W": each, "T": each} for each in PLAIN + QUANTIZED), *({"W": each} for each in ("qi4", "qi8")))
COMPLEX_PARTS = ({"T": "c64", "O": "f32"}, {"T": "c128", "O": "f64"})


def each(names, example):
    return dict.fromkeys(names.split(), example)


def counts(*shape, group="O", default="i32"):
    return other(group, default, *shape, is_index=True)


def rest(slot):
    return replace(slot, is_variadic=True)


ELEMENTWISE = {
    **each("ABS CEIL COS ELU EXP FLOOR HARD_SWISH LOG LOGICAL_NOT NEG ROUND RSQRT SIGN SIN SQRT SQUARE", op([X], X)),
    **each("RELU RELU_0_TO_1 RELU_N1_TO_1 RELU6 ZEROS_LIKE", op([X], X)),
    **each("ATAN2 FLOOR_DIV FLOOR_MOD MAXIMUM MINIMUM POW PRELU SQUARED_DIFFERENCE", op([X, X], X)),
    **each("LOGICAL_AND LOGICAL_OR", op([X, X], X, usual_type="i1")),
    **each("BITWISE_XOR RIGHT_SHIFT STABLEHLO_AND STABLEHLO_SHIFT_LEFT", op([X, X], X, reads_storage=True)),
    **each("STABLEHLO_ADD STABLEHLO_MAXIMUM STABLEHLO_MINIMUM STABLEHLO_MULTIPLY", op([X, X], X)),
    **{name: op([X, X], X, name.title()) for name in ("ADD", "DIV", "SUB")},
    # From int16 to 8 bits it is right only for the fixed-point scales of an LSTM.
    "MUL": op([X, X], X, "Mul", seeds=tuple({"T": "qi16", "result": each} for each in ("qi8", "qu8"))),
    **each("EQUAL GREATER GREATER_EQUAL LESS LESS_EQUAL NOT_EQUAL", op([X, X], TRUTH)),
    **each("SELECT SELECT_V2", op([TRUTH, X, X], X)),
    **each("COMPLEX_ABS IMAG REAL", op([X], other("O", "f32", *IMAGE), seeds=COMPLEX_PARTS)),
    **each("DEQUANTIZE QUANTIZE", op([X], other("O", "f32", *IMAGE), converts=True)),
    "ADD_N": op([X, rest(X)], X),
    "BUCKETIZE": op([X], counts(*IMAGE), "Bucketize", {"boundaries": [1.5]}),
    "CAST": op([X], other("O", "f32", *IMAGE), converts=True, reads_storage=True),
    "FAKE_QUANT": op([X], X, "FakeQuant", {"min": -4.0, "max": 4.0, "numBits": 8}),
    "GELU": op([X], X, "Gelu"),
    "L2_NORMALIZATION": op([X], X, "L2Norm", fixed=UNIT),
    "LEAKY_RELU": op([X], X, "LeakyRelu", {"alpha": 0.5}),
    "LOG_SOFTMAX": op([X], X, fixed={"qi8": (1 / 16, 127), "qu8": (1 / 16, 255)}),
    "LOGISTIC": op([X], X, fixed=PROBABILITY),
    "SOFTMAX": op([X], X, "Softmax", {"beta": 1.0}, fixed={**PROBABILITY, ("qi8", "qi16"): (2**-16, -32768)}),
    "TANH": op([X], X, fixed=UNIT),
}

REDUCTIONS = {
    **each("MEAN REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN REDUCE_PROD SUM", op([X, index(3)], data(1, 2, 2), "Reducer")),
    **each("AVERAGE_POOL_2D L2_POOL_2D MAX_POOL_2D", op([X], data(1, 1, 1, 2), "Pool2D", POOL)),
    **{
        f"UNSORTED_SEGMENT_{name}": op([MATRIX, index(1, 0), scalar(2)], MATRIX) for name in ("MAX", "MIN", "PROD", "SUM")
    },
    "CUMSUM": op([X, scalar(3)], X, "Cumsum"),
    "LOCAL_RESPONSE_NORMALIZATION": op([X], X, "LocalResponseNormalization", {"radius": 1, "bias": 1.0, "beta": 0.5}),
    "NON_MAX_SUPPRESSION_V4": op(BOXES, [counts(2), counts()]),
    "NON_MAX_SUPPRESSION_V5": op([*BOXES, BOXES[-1]], [counts(2), ROW, counts()]),
    "REDUCE_WINDOW": op(
        [MATRIX, data(), *[index(1, 1, default="i64")] * 3], MATRIX, "ReduceWindow", {"reduceFunction": 1}
    ),
    "RFFT2D": op([MATRIX, index(2, 2)], other("O", "c64", 2, 2)),
    "SEGMENT_SUM": op([MATRIX, index(0, 1)], MATRIX),
    "TOPK_V2": op([MATRIX, scalar(2)], [MATRIX, counts(2, 2)]),
    "WHERE": op([MATRIX], counts(4, 2, default="i64")),
}

MOVES = {
    **each("RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR", op([X, index(4, 4)], data(1, 4, 4, 2))),
    "BATCH_TO_SPACE_ND": op([data(4, 1, 1, 2), index(2, 2), index(0, 0, 0, 0, shape=(2, 2))], X),
    "BROADCAST_TO": op([ROW, index(2, 2)], MATRIX, version=2),
    "CONCATENATION": op([MATRIX, rest(MATRIX)], data(4, 2), "Concatenation"),
    "DEPTH_TO_SPACE": op([data(1, 1, 1, 8)], X, "DepthToSpace", {"blockSize": 2}),
    "DILATE": op([MATRIX, index(2, 1), data()], data(3, 2)),
    "DYNAMIC_UPDATE_SLICE": op([MATRIX, data(1, 2), index(1, 0)], MATRIX),
    "EXPAND_DIMS": op([MATRIX, scalar(0)], data(1, 2, 2)),
    "FILL": op([index(2, 2), data()], MATRIX),
    "GATHER": op([ROW, index(1, 0)], ROW, "Gather"),
    "GATHER_ND": op([MATRIX, index(1, 0, shape=(2, 1))], MATRIX),
    "MATRIX_DIAG": op([ROW], MATRIX),
    "MATRIX_SET_DIAG": op([MATRIX, ROW], MATRIX),
    "MIRROR_PAD": op([MATRIX, PADDINGS], data(3, 3), "MirrorPad"),
    "ONE_HOT": op([index(1, 0, group="J"), scalar(2), data(), data(values=(0,))], MATRIX, "OneHot", {"axis": -1}),
    "PACK": op([ROW, rest(ROW)], MATRIX, "Pack", {"valuesCount": 2}),
    "PAD": op([MATRIX, PADDINGS], data(3, 3)),
    "PADV2": op([MATRIX, PADDINGS, data()], data(3, 3)),
    "RESHAPE": op([MATRIX, index(4)], data(4), "Reshape", {"newShape": [4]}),
    "REVERSE_SEQUENCE": op([MATRIX, index(2, 1)], MATRIX, "ReverseSequence", {"seqDim": 1}),
    "REVERSE_V2": op([MATRIX, index(1)], MATRIX),
    "SCATTER_ND": op([index(1, 0, shape=(2, 1)), ROW, index(2)], ROW),
    "SLICE": op([MATRIX, index(1, 0), index(1, 2)], data(1, 2)),
    "SPACE_TO_BATCH_ND": op([X, index(2, 2), index(0, 0, 0, 0, shape=(2, 2))], data(4, 1, 1, 2)),
    "SPACE_TO_DEPTH": op([X], data(1, 1, 1, 8), "SpaceToDepth", {"blockSize": 2}),
    "SPARSE_TO_DENSE": op([index(2, 0), index(3, group="J"), ROW, data()], data(3), "SparseToDense"),
    "SPLIT": op([scalar(0), MATRIX], [data(1, 2), rest(data(1, 2))], "Split", {"numSplits": 2}),
    "SPLIT_V": op([MATRIX, index(1, 1), scalar(0, group="J")], [data(1, 2), rest(data(1, 2))], "SplitV", {"numSplits": 2}),
    "SQUEEZE": op([data(1, 2)], ROW, "Squeeze", {"squeezeDims": [0]}),
    "STABLEHLO_GATHER": op(
        [MATRIX, index(1, 0, shape=(2, 1))],
        MATRIX,
        "StablehloGather",
        {"offsetDims": [1], "collapsedSliceDims": [0], "startIndexMap": [0], "indexVectorDim": 1, "sliceSizes": [1, 2]},
    ),
    "STABLEHLO_PAD": op(
        [ROW, data()], data(3), "StablehloPad", {"edgePaddingLow": [1], "edgePaddingHigh": [0], "interiorPadding": [0]}
    ),
    "STRIDED_SLICE": op([MATRIX, index(1, 0), index(2, 2), index(1, 1)], data(1, 2), "StridedSlice"),
    "TILE": op([MATRIX, index(2, 1)], data(4, 2)),
    "TRANSPOSE": op([X, index(0, 2, 1, 3)], X),
    "UNIQUE": op([ROW], [ROW, counts(2)], "Unique"),
    "UNPACK": op([MATRIX], [ROW, rest(ROW)], "Unpack", {"num": 2}),
}

OTHERS = {
    **each("RANDOM_STANDARD_NORMAL RANDOM_UNIFORM", op([index(2, 2)], MATRIX, "Random", SEEDED)),
    "ARG_MAX": op([MATRIX, scalar(1)], counts(2), "ArgMax", {"outputType": "result"}),
    "ARG_MIN": op([MATRIX, scalar(1)], counts(2), "ArgMin", {"outputType": "result"}),
    "BROADCAST_ARGS": op([ROW, ROW], ROW),
    "DENSIFY": op([data(2, 2, source="constant", is_sparse=True)], MATRIX),
    "EMBEDDING_LOOKUP": op([index(1, 0), weights(2, 2)], MATRIX, seeds=LOOKED_UP),
    "EMBEDDING_LOOKUP_SPARSE": op(
        [index(1, 0), index(0, 0, 1, 0, shape=(2, 2)), index(2, 2), ROW, MATRIX], MATRIX, "EmbeddingLookupSparse"
    ),
    "HASHTABLE_LOOKUP": op([index(2, 1), index(1, 2), ROW], [ROW, counts(2, default="u8")]),
    "LSH_PROJECTION": op(
        [other("H", "f32", 2, 2), ROW, other("H", "f32", 2)], counts(2), "LSHProjection", {"type": 1}, reads_storage=True
    ),
    "MULTINOMIAL": op([MATRIX, scalar(2)], counts(2, 2, default="i64"), "Random", SEEDED),
    "RANGE": op([data(values=(value,), source="constant") for value in (0, 2, 1)], ROW),
    "RANK": op([MATRIX], counts()),
    "SHAPE": op([MATRIX], counts(2), "Shape", {"outType": "result"}),
    "SKIP_GRAM": op([data(1)], data(1), "SkipGram", {"ngramSize": 1}),
    "STABLEHLO_RNG_BIT_GENERATOR": op(
        [other("S", "u64", 2)], [other("S", "u64", 2), MATRIX], "StablehloRngBitGenerator"
    ),
}

EXAMPLES = dict(sorted({**ELEMENTWISE, **REDUCTIONS, **MOVES, **OTHERS, **LAYERS}.items()))
