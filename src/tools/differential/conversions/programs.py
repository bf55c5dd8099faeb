"""Small programs on both sides of each condition of the converter, and the ways out that findings name."""

import functools
import inspect

import numpy as np
import tensorflow as tf
from notation import ints, program, spec, stateful
from tensorflow.compiler.tf2xla.python import xla

raw = tf.raw_ops
IMAGE, PLANES, VOLUME, MATRIX = spec(1, 8, 8, 4), spec(1, 4, 8, 8), spec(1, 4, 4, 4, 2), spec(4, 4)


def weights(*shape):
    return np.random.default_rng(0).normal(size=shape).astype("float32")


def of_rank(rank, dtype="float32"):
    return spec(*[2] * rank, dtype=dtype)


def backward(name, strides=(1, 1, 1, 1), padding="SAME", **options):
    size = [1, 8, 8, 4] if "data_format" not in options else [1, 4, 8, 8]
    given = {"input_sizes": size, "filter": weights(3, 3, 4, 4), "strides": strides, "padding": padding, **options}
    program(f"conv-transpose/{name}", lambda x: raw.Conv2DBackpropInput(out_backprop=x, **given), spec(*size))


backward("plain")
backward("dilated", dilations=[1, 2, 2, 1])
backward("explicit", padding="EXPLICIT", explicit_paddings=[0, 0, 1, 1, 1, 1, 0, 0])
backward("nchw", data_format="NCHW")
program("conv-transpose/dilated-way-out", lambda x: tf.nn.atrous_conv2d_transpose(x, weights(3, 3, 4, 4), [1, 8, 8, 4], 2, "SAME"), IMAGE)
program("conv-transpose/grouped", lambda x: tf.nn.conv2d_transpose(x, weights(3, 3, 2, 4), [1, 8, 8, 4], 1), IMAGE)
for name, options in {"plain": {}, "dilated": {"dilations": 2}}.items():
    program(f"conv3d/{name}", lambda x, o=options: tf.nn.convolution(x, weights(2, 2, 2, 2, 2), **o), VOLUME)
    program(f"conv3d-transpose/{name}", lambda x, o=options: tf.nn.conv3d_transpose(x, weights(2, 2, 2, 2, 2), [1, 4, 4, 4, 2], 1, **o), VOLUME)
program("conv3d/ncdhw", lambda x: tf.nn.conv3d(x, weights(2, 2, 2, 4, 2), [1] * 5, "SAME", "NCDHW"), VOLUME)
program("conv3d/grouped", lambda x: tf.nn.conv3d(x, weights(2, 2, 2, 1, 2), [1] * 5, "SAME"), VOLUME)
program("conv3d-transpose/ncdhw", lambda x: tf.nn.conv3d_transpose(x, weights(2, 2, 2, 4, 4), [1, 4, 4, 4, 2], 1, data_format="NCDHW"), VOLUME)
program("conv/nchw", lambda x: tf.nn.conv2d(x, weights(3, 3, 4, 4), 1, "SAME", "NCHW"), PLANES)
program("conv/any-channels", lambda x: tf.nn.conv2d(x, weights(3, 3, 4, 4), 1, "SAME"), spec(1, 8, 8, None))
program("conv/any-channels-reshaped", lambda x: tf.nn.conv2d(tf.reshape(x, [1, 8, 8, 4]), weights(3, 3, 4, 4), 1, "SAME"), spec(1, 8, 8, None))
program("conv/any-filter", lambda x, w: tf.nn.conv2d(x, w, 1, "SAME"), IMAGE, spec(None, None, 4, 4))
program("conv/any-size-dilated", lambda x: tf.nn.atrous_conv2d(x, weights(3, 3, 4, 4), 2, "SAME"), spec(1, None, None, 4))
program("depthwise/nchw", lambda x: tf.nn.depthwise_conv2d(x, weights(3, 3, 4, 1), [1] * 4, "SAME", "NCHW"), PLANES)
program("depthwise/any-channels", lambda x: tf.nn.depthwise_conv2d(x, weights(3, 3, 4, 1), [1] * 4, "SAME"), spec(1, 8, 8, None))
program("bias/nchw", lambda x: tf.nn.bias_add(x, weights(4), "NCHW"), PLANES)
for name, pool in {"max": tf.nn.max_pool2d, "average": tf.nn.avg_pool2d}.items():
    program(f"pool/{name}-nchw", lambda x, p=pool: p(x, 2, 2, "VALID", "NCHW"), PLANES)
    program(f"pool/{name}-channels", lambda x, p=pool: p(x, [1, 1, 1, 2], [1, 1, 1, 2], "VALID"), IMAGE)
