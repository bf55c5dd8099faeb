"""Runs one-op models, healthy or with one quantization fault, and prints what the interpreter did as JSON lines."""

import json
import os
from dataclasses import replace

import numpy as np
from one_op_model import Model, Tensor

NONE = 'fused_activation_function = "NONE"'
WINDOW = f'{NONE}, padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32'
DILATED = f"{WINDOW}, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32"
STRIDES = {"padding": 1, "strideW": 1, "strideH": 1}
IMAGE = (1, 2, 2, 2)
ZERO = {"i8": 0, "u8": 128, "i16": 0, "f32": 0}
STEP = {"i8": 1 / 16, "u8": 1 / 16, "i16": 1 / 1024, "f32": 1}


def activation(storage, shape=IMAGE, scale=None, zero=None):
    return Tensor(shape, storage, (scale or STEP[storage],), (ZERO[storage] if zero is None else zero,))


def indices(*values):
    return Tensor((len(values),), "i32", values=values)


def weighted_models(storage, scales):
    def model(op, shape, axis, data_shape, attributes, options):
        data = activation(storage, data_shape)
        kind = "u8" if storage == "u8" else "i8"
        weights = Tensor(shape, kind, scales, (ZERO[kind],) * len(scales), axis if len(scales) > 1 else 0)
        products = tuple(STEP[storage] * scale for scale in scales)
        bias = Tensor((2,), {"i16": "i64", "f32": "f32"}.get(storage, "i32"), products, (0,) * len(scales))
        operands = (indices(*IMAGE), weights, data, bias) if op == "transpose_conv" else (data, weights, bias)
        return Model(op, operands, activation(storage, data_shape, 2 * STEP[storage]), attributes, options)

    yield model("conv_2d", (2, 1, 1, 2), 0, IMAGE, DILATED, ("Conv2DOptions", STRIDES))
    yield model("transpose_conv", (2, 1, 1, 2), 0, IMAGE, WINDOW, ("TransposeConvOptions", STRIDES))
    depthwise = ("DepthwiseConv2DOptions", {**STRIDES, "depthMultiplier": 1})
    yield model("depthwise_conv_2d", (1, 2, 1, 2), 3, IMAGE, f"{DILATED}, depth_multiplier = 1 : i32", depthwise)
    dense = f'{NONE}, keep_num_dims = false, weights_format = "DEFAULT"'
    yield model("fully_connected", (2, 2), 0, (4, 2), dense, ("FullyConnectedOptions", {}))


def plain_models(storage):
    data = activation(storage)
    lowest, highest = {"i8": (-128, 127), "u8": (0, 255), "i16": (0, 0)}[storage]
    unit, signed_unit = (1 / 32768, 1 / 32768) if storage == "i16" else (1 / 256, 1 / 128)
    probability = activation(storage, IMAGE, unit, lowest)
    yield Model("softmax", (data,), probability, "beta = 1.0 : f32", ("SoftmaxOptions", {"beta": 1.0}))
    yield Model("logistic", (data,), probability)
    yield Model("tanh", (data,), activation(storage, IMAGE, signed_unit))
    if storage != "i16":
        yield Model("l2_normalization", (data,), activation(storage, IMAGE, signed_unit), NONE, ("L2NormOptions", {}))
        yield Model("log_softmax", (data,), activation(storage, IMAGE, 1 / 16, highest))
    for op in ("add", "sub", "mul"):
        yield Model(op, (data, data), data, NONE, (f"{op.title()}Options", {}))
    for op in ("relu", "relu6", "abs", "exp"):
        yield Model(op, (data,), data)
    for op in ("mean", "sum", "reduce_max", "reduce_min", "reduce_prod"):
        yield Model(op, (data, indices(3)), activation(storage, IMAGE[:3]), "keep_dims = false", ("ReducerOptions", {}))
    yield Model("leaky_relu", (data,), data, "alpha = 0.5 : f32", ("LeakyReluOptions", {"alpha": 0.5}))
    yield Model("batch_matmul", (data, data), data, "", ("BatchMatMulOptions", {}))
    yield Model("maximum", (data, data), data)
    yield Model("reshape", (data, indices(8)), activation(storage, (8,)))
    joined = activation(storage, (2, 2, 2, 2))
    yield Model("concatenation", (data, data), joined, f"{NONE}, axis = 0 : i32", ("ConcatenationOptions", {}))
    yield Model("quantize", (data,), data, "qtype = RESULT")
    yield Model("dequantize", (data,), Tensor(IMAGE, "f32"))


