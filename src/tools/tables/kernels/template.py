"""An example as a flatbuffer. It is built once with room to spare, and each trial overwrites its types and data."""

import struct
from functools import cache
from math import prod
from typing import NamedTuple

import flatbuffers
import numpy as np
from runtimes import schema
from slots import STEP

# For each storage type, its code in the schema and its NumPy type. The data of the others goes in as a constant.
TYPES = {
    **{"f32": (0, "f4"), "f16": (1, "f2"), "f64": (10, "f8"), "c64": (8, "c8"), "c128": (11, "c16"), "i1": (6, "?")},
    **{"i8": (9, "i1"), "i16": (7, "i2"), "i32": (2, "i4"), "i64": (4, "i8")},
    **{"u8": (3, "u1"), "u16": (16, "u2"), "u32": (15, "u4"), "u64": (12, "u8")},
    **{"string": (5, None), "bf16": (18, None), "i4": (17, None), "i2": (19, None), "u4": (20, None)},
}
MOST_SCALES = 8
ROOM_PER_ELEMENT = 24


class Typed(NamedTuple):
    """The type of a slot in one trial."""

    storage: str
    scales: tuple = ()
    zero_point: int = 0


def along_axis(slot, shape, scales):
    return np.reshape(scales, [-1 if axis == slot.axis % len(shape) else 1 for axis in range(len(shape))] or ())


def packed(storage, numbers):
    if storage == "string":
        first = 4 * (len(numbers) + 2)
        offsets = range(first, first + len(numbers) + 1)
        return struct.pack(f"<{len(numbers) + 2}i", len(numbers), *offsets) + b"a" * len(numbers)
    if storage == "bf16":
        return (numbers.astype("f4").view("u4") >> 16).astype("u2").tobytes()
    bits = np.unpackbits(numbers.astype("i1").view("u1")[:, None], axis=1, count=int(storage[1]), bitorder="little")
    return np.packbits(bits, bitorder="little").tobytes()


@cache
def sample(slot, shape, typed):
    """The slot's numbers, as an array where NumPy has the type, and as bytes."""
    numbers = np.resize(np.array(slot.values, "f8"), shape)
    if typed.scales:
        numbers = np.round(numbers / along_axis(slot, shape, typed.scales)) + typed.zero_point
    dtype = TYPES[typed.storage][1]
    if dtype is None:
        return None, packed(typed.storage, np.ravel(numbers))
    array = np.asarray(np.asarray(numbers).astype("i8").astype(dtype))
    return array, array.tobytes()


def table(kind, **fields):
    made = getattr(schema, f"{kind}T")()
    vars(made).update(fields)
    return made


def field_at(reader, number):
    return reader._tab.Pos + reader._tab.Offset(4 + 2 * number)


def vector_at(reader, number):
    """Where the length of the vector is. Its items follow."""
    return reader._tab.Vector(reader._tab.Offset(4 + 2 * number)) - 4


def operator_of(example, operand_count, tensor_count):
    positions = [position for each in example.operand_positions() for position in each]
    inputs = [positions.index(at) if at in positions else -1 for at in range(example.operand_count or len(positions))]
    intermediates = range(tensor_count, tensor_count + example.intermediates)
    return table("Operator", inputs=inputs, outputs=range(operand_count, tensor_count), intermediates=intermediates)


def sparsity_of(slot):
    """The simplest that there is, in which every axis is dense."""
    axes = [table("DimensionMetadata", denseSize=size) for size in slot.shapes[0]]
    return table("SparsityParameters", traversalOrder=range(len(axes)), dimMetadata=axes) if slot.is_sparse else None