program("pool/explicit", lambda x: tf.nn.max_pool2d(x, 3, 2, [[0, 0], [1, 1], [1, 1], [0, 0]]), IMAGE)
program("pool/channels-way-out", lambda x: tf.reduce_max(tf.reshape(x, [1, 8, 8, 2, 2]), -1), IMAGE)
for name, move in {"depth-to-space": tf.nn.depth_to_space, "space-to-depth": tf.nn.space_to_depth}.items():
    program(f"{name}/nchw", lambda x, m=move: m(x, 2, "NCHW"), PLANES)
for training in (False, True):
    program(f"batch-norm/nchw-{training}", lambda x, t=training: tf.compat.v1.nn.fused_batch_norm(x, *[weights(4) ** 2] * 4, data_format="NCHW", is_training=t)[0], PLANES)

RANKED = {
    "strided-slice": lambda x: x[..., ::2],
    "slice": lambda x: tf.slice(x, [0] * x.shape.rank, [1] + [2] * (x.shape.rank - 1)),
    "pad": lambda x: tf.pad(x, [[1, 1]] * x.shape.rank),
    "pad-value": lambda x: tf.pad(x, [[1, 1]] * x.shape.rank, constant_values=2),
    "mirror-pad": lambda x: tf.pad(x, [[1, 1]] * x.shape.rank, "REFLECT"),
    "transpose": tf.transpose,
    "matmul": lambda x: x @ x,
    "roll": lambda x: tf.roll(x, 1, 1),
    "reverse": lambda x: tf.reverse(x, [1]),
    "tile": lambda x: tf.tile(x, [2] * x.shape.rank),
    "broadcast": lambda x: tf.broadcast_to(x, [3, 3, *x.shape]),
    "prelu": lambda x: tf.nn.relu(x) - weights(2) * tf.nn.relu(-x),
}
for name, function in RANKED.items():
    for rank in (5, 6, 7):
        program(f"rank/{name}-{rank}", function, of_rank(rank))
program("rank/transpose-7-with-ones", tf.transpose, spec(1, 2, 2, 2, 2, 2, 2))
program("rank/transpose-7-adjacent", lambda x: tf.transpose(x, [0, 1, 2, 3, 4, 6, 5]), of_rank(7))
program("rank/index-6", lambda x: x[:, 0], of_rank(6))
program("rank/index-6-unit", lambda x: x[0], spec(1, 2, 2, 2, 2, 2))
program("rank/new-axis-5", lambda x: x[:, None, ..., ::2], of_rank(5))
program("rank/only-new-axis-5", lambda x: x[:, None], of_rank(5))
program("rank/only-new-axis-6", lambda x: x[:, None], of_rank(6))
program("rank/matmul-6-weights", lambda x: x @ weights(2, 2), of_rank(6))
program("rank/matmul-6-batched-weights", lambda x: x @ weights(2, 2, 2), of_rank(6))
program("rank/matmul-6-weights-first", lambda x: tf.matmul(weights(2, 2), x), of_rank(6))
program("rank/matmul-6-by-matrix", tf.matmul, of_rank(6), of_rank(2))
program("rank/matmul-6-matrix-first", tf.matmul, of_rank(2), of_rank(6))
program("rank/matmul-6-by-3", tf.matmul, of_rank(6), of_rank(3))
program("rank/unpack-6", lambda x: tf.unstack(x, axis=1), of_rank(6))
program("rank/way-out", lambda x: tf.reshape(tf.reshape(x, [4, 2, 2, 2, 2])[..., ::2], [2] * 5 + [1]), of_rank(6))
for name, function in {"add": tf.add, "less": tf.less, "maximum": tf.maximum, "pow": tf.pow, "divide": tf.divide}.items():
    program(f"broadcast/{name}-7", function, of_rank(7), spec(2, 1, 2, 1, 2, 1, 2))
    program(f"broadcast/{name}-7-any", function, spec(None, *[2] * 6), spec(1, 2, 1, 2, 1, 2))
