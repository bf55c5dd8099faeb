"""Lowers and compiles sharded JAX programs on eight CPU devices.

Prints a JSON line for each: its StableHLO, and the all-reduces that XLA's partitioner inserted.
"""

import json
import math
import os
import re

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=8"

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import AxisType, Mesh, NamedSharding
from jax.sharding import PartitionSpec as P

DEVICES = np.array(jax.devices())
LINE = Mesh(DEVICES, ("data",))
GRID = Mesh(DEVICES.reshape(2, 4), ("data", "model"))
EXPLICIT = Mesh(GRID.devices, GRID.axis_names, axis_types=(AxisType.Explicit,) * 2)


def arrays(mesh, dtype=jnp.float32):
    return lambda shape, *spec, dtype=dtype: jax.ShapeDtypeStruct(shape, dtype, sharding=NamedSharding(mesh, P(*spec)))


def training(loss, weights, *batch):
    def step(weights, *batch):
        value, gradients = jax.value_and_grad(loss)(weights, *batch)
        return value, jax.tree.map(lambda weight, gradient: weight - 0.1 * gradient, weights, gradients)

    return jax.jit(step, out_shardings=(None, jax.tree.map(lambda each: each.sharding, weights))), weights, *batch


def cross_entropy(logits, labels):
    return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[..., None], -1).mean()


def perceptron(weights, x):
    first, bias, second = weights
    return jnp.mean((jax.nn.gelu(x @ first + bias) @ second) ** 2)


def convolutional(weights, images, labels):
    for kernel in weights[:-1]:
        images = lax.conv_general_dilated(images, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        images = jax.nn.relu(images - images.mean((0, 1, 2)))
    return cross_entropy(images.mean((1, 2)) @ weights[-1], labels)


def transformer(weights, tokens):
    table, query, key, value, out, up, down, head = weights
    x = table[tokens]
    q, k, v = ((x @ each).reshape(*tokens.shape, 8, 6) for each in (query, key, value))
    attended = jnp.einsum("bhst,bthd->bshd", jax.nn.softmax(jnp.einsum("bshd,bthd->bhst", q, k)), v)
    x = x + attended.reshape(*tokens.shape, 48) @ out
    x = x + jax.nn.relu(jax.nn.standardize(x) @ up) @ down
    return cross_entropy(x @ head, tokens)


def scanned(weights, x):
    return jnp.mean(lax.scan(lambda x, layer: (jnp.tanh(x @ layer[0]) @ layer[1], None), x, weights)[0] ** 2)


def tied(weights, tokens):
    return cross_entropy(jnp.tanh(weights[0][tokens] @ weights[1]) @ weights[0].T, tokens)


def experts(weights, x):
    each = jnp.einsum("bi,eio->beo", x, weights[1])
    return jnp.mean(jnp.einsum("be,beo->bo", jax.nn.softmax(x @ weights[0]), each) ** 2)


def programs():
    on, half = arrays(LINE), arrays(LINE, jnp.bfloat16)
    grid, explicit = arrays(GRID), arrays(EXPLICIT)
    columns, rows = (None, "model"), ("model", None)
    labels = on((32,), "data", dtype=jnp.int32)
    yield "data-parallel perceptron", training(perceptron, [on((24, 40)), on((40,)), on((40, 16))], on((64, 24), "data"))
    yield "the same in bf16", training(perceptron, [half((24, 40)), half((40,)), half((40, 16))], half((64, 24), "data"))
    split = [grid((24, 40), *columns), grid((40,), "model"), grid((40, 16), *rows)]
    yield "tensor-parallel perceptron", training(perceptron, split, grid((64, 24)))
    yield "data- and tensor-parallel perceptron", training(perceptron, split, grid((64, 24), "data"))
    sharded = [on((24, 40), "data"), on((40,)), on((40, 16), "data")]
    yield "fully sharded perceptron", training(perceptron, sharded, on((512, 24), "data"))
    kernels = [on((3, 3, 3, 5)), on((3, 3, 5, 7)), on((7, 10))]
    yield "data-parallel convolutions", training(convolutional, kernels, on((32, 12, 12, 3), "data"), labels)
    shapes = [(100, 32), (32, 48), (32, 48), (32, 48), (48, 32), (32, 80), (80, 32), (32, 100)]
    specs = [(), columns, columns, columns, rows, columns, rows, ()]
    tokens = ((16, 10), "data")
    yield "data-parallel transformer", training(transformer, [on(each) for each in shapes], on(*tokens, dtype=jnp.int32))
    weights = [grid(shape, *spec) for shape, spec in zip(shapes, specs)]
    yield "data- and tensor-parallel transformer", training(transformer, weights, grid(*tokens, dtype=jnp.int32))
    layers = [grid((3, 24, 40), None, *columns), grid((3, 40, 24), None, *rows)]
    yield "layers in a scan", training(scanned, layers, grid((64, 24), "data"))
    yield "tied embeddings", training(tied, [on((50, 24)), on((24, 24))], on(*tokens, dtype=jnp.int32))
    whole = [grid((24, 40)), grid((40,)), grid((40, 16))]
    yield "batch and sequence split", training(perceptron, whole, grid((4, 16, 24), "data", "model"))
    yield "mixture of experts", training(experts, [grid((12, 8)), grid((8, 12, 20), "model")], grid((32, 12), "data"))
    lookup = jax.jit(lambda table, ids, head: jax.nn.logsumexp(table[ids] @ head, -1))
    yield "vocabulary-parallel look-up", (
        lookup,
        grid((96, 32), *rows),
        grid(*tokens, dtype=jnp.int32),
        grid((32, 96), *columns),
    )

    def accumulate(a, b):
        partial = jnp.dot(a, b, out_sharding=NamedSharding(EXPLICIT, P("data", None, unreduced={"model"})))
        return jax.sharding.reshard(partial + partial, NamedSharding(EXPLICIT, P("data")))

    yield "a sum left unreduced", (jax.jit(accumulate), explicit((16, 32), "data", "model"), explicit((32, 8), *rows))


def group_size(groups):
    listed, iota = re.match(r"\{\{([\d,]+)\}", groups), re.match(r"\[\d+,(\d+)\]", groups)
    if listed or iota:
        return listed[1].count(",") + 1 if listed else int(iota[1])
    sizes, used = re.match(r"mesh\[(.*?)\].*?\{(.*?)\}", groups).groups()
    sizes = dict(re.findall(r"'(\w+)'=(\d+)", sizes))
    return math.prod(int(part or sizes[name]) for name, part in re.findall(r"'(\w+)'(?::\(\d+\)(\d+))?", used))


def all_reduces(compiled):
    """XLA joins all-reduces into one over a tuple. Each tensor counts by itself."""
    for types, groups in re.findall(r" = (.*?) all-reduce\(.*?replica_groups=(.*)", compiled):
        for sizes in re.findall(r"\w+\[([\d,]*)\]", types):
            yield {"elements": math.prod(int(size) for size in sizes.split(",") if size), "groupSize": group_size(groups)}


for name, (function, *arguments) in programs():
    lowered = function.lower(*arguments)
    inserted = list(all_reduces(lowered.compile().as_text()))
    print(json.dumps({"name": name, "text": lowered.as_text(), "inserted": inserted}))