def changes(tensor, is_weighted):
    is_bias = len(tensor.shape) == 1 and tensor.shape[0] == 2
    if is_bias or (is_weighted and tensor.is_quantized()):
        for storage in ("i8", "i16", "i32", "i64", "f32") if is_bias else ("f32",):
            if storage != tensor.storage:
                yield f"stored as {storage}", replace(tensor, storage=storage)
    # MLIR has no quantized type for 64 bits, so the text cannot show such a tensor's parameters.
    if not tensor.is_quantized() or tensor.storage == "i64":
        return
    for factor in (1.0005, 1.5, 40) if is_bias else (1.0005, 1.5):
        yield f"scale × {factor}", replace(tensor, scales=tuple(scale * factor for scale in tensor.scales))
    shift = 900 if is_bias else -20 if tensor.zero_points[0] > 100 else 20
    yield "zero point moved", replace(tensor, zero_points=tuple(zero + shift for zero in tensor.zero_points))
    for axis, size in enumerate(tensor.shape):
        if size == 2 and len(tensor.scales) == 2 and axis != tensor.axis:
            yield f"axis {axis}", replace(tensor, axis=axis)


def variants(model):
    is_weighted = "conv" in model.op or model.op == "fully_connected"
    # The text cannot show the scale of a 64-bit bias, nor therefore that another scale no longer fits it.
    hides_scale = any(operand.storage == "i64" for operand in model.operands)
    for index, operand in enumerate(model.operands):
        for name, changed in changes(operand, is_weighted):
            if hides_scale and name.startswith("scale"):
                continue
            operands = model.operands[:index] + (changed,) + model.operands[index + 1 :]
            yield f"operand {index} {name}", replace(model, operands=operands)
    for name, changed in changes(model.result, is_weighted):
        yield f"result {name}", replace(model, result=changed)
    if model.op == "add":
        yield "result never active", replace(model, result=replace(model.result, scales=(7.8e-9,)))


def outcome(model):
    """`wrong` is more than three output steps and 3% away from the same op on the same numbers in f32."""
    random = np.random.default_rng(1)
    inputs = [operand.sample(random) for operand in model.operands]
    try:
        found = model.result.real(model.run(inputs))
    except (RuntimeError, ValueError):
        return "refused"
    real_inputs = [operand.real(each) for operand, each in zip(model.operands, inputs)]
    wanted = real_inputs[0] if model.op.endswith("quantize") else model.in_float().run(real_inputs)
    step = model.result.scales[0] if model.result.is_quantized() else 0
    return "right" if np.abs(found - wanted).max() <= max(3 * step, 0.03 * np.abs(wanted).max()) else "wrong"


def isolated_outcome(model):
    """Some kernels abort the process, which counts as a refusal."""
    outcomes = ["right", "wrong", "refused"]
    child = os.fork()
    if child == 0:
        os._exit(10 + outcomes.index(outcome(model)))
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return "refused" if code < 0 else outcomes[code - 10]


def record(name, model):
    found = isolated_outcome(model)
    print(json.dumps({"name": name, "outcome": found, "text": model.text()}), flush=True)
    return found


for storage in ("i8", "u8", "i16", "f32"):
    models = [*weighted_models(storage, (1 / 32,)), *weighted_models(storage, (1 / 32, 1 / 16))]
    for model in models + ([] if storage == "f32" else list(plain_models(storage))):
        per_axis = " per-axis" if any(len(operand.scales) > 1 for operand in model.operands) else ""
        name = f"{model.op} {storage}{per_axis}"
        # A model that is faulty as it stands would hide what each change does.
        if record(name, model) == "right":
            for change, variant in variants(model):
                record(f"{name}: {change}", variant)