program("broadcast/atan2", tf.atan2, MATRIX, spec(4))
program("broadcast/select-rows", lambda c, x: raw.Select(condition=c, x=x, y=-x), spec(4, dtype="bool"), MATRIX)
program("space-to-batch/3d", lambda x: tf.space_to_batch(x, [2] * 3, [[0, 0]] * 3), VOLUME)
program("batch-to-space/3d", lambda x: tf.batch_to_space(x, [2] * 3, [[0, 0]] * 3), spec(8, 2, 2, 2, 2))
program("reverse/two-axes", lambda x: tf.reverse(x, [1, 2]), IMAGE)
program("reverse/axes-apart", lambda x: tf.reverse(x, [1, 3]), IMAGE)
program("reverse/way-out", lambda x: tf.reverse(tf.reverse(x, [1]), [3]), IMAGE)
program("gather/any-axis", lambda x, a: tf.gather(x, [0, 1], axis=a), MATRIX, ints())
program("concat/any-axis", lambda x, a: tf.concat([x, -x], a), MATRIX, ints())
program("roll/any-shift", lambda x, s: tf.roll(x, s, 1), MATRIX, ints())
program("roll/any-batch", lambda x: tf.roll(x, 1, 1), spec(None, 4))
program("roll/way-out", lambda x, s: tf.concat([x[:, -s:], x[:, :-s]], 1), spec(None, 4), ints())
program("stitch/any-indices", lambda i, x: tf.dynamic_stitch([i], [x]), ints(4), MATRIX)
program("invert-permutation/any-length", tf.math.invert_permutation, ints(None))
program("fake-quant/any-range", lambda x, a, b: tf.quantization.fake_quant_with_min_max_vars(x, -a, b), MATRIX, spec(), spec())
program("fake-quant/per-channel", lambda x: tf.quantization.fake_quant_with_min_max_vars_per_channel(x, [-1.0] * 4, [1.0] * 4), MATRIX)
program("fake-quant/16-bits", lambda x: tf.quantization.fake_quant_with_min_max_args(x, num_bits=16), MATRIX)
program("quantize-dequantize/any-range", lambda x, a: tf.quantization.quantize_and_dequantize_v2(x, -a, a, range_given=True), MATRIX, spec())
program("equal/any-shapes", lambda x, y: raw.Equal(x=x, y=y, incompatible_shape_error=False), spec(None), spec(None))
program("equal/same-shapes", lambda x, y: raw.Equal(x=x, y=y, incompatible_shape_error=False), MATRIX, MATRIX)
program("diag/shifted", lambda x: tf.linalg.diag(x, k=1), spec(4))
program("diag/padded", lambda x: tf.linalg.diag(x, padding_value=2), spec(4))
program("diag/rows", lambda x: tf.linalg.diag(x, num_rows=5, num_cols=4), spec(4))
program("diag/own-rows", lambda x: tf.linalg.diag(x, num_rows=4, num_cols=4), spec(4))
program("diag/way-out", lambda x: tf.pad(tf.linalg.diag(x), [[0, 1], [1, 0]]), spec(4))
program("set-diag/shifted", lambda x, d: tf.linalg.set_diag(x, d, k=1), MATRIX, spec(3))
program("band/any-size", lambda x: tf.linalg.band_part(x, -1, 0), spec(None, None))
program("approx-top/least", lambda x: tf.math.approx_min_k(x, 2), MATRIX)
program("approx-top/first-axis", lambda x: tf.math.approx_max_k(x, 2, 0), MATRIX)
program("nms/unpadded-v4", lambda b, s: raw.NonMaxSuppressionV4(boxes=b, scores=s, max_output_size=2, iou_threshold=0.5, score_threshold=0.0), MATRIX, spec(4))
program("scatter/update-any-batch", lambda x, u: tf.tensor_scatter_nd_update(x, [[0]], u), spec(None, 4), spec(1, 4))
program("scatter/add-any-batch", lambda x, u: tf.tensor_scatter_nd_add(x, [[0]], u), spec(None, 4), spec(1, 4))
program("resize/both-corners", lambda x: raw.ResizeBilinear(images=x, size=[4, 4], align_corners=True), IMAGE)
program("size/any-batch", lambda x: tf.size(x), spec(None, 4))
program("selu/any-batch", tf.nn.selu, spec(None, 4))
program("cross-entropy/any-batch", lambda x, y: tf.nn.sparse_softmax_cross_entropy_with_logits(y, x), spec(None, 4), ints(None))
program("erf/scaled", lambda x: tf.math.erf(x * 0.3), MATRIX)
program("erf/normal-cdf", lambda x: 0.5 * (1 + tf.math.erf(x / 2**0.5)), MATRIX)
program("gelu/library", tf.nn.gelu, MATRIX)
program("gelu/divided", lambda x: 0.5 * x * (1 + tf.math.erf(x / 2**0.5)), MATRIX)
program("gelu/half-last", lambda x: x * (0.5 * (1 + tf.math.erf(x / 2**0.5))), MATRIX)
program("gelu/half-outside", lambda x: x * (1 + tf.math.erf(x / 2**0.5)) * 0.5, MATRIX)
program("gelu/swapped", lambda x: (tf.math.erf(x * 0.5**0.5) + 1) * (x * 0.5), MATRIX)
for length in (256, 400):
    program(f"fft/{length}", lambda x: tf.abs(tf.signal.rfft(x)), spec(2, length))
