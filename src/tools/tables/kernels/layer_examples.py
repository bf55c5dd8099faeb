"""The examples of the builtins that apply weights."""

from dataclasses import replace

from slots import Slot, bias, data, index, op, other, state, weights

IMAGE = (1, 2, 2, 2)
VOLUME = (1, 1, 2, 2, 2)
STRIDES = {"padding": 1, "strideW": 1, "strideH": 1}
BIAS_TYPE = {"quantizedBiasType": "bias"}
TANH = {"fusedActivationFunction": 4}

# Old converters stored symmetric int8 weights as uint8.
HYBRID = tuple({"T": "f32", "W": each, "V": each} for each in ("qi8", "qu8"))
QUANTIZED = (
    {"T": "qi8", "W": "qi8", "B": "qi32"},
    {"T": "qu8", "W": "qu8", "B": "qi32"},
    {"T": "qi16", "W": "qi8", "B": "qi64"},
    {"T": "qi16", "W": "qi8", "B": "qi32"},
    *HYBRID,
)
PRODUCTS = ({"T": "qi16", "W": "qi16"}, *({"T": "qi8", "W": "qi8", "result": each} for each in ("i32", "qi32")))
INTEGER_LSTM = tuple(
    {"T": each, "W": "qi8", "B": total, "C": "qi16"} for each, total in (("qi8", "qi32"), ("qi16", "qi64"))
)


def layer(operands, result, options, fields, seeds=(), **rest):
    """Only negative numbers show whether a kernel mistakes int8 for uint8."""
    signed = [each if each.is_index else replace(each, values=(1, -2, -2, 1, -1)) for each in operands]
    return op(signed, result, options, fields, seeds=QUANTIZED + seeds, is_layer=True, **rest)


def gates(first):
    """The weights and biases of an LSTM without peepholes, projection or layer norms, from the operand `first` on."""
    return [
        Slot(((2, 2),) * 8, "W", source="constant", axis=0, positions=tuple(range(first, first + 8))),
        Slot(((2,),) * 4, "B", source="constant", positions=tuple(range(first + 11, first + 15))),
    ]


def lstm_states(first):
    return [state(1, 2, positions=(first,)), state(1, 2, group="C", scale=2**-11)]


def lstm(shape, options):
    operands = [data(*shape), *gates(1), *lstm_states(18)]
    return op(operands, data(*shape), options, TANH, seeds=HYBRID + INTEGER_LSTM, operand_count=24, intermediates=5)


CELL = [weights(2, 2), weights(2, 2), bias(2), state(1, 2)]
SEQUENCE = data(1, 2, 2)

LAYERS = {
    "BATCH_MATMUL": layer([data(2, 2), weights(2, 2, axis=1)], data(2, 2), "BatchMatMul", {}, seeds=PRODUCTS),
    "CONV_2D": layer([data(*IMAGE), weights(2, 1, 1, 2), bias(2)], data(*IMAGE), "Conv2D", STRIDES | BIAS_TYPE),
    "CONV_3D": layer([data(*VOLUME), weights(1, 1, 1, 2, 2), bias(2)], data(*VOLUME), "Conv3D", {**STRIDES, "strideD": 1}),
    "CONV_3D_TRANSPOSE": layer(
        [index(*VOLUME), weights(1, 1, 1, 2, 2), data(*VOLUME), bias(2)], data(*VOLUME), "Conv3D", {**STRIDES, "strideD": 1}
    ),
    "DEPTHWISE_CONV_2D": layer(
        [data(*IMAGE), weights(1, 1, 1, 2, axis=3), bias(2)],
        data(*IMAGE),
        "DepthwiseConv2D",
        {**STRIDES, "depthMultiplier": 1},
        needs_channel_scales=True,
    ),
    "FULLY_CONNECTED": layer([data(2, 2), weights(2, 2), bias(2)], data(2, 2), "FullyConnected", BIAS_TYPE),
    "TRANSPOSE_CONV": layer(
        [index(*IMAGE), weights(2, 1, 1, 2), data(*IMAGE), bias(2)], data(*IMAGE), "TransposeConv", STRIDES | BIAS_TYPE
    ),
    "SVDF": op(
        [data(1, 2), weights(2, 2), weights(2, 2, group="V"), bias(2), state(1, 4, group="C")],
        data(1, 2),
        "SVDF",
        {"rank": 1, "fusedActivationFunction": 1},
        seeds=(*HYBRID, *({"T": "qi8", "W": "qi8", "V": each, "B": "qi32", "C": each} for each in ("qi16", "qi8"))),
    ),
    "RNN": op([data(1, 2), *CELL], data(1, 2), "RNN", seeds=HYBRID),
    "UNIDIRECTIONAL_SEQUENCE_RNN": op([SEQUENCE, *CELL], SEQUENCE, "SequenceRNN", seeds=HYBRID),
    "BIDIRECTIONAL_SEQUENCE_RNN": op(
        [SEQUENCE, *CELL, *CELL], [SEQUENCE, SEQUENCE], "BidirectionalSequenceRNN", seeds=HYBRID, operand_count=12
    ),
    "LSTM": lstm((1, 2), "LSTM"),
    "LSTM/basic": op(
        [data(1, 2), state(1, 2), weights(8, 4), bias(8), state(1, 2, group="C", scale=2**-11)],
        [data(1, 2), other("C", "f32", 1, 2, scale=2**-11), data(1, 4), other("C", "f32", 1, 8)],
        "LSTM",
        {**TANH, "kernelType": 1},
        seeds=({"T": "qu8", "W": "qu8", "B": "qi32", "C": "qi16"},),
    ),
    "UNIDIRECTIONAL_SEQUENCE_LSTM": lstm((1, 2, 2), "UnidirectionalSequenceLSTM"),
    "BIDIRECTIONAL_SEQUENCE_LSTM": op(
        [SEQUENCE, *gates(1), *gates(18), *lstm_states(35), *lstm_states(37)],
        [SEQUENCE, SEQUENCE],
        "BidirectionalSequenceLSTM",
        {**TANH, "timeMajor": False},
        seeds=HYBRID,
        operand_count=48,
    ),
}