def build(name, example, tensors, fields):
    operand_count = sum(len(slot.shapes) for slot in example.operands)
    operator = operator_of(example, operand_count, len(tensors))
    if example.options:
        kind = f"{example.options}Options"
        union = "" if hasattr(schema.BuiltinOptions, kind) else "2"
        setattr(operator, f"builtinOptions{union}Type", getattr(getattr(schema, f"BuiltinOptions{union}"), kind))
        setattr(operator, f"builtinOptions{union}", table(kind, **fields))

    def tensor(shape, scale_count, **rest):
        parameters = table("QuantizationParameters", scale=[STEP / 256] * scale_count, zeroPoint=[0] * scale_count)
        return table("Tensor", shape=list(shape), quantization=parameters, **rest)

    made = [tensor(shape, MOST_SCALES, isVariable=slot.source == "state", sparsity=sparsity_of(slot)) for _, slot, shape in tensors]
    made += [tensor((0,), 1, type=TYPES["i16"][0])] * example.intermediates
    graph = table("SubGraph", tensors=made, inputs=range(operand_count), outputs=operator.outputs, operators=[operator])
    rooms = [np.zeros(ROOM_PER_ELEMENT * (prod(shape) + 2), "u1") for _, _, shape in tensors]
    buffers = [table("Buffer"), *(table("Buffer", data=room) for room in rooms)]
    return model_of(name, example.version, graph, buffers)


def model_of(name, version, graph, buffers):
    code = getattr(schema.BuiltinOperator, name.split("/")[0])
    codes = [table("OperatorCode", builtinCode=code, deprecatedBuiltinCode=min(code, 127), version=version)]
    builder = flatbuffers.Builder()
    builder.ForceDefaults(True)
    builder.Finish(table("Model", version=3, operatorCodes=codes, subgraphs=[graph], buffers=buffers).Pack(builder), b"TFL3")
    return bytearray(builder.Output())


class Template:
    def __init__(self, name, example):
        self.name, self.example = name, example
        self.tensors = [(at, slot, shape) for at, slot in enumerate(example.slots) for shape in slot.shapes]
        self.first_result = sum(len(slot.shapes) for slot in example.operands)
        self.built = cache(self.build)

    def build(self, fields):
        model = build(self.name, self.example, self.tensors, self.example.fields | dict(fields))
        root = schema.Model.GetRootAs(model)
        graph = root.Subgraphs(0)

        def places(at):
            tensor = graph.Tensors(at)
            parameters = tensor.Quantization()
            vectors = vector_at(parameters, 2), vector_at(parameters, 3), vector_at(root.Buffers(at + 1), 0)
            return field_at(tensor, 1), field_at(tensor, 2), field_at(parameters, 6), *vectors

        return model, vector_at(graph, 1), [places(at) for at in range(len(self.tensors))]

    def typed_fields(self, types):
        """The options that repeat a type. The converter names the type of a bias only where it is not the usual one."""
        storages = {slot.group: typed.storage for slot, typed in zip(self.example.slots, types)}
        narrow_bias = storages.get("T") == "i16" and storages.get("B") == "i32"
        codes = {"result": TYPES[types[-1].storage][0], "bias": TYPES["i32"][0] if narrow_bias else 0}
        return tuple((name, codes[value]) for name, value in self.example.fields.items() if isinstance(value, str))

    def fill(self, types):
        """The model with one type for each slot, and its inputs by tensor index."""
        model, inputs_at, places = self.built(self.typed_fields(types))
        inputs = {}
        for at, ((slot_at, slot, shape), place) in enumerate(zip(self.tensors, places)):
            type_at, buffer_at, axis_at, scales_at, zero_points_at, data_at = place
            typed = types[slot_at]
            count = len(typed.scales)
            array, data = sample(slot, shape, typed)
            has_data = at < self.first_result and slot.source != "state"
            if has_data and slot.source == "input" and array is not None:
                inputs[at] = array
            model[type_at] = TYPES[typed.storage][0]
            struct.pack_into("<I", model, buffer_at, at + 1 if has_data and at not in inputs else 0)
            struct.pack_into("<i", model, axis_at, slot.axis % len(shape) if count > 1 else 0)
            struct.pack_into(f"<I{count}f", model, scales_at, count, *typed.scales)
            struct.pack_into(f"<I{count}q", model, zero_points_at, count, *[typed.zero_point] * count)
            struct.pack_into(f"<I{len(data)}s", model, data_at, len(data), data)
        struct.pack_into(f"<I{len(inputs)}i", model, inputs_at, len(inputs), *inputs)
        return bytes(model), inputs