program("fft/2d-rows", lambda x: tf.abs(tf.signal.rfft2d(x)), spec(6, 8))
program("fft/way-out", lambda x: tf.abs(tf.signal.stft(x, 400, 160, 512)), spec(1, 1600))
for equation in ("ii->i", "ij->", "ij->j", "ij->ji", "ij,ij->", "ij,jk->k", "ij,ij->i", "ij,kl->ijkl", "ii,ij->j", "...j,jk->...k", "ij,ij->ij"):
    program(f"einsum/{equation}", lambda x, y, e=equation: tf.einsum(e, *[x, y][: e.count(",") + 1]), MATRIX, MATRIX)
program("einsum/scalar", lambda x, y: tf.einsum(",ij->ij", x, y), spec(), MATRIX)
program("einsum/any-sizes", lambda x, y: tf.einsum("abc,cde->abde", x, y), spec(None, None, 4), spec(4, 2, 2))
program("einsum/any-outer", lambda x, y: tf.einsum("ai,aj->aij", x, y), spec(None, None), spec(None, None))
program("einsum/way-out", lambda x: tf.reduce_sum(x * tf.eye(4), -1), MATRIX)

program("ensure-shape/any", lambda x: -tf.ensure_shape(x, [4, 4]), spec(None, 4))
program("ensure-shape/no-news", lambda x: -tf.ensure_shape(x, [None, 4]), spec(None, 4))
program("ensure-shape/of-data", lambda x: -tf.ensure_shape(tf.where(x > 0), [16, 2]), MATRIX)
program("space-to-batch/rank-5", lambda x: tf.space_to_batch(x, [2], [[0, 0]]), VOLUME)
program("space-to-batch/rank-2", lambda x: tf.space_to_batch(x, [2], [[0, 0]]), MATRIX)
program("batch-to-space/rank-5", lambda x: tf.batch_to_space(x, [2], [[0, 0]]), spec(8, 2, 2, 2, 2))
program("batch-to-space/rank-2", lambda x: tf.batch_to_space(x, [2], [[0, 0]]), MATRIX)
program("conv3d/dilation-attribute", lambda x: tf.nn.conv3d(x, weights(2, 2, 2, 2, 2), [1] * 5, "SAME", dilations=[1, 2, 2, 2, 1]), VOLUME)
program("conv-transpose/nchw-strided", lambda x: tf.nn.conv2d_transpose(x, weights(3, 3, 4, 4), [1, 4, 16, 16], 2, data_format="NCHW"), PLANES)
program("pool/explicit-way-out", lambda x: tf.nn.max_pool2d(tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]], constant_values=-1e9), 3, 2, "VALID"), IMAGE)
program("roll/any-other-size", lambda x: tf.roll(x, 1, 0), spec(4, None))
program("broadcast/atan2-scalar", lambda x: tf.atan2(x, 2.0), MATRIX)
program("broadcast/atan2-way-out", lambda x, y: tf.atan2(x, tf.broadcast_to(y, x.shape)), MATRIX, spec(4))
for rank in (5, 6):
    program(f"broadcast/maximum-{rank}", tf.maximum, of_rank(rank), spec(2, 1))
