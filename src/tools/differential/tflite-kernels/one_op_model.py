"""A one-op quantized model, as MLIR text and as a flatbuffer that the real TFLite interpreter runs."""

from dataclasses import dataclass, field, replace

import flatbuffers
import numpy as np
import tensorflow as tf
from tensorflow.lite.python import schema_py_generated as schema

STORAGE = {"i8": np.int8, "u8": np.uint8, "i16": np.int16, "i32": np.int32, "i64": np.int64, "f32": np.float32}


@dataclass(frozen=True)
class Tensor:
    shape: tuple
    storage: str
    scales: tuple = ()
    zero_points: tuple = ()
    axis: int = 0
    # The values of a plain constant, such as a shape. Other tensors are filled with small numbers.
    values: tuple = ()

    def text(self):
        dimensions = "".join(f"{size}x" for size in self.shape)
        if not self.scales or self.storage in ("i64", "f32"):
            return f"tensor<{dimensions}{self.storage}>"
        pairs = ", ".join(f"{scale:.9e}:{zero}" for scale, zero in zip(self.scales, self.zero_points))
        parameters = f", {pairs}" if len(self.scales) == 1 else f":{self.axis}, {{{pairs}}}"
        return f"tensor<{dimensions}!quant.uniform<{self.storage}:f32{parameters}>>"

    def is_quantized(self):
        return bool(self.scales) and self.storage != "f32"

    def along_axis(self, numbers):
        return np.reshape(numbers, [-1 if axis == self.axis else 1 for axis in range(len(self.shape))])

    def real(self, stored):
        if not self.is_quantized():
            return stored
        return ((stored - self.along_axis(self.zero_points)) * self.along_axis(self.scales)).astype(np.float32)

    def sample(self, random):
        if self.values:
            return np.reshape(self.values, self.shape).astype(STORAGE[self.storage])
        real = random.uniform(0.5, 2, self.shape) * random.choice([-1, 1], self.shape)
        if self.is_quantized():
            limits = np.iinfo(STORAGE[self.storage])
            steps = np.round(real / self.along_axis(self.scales)) + self.along_axis(self.zero_points)
            real = np.clip(steps, limits.min, limits.max)
        return real.astype(STORAGE[self.storage])


@dataclass(frozen=True)
class Model:
    op: str
    operands: tuple
    result: Tensor
    attributes: str = ""
    # The flatbuffer's options table, as its name and fields.
    options: tuple = field(default=("", {}))

    def text(self):
        types = [operand.text() for operand in self.operands]
        names = [f"%v{index}" for index in range(len(types))]
        arguments = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types))
        attributes = self.attributes.replace("RESULT", self.result.text())
        op = f'"tfl.{self.op}"({", ".join(names)}) {{{attributes}}} : ({", ".join(types)}) -> {self.result.text()}'
        function = f"func.func @main({arguments}) {{\n  %0 = {op}\n  return\n}}"
        # As in any dump of a .tflite file.
        return f"module attributes {{tfl.schema_version = 3 : i32}} {{\n{function}\n}}\n"

    def in_float(self):
        def widen(tensor):
            return replace(tensor, storage="f32") if tensor.scales else tensor

        return replace(self, operands=tuple(map(widen, self.operands)), result=widen(self.result))

    def run(self, inputs):
        resolver = tf.lite.experimental.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
        interpreter = tf.lite.Interpreter(model_content=flatbuffer(self, inputs), experimental_op_resolver_type=resolver)
        interpreter.allocate_tensors()
        interpreter.invoke()
        return interpreter.get_tensor(len(inputs))


def table(name, **fields):
    made = getattr(schema, f"{name}T")()
    vars(made).update(fields)
    return made


def flatbuffer_tensor(tensor, buffer):
    type_name = np.dtype(STORAGE[tensor.storage]).name.upper()
    made = table("Tensor", shape=list(tensor.shape), type=getattr(schema.TensorType, type_name), buffer=buffer)
    if tensor.is_quantized():
        made.quantization = table(
            "QuantizationParameters",
            scale=list(tensor.scales),
            zeroPoint=list(tensor.zero_points),
            quantizedDimension=tensor.axis,
        )
    return made


def flatbuffer(model, inputs):
    count = len(inputs)
    code = getattr(schema.BuiltinOperator, model.op.upper())
    operator = table("Operator", inputs=list(range(count)), outputs=[count])
    name, fields = model.options
    if name:
        operator.builtinOptionsType = getattr(schema.BuiltinOptions, name)
        operator.builtinOptions = table(name, **fields)
        if model.result.storage == "i16" and model.operands[-1].storage == "i32":
            operator.builtinOptions.quantizedBiasType = schema.TensorType.INT32
    tensors = [flatbuffer_tensor(tensor, index + 1) for index, tensor in enumerate(model.operands)]
    tensors.append(flatbuffer_tensor(model.result, 0))
    root = table(
        "Model",
        version=3,
        operatorCodes=[table("OperatorCode", builtinCode=code, deprecatedBuiltinCode=min(code, 127))],
        subgraphs=[table("SubGraph", tensors=tensors, inputs=[], outputs=[count], operators=[operator])],
        buffers=[table("Buffer")] + [table("Buffer", data=np.frombuffer(each.tobytes(), np.uint8)) for each in inputs],
    )
    builder = flatbuffers.Builder()
    builder.Finish(root.Pack(builder), b"TFL3")
    return bytes(builder.Output())