program("broadcast/maximum-7-same", tf.maximum, of_rank(7), of_rank(7))
program("broadcast/minimum-7", tf.minimum, of_rank(7), spec(2, 1))
for bits in (4, 9):
    program(f"fake-quant/{bits}-bits", lambda x, b=bits: tf.quantization.fake_quant_with_min_max_args(x, num_bits=b), MATRIX)
program("fake-quant/16-bits-vars", lambda x: tf.quantization.fake_quant_with_min_max_vars(x, -1.0, 1.0, num_bits=16), MATRIX)
program("fake-quant/per-channel-weights", lambda x: x @ tf.quantization.fake_quant_with_min_max_vars_per_channel(weights(4, 4), [-1.0] * 4, [1.0] * 4), MATRIX)
program("segment/matrix-ids", lambda x: tf.math.unsorted_segment_sum(x, np.int32([[0, 1]] * 2), 2), of_rank(3))
program("to-bool/vector", lambda x: raw.ToBool(input=x), spec())
program("to-bool/any", lambda x: raw.ToBool(input=x), spec(None))
program("update-slice/xla", lambda x, i: xla.dynamic_update_slice(x, -x[:1], i), MATRIX, ints(2))
program("list/pop", lambda x: raw.TensorListPopBack(input_handle=raw.TensorListFromTensor(tensor=x, element_shape=[4]), element_shape=[4], element_dtype="float32")[1], MATRIX)
program("list/doubles", lambda x: tf.map_fn(tf.negative, x), spec(4, 4, dtype="float64"))
program("list/complex", lambda x: tf.map_fn(tf.square, x), spec(4, 4, dtype="complex64"))
program("list/map-nms", lambda x: tf.map_fn(lambda b: tf.gather(b, tf.image.non_max_suppression(b, b[:, 0], 2)), x), spec(1, 4, 4))
program("list/map-sliced", lambda x: tf.map_fn(lambda r: tf.reshape(tf.pad(r[r > 0], [[0, 4]])[:4], [4]), x), MATRIX)
program("list/map-weights", lambda x: tf.map_fn(lambda r: r @ weights(4, 2), x), spec(None, 4, 4))
program("audio/mfcc", lambda x: raw.Mfcc(spectrogram=raw.AudioSpectrogram(input=x, window_size=64, stride=32), sample_rate=16000), spec(256, 1))

TYPED = {
    "stack": (lambda x, y: tf.stack([x, y]), "bool"),
    "zeros-like": (lambda x, _: tf.zeros_like(x), "bool int8 int16 uint8 uint16 uint32 uint64 complex64"),
    "fill": (lambda x, y: tf.fill(tf.shape(x), tf.reshape(y, [])), "uint8 uint32 complex64"),
    "mean": (lambda x, _: tf.reduce_mean(x, 0), "uint8"),
    "equal": (tf.equal, "uint8"),
    "add": (tf.add, "uint32"),
    "add-n": (lambda x, y: tf.add_n([x, y, x]), "int16 int64"),
    "squared-difference": (tf.math.squared_difference, "int64"),
}
for name, (function, types) in TYPED.items():
    for dtype in types.split():
        other = spec(1, dtype=dtype) if name == "fill" else spec(None, dtype=dtype)
        program(f"kernel/{name}-{dtype}", function, spec(None, dtype=dtype), other)


def filled(read=lambda array: array.stack(), item=lambda x, i: x[i], **options):
    def loop(x):
        start = (0, tf.TensorArray(x.dtype, **{"size": 4, **options}))
        return read(tf.while_loop(lambda i, _: i < 4, lambda i, a: (i + 1, a.write(i, item(x, i))), start)[1])

    return loop


program("list/inferred", filled(), MATRIX)
program("list/inferred-any", filled(), spec(4, None))
program("list/inferred-any-later", filled(), spec(4, 2, None))
program("list/given", filled(element_shape=[4]), MATRIX)
program("list/any-first", filled(element_shape=[None]), spec(4, None))
program("list/any-first-static-items", filled(element_shape=[None]), MATRIX)
program("list/any-second", filled(element_shape=[2, None]), spec(4, 2, None))
program("list/any-second-static-items", filled(element_shape=[2, None]), spec(4, 2, 4))
program("list/growing", filled(size=0, dynamic_size=True, element_shape=[4]), MATRIX)
program("list/concat", filled(lambda array: array.concat(), element_shape=[4]), MATRIX)
program("list/gather", filled(lambda array: array.gather([0, 2]), element_shape=[4]), MATRIX)
program("list/gather-way-out", filled(lambda array: tf.gather(array.stack(), [0, 2]), element_shape=[4]), MATRIX)
program("list/scatter", lambda x: tf.TensorArray("float32", 4).scatter([3, 2, 1, 0], x).stack(), MATRIX)
program("list/split", lambda x: tf.TensorArray("float32", 2).split(x, [2, 2]).stack(), MATRIX)
program("list/unstack-any", lambda x: tf.TensorArray("float32", 4).unstack(x).read(1), spec(4, None))
program("list/no-loop-any", lambda x: tf.TensorArray("float32", 2).write(0, x).write(1, -x).stack(), spec(None, 4))
program("list/no-loop-any-given", lambda x: tf.TensorArray("float32", 2, element_shape=[None, 4]).write(0, x).write(1, -x).stack(), spec(None, 4))
program("list/strings", filled(element_shape=[]), spec(4, dtype="string"))
program("list/map-any-batch", lambda x: tf.map_fn(tf.tanh, x), spec(None, 4))
program("list/map-any-length", lambda x: tf.map_fn(tf.tanh, x), spec(4, None))
program("list/map-padded", lambda x: tf.map_fn(lambda r: tf.ensure_shape(tf.pad(r[r > 0], [[0, 4]])[:4], [4]), x), MATRIX)
program("list/scan-any-batch", lambda x: tf.scan(tf.add, x), spec(4, None, 2))
program("list/halves", lambda x: tf.map_fn(lambda r: tf.cast(r, "float16"), x, fn_output_signature="float16"), MATRIX)
program("list/nested", lambda x: tf.map_fn(lambda r: tf.map_fn(tf.tanh, r), x), spec(None, None, 2))
program("list/in-branch", lambda x: tf.cond(x[0, 0] > 0, lambda: tf.map_fn(tf.tanh, x), lambda: x), MATRIX)
program("list/filled-in-branch", lambda x: tf.cond(x[0, 0] > 0, lambda: filled(element_shape=[4])(x), lambda: x), MATRIX)
program("list/branch-in-loop", lambda x: tf.map_fn(lambda r: tf.cond(r[0] > 0, lambda: -r, lambda: r * r), x), MATRIX)
program("list/unused-any", lambda x: (tf.scan(tf.add, x), -x)[1], spec(4, None, 2))
program("list/only-shape-any", lambda x: x * tf.cast(tf.rank(tf.scan(tf.add, x)), "float32"), spec(4, None, 2))
program("list/growing-no-loop", lambda x: tf.TensorArray("float32", 0, dynamic_size=True).write(0, x).stack(), MATRIX)
program("list/gradient", lambda x: tf.gradients(tf.while_loop(lambda i, _: i < 3, lambda i, y: (i + 1, tf.tanh(y)), (0, x))[1], x), MATRIX)
program("list/resized-items", lambda x: tf.map_fn(lambda r: tf.image.resize(r, [4, 4]), x), spec(2, None, None, 3))
program("case/three", lambda i, x: tf.switch_case(i, [lambda: x + 2, lambda: -x, lambda: x * x]), ints(), MATRIX)
program("case/two", lambda i, x: tf.switch_case(i, [lambda: x + 2, lambda: -x]), ints(), MATRIX)
program("case/way-out", lambda i, x: tf.cond(i == 0, lambda: x + 2, lambda: tf.cond(i == 1, lambda: -x, lambda: x * x)), ints(), MATRIX)
program("assert/data", lambda x: (tf.debugging.assert_positive(x), -x)[1], MATRIX)
program("print/data", lambda x: (tf.print(x), -x)[1], MATRIX)
program("python/function", lambda x: tf.numpy_function(np.tanh, [x], "float32"), MATRIX)
program("xla/compiled", tf.function(tf.tanh, jit_compile=True), MATRIX)


def with_state(name, make, use, argument):
    def build():
        state = make()
        function = functools.partial(use, *state)
        function.state = state
        return function

    stateful(name, build, argument)


def static_table(keys, values):
    return lambda: [tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, values), values[0])]


TABLES = {
    "ids": static_table(np.int64([1]), np.int64([2])),
    "names": static_table(np.int64([1]), ["a"]),
    "mutable": lambda: [tf.lookup.experimental.MutableHashTable("int64", "string", "")],
}
for name, make in TABLES.items():
    with_state(f"table/{name}", make, lambda table, keys: table.lookup(keys), spec(2, dtype="int64"))

RATES = {"lr": 0.1, "rho": 0.9, "momentum": 0.5, "epsilon": 0.1, "l1": 0.1, "l2": 0.1, "l2_shrinkage": 0.1, "lr_power": -0.5}


def step(op, variables, x):
    names, handles = inspect.signature(op).parameters, iter(each.handle for each in variables)
    given = {**RATES, "grad": x}
    op(**{name: given[name] if name in given else next(handles) for name in names if names[name].default is inspect.Parameter.empty})
    return x + variables[0]


def four_variables():
    return [tf.Variable(weights(4, 4) ** 2) for _ in range(4)]


for name in "Adadelta Adagrad AdagradV2 CenteredRMSProp Ftrl FtrlV2 ProximalAdagrad RMSProp".split():
    op = getattr(raw, f"ResourceApply{name}")
    with_state(f"optimizer/{name}", four_variables, lambda *given, op=op: step(op, given[:-1], given[-1]), MATRIX)
with_state("variable/shape", four_variables, lambda a, *rest: a.assign(tf.reshape(rest[-1], raw.VariableShape(input=a.handle))), MATRIX)
program("xla/sharding", lambda x: -xla.sharding(x * x), MATRIX)
program("collective/reduce", lambda x: raw.CollectiveReduceV2(input=x, group_size=2, group_key=1, instance_key=1, ordering_token=[], merge_op="Add", final_op="Id"), MATRIX)

WAYS_OUT = {
    "bilinear": (lambda x: tf.image.resize(x, [4, 4]), IMAGE),
    "area": (lambda x: tf.nn.avg_pool2d(x, 2, 2, "VALID"), IMAGE),
    "tan": (lambda x: tf.sin(x) / tf.cos(x), MATRIX),
    "atan": (lambda x: tf.atan2(x, tf.ones_like(x)), MATRIX),
    "asin": (lambda x: tf.atan2(x, tf.sqrt(1 - x * x)), MATRIX),
    "acos": (lambda x: tf.atan2(tf.sqrt(1 - x * x), x), MATRIX),
    "sinh-cosh": (lambda x: [(tf.exp(x) - tf.exp(-x)) / 2, (tf.exp(x) + tf.exp(-x)) / 2], MATRIX),
    "asinh-acosh": (lambda x: [tf.math.log(x + tf.sqrt(x * x + 1)), tf.math.log(x + tf.sqrt(x * x - 1))], MATRIX),
    "atanh": (lambda x: tf.math.log((1 + x) / (1 - x)) / 2, MATRIX),
    "erf": (lambda x: tf.tanh(1.1284 * x + 0.1009 * x**3), MATRIX),
    "softsign": (lambda x: x / (1 + tf.abs(x)), MATRIX),
    "clip": (lambda x: tf.minimum(tf.maximum(x, -2), 3), MATRIX),
    "mod": (lambda x: tf.math.floormod(x, 3), MATRIX),
    "norm": (lambda x: tf.norm(x, axis=1), MATRIX),
    "cumprod": (lambda x: tf.exp(tf.cumsum(tf.math.log(x))), MATRIX),
    "bincount": (lambda x: tf.reduce_sum(tf.one_hot(x, 8), 0), ints(4)),
    "search": (lambda x: tf.reduce_sum(tf.cast(x[..., None] > weights(5), "int32"), -1), MATRIX),
    "nms": (lambda x: tf.image.non_max_suppression(x, x[:, 0], 2), MATRIX),
    "patches": (lambda x: tf.nn.conv2d(x, np.eye(16, dtype="float32").reshape(2, 2, 4, 16), 2, "VALID"), IMAGE),
    "dilation": (lambda x: tf.nn.max_pool2d(x, 3, 1, "SAME"), IMAGE),
    "pool-3d": (lambda x: tf.reduce_max(tf.reshape(x, [1, 2, 2, 2, 2, 2, 2, 2]), [2, 4, 6]), VOLUME),
    "angle": (lambda x: (lambda z: tf.atan2(tf.math.imag(z), tf.math.real(z)))(tf.signal.rfft(x)), MATRIX),
    "inverse-fft": (lambda x: (lambda z: tf.math.real(z) @ weights(3, 4) + tf.math.imag(z) @ -weights(3, 4))(tf.signal.rfft(x)), MATRIX),
    "segment-max": (lambda x: tf.math.unsorted_segment_max(x, [0, 0, 1, 1], 2), MATRIX),
    "segment-mean": (lambda x: tf.math.unsorted_segment_mean(x, [0, 0, 1, 1], 2), MATRIX),
    "scatter-sub": (lambda x: tf.tensor_scatter_nd_add(x, [[0]], -x[:1]), MATRIX),
    "random": (lambda x: x + tf.random.normal([4, 4]) + tf.random.uniform([4, 4]), MATRIX),
    "random-int": (lambda x: x + tf.cast(tf.random.uniform([4]) * 9, "int32"), ints(4)),
    "shuffle": (lambda x: tf.gather(x, tf.argsort(tf.random.uniform([4]))), MATRIX),
    "partition": (lambda x: tf.boolean_mask(x, x[:, 0] > 0), MATRIX),
    "crop": (lambda x: tf.image.resize(x[:, 1:5, 2:6], [8, 8]), IMAGE),
}
for name, (function, argument) in WAYS_OUT.items():
    program(f"way-out/{name}", function, argument)
