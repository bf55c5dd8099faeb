"""Tries one case on one target. Each trial returns when the target takes the case, and raises when it does not."""

import inspect

import tensorflow as tf
from operands import Operand


class Unbuildable(Exception):
    """TensorFlow refuses the graph itself, which says nothing about any target."""


def make_tensor(operand, dtype):
    if dtype == tf.string:
        return tf.constant(operand.value.astype(str))
    if dtype.is_quantized:
        return tf.constant(operand.value.tolist(), dtype)
    return tf.constant(operand.value.astype(dtype.as_numpy_dtype))


class OneOpGraph:
    """A case's op as a function of `arguments`. With constant weights, only the first of them stays one."""

    def __init__(self, case, constant_weights=False):
        self.case = case
        self.slots = [
            (position, arg, operand)
            for position, (arg, spec) in enumerate(zip(case.definition.input_arg, case.operands, strict=True))
            for operand in ([spec] if isinstance(spec, Operand) else spec)
        ]
        fed = [at for at, (_, _, operand) in enumerate(self.slots) if not operand.constant]
        self.fed = fed[:1] if constant_weights else fed
        self.holders = [self.make_holder(operand) for _, _, operand in self.slots]

    @property
    def data_type(self):
        types = self.case.types
        return tf.as_dtype(types.get("element_dtype") or types.get("dtype") or types.get("T") or "float32")

    @property
    def arguments(self):
        return [self.value_of(*self.slots[at][1:]) for at in self.fed]

    def value_of(self, arg, operand):
        dtype = self.case.types[arg.type_attr] if arg.type_attr else arg.type
        return make_tensor(operand, self.data_type if operand.holder else tf.as_dtype(dtype))

    def make_holder(self, operand):
        if operand.holder == "variable":
            return tf.Variable(make_tensor(operand, self.data_type))
        if operand.holder == "table":
            types = self.case.types
            keys = make_tensor(operand, tf.as_dtype(types.get("Tin", "int64")))
            values = make_tensor(operand, tf.as_dtype(types.get("Tout", "string")))
            return tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, values), values[0])
        return None

    def input_at(self, at, given):
        _, arg, operand = self.slots[at]
        if operand.holder == "variable":
            return self.holders[at].handle
        if operand.holder == "table":
            return self.holders[at].resource_handle
        value = given[at] if at in given else self.value_of(arg, operand)
        return tf.raw_ops.TensorListFromTensor(tensor=value, element_shape=[8]) if operand.holder else value

    def as_data(self, result):
        if result.dtype != tf.variant:
            return result
        return tf.raw_ops.TensorListStack(input_handle=result, element_shape=[8], element_dtype=self.data_type)

    def run(self, *arguments):
        case = self.case
        raw_op = getattr(tf.raw_ops, case.example.op)
        # Python renames some inputs, but keeps their order.
        names = list(inspect.signature(raw_op).parameters)
        given, inputs = dict(zip(self.fed, arguments)), {}
        for at, (position, arg, _) in enumerate(self.slots):
            name, value = names[position], self.input_at(at, given)
            inputs[name] = [*inputs.get(name, []), value] if arg.number_attr else value
        inferred = {arg.type_attr for arg in case.definition.input_arg}
        types = {name: tf.as_dtype(dtype) for name, dtype in case.types.items() if name not in inferred}
        results = tf.nest.flatten(raw_op(**inputs, **types, **case.example.attributes))[: case.example.used_results]
        # An op without results has changed the variable or table that it was given.
        return [self.as_data(each) for each in results if tf.is_tensor(each)] or [tf.identity(arguments[0])]


def trace(case, constant_weights=False, **options):
    try:
        graph = OneOpGraph(case, constant_weights)
        return graph, tf.function(graph.run, autograph=False, **options).get_concrete_function(*graph.arguments)
    except (TypeError, ValueError, NotImplementedError) as error:
        raise Unbuildable(error) from error


def run_on_cpu(case):
    graph, _ = trace(case)
    graph.run(*graph.arguments)


def run_with_xla(case):
    graph, function = trace(case, jit_compile=True)
    function(*graph.arguments)


def convert_to_tflite(case, constant_weights=False):
    graph, function = trace(case, constant_weights)
    model = tf.Module()
    model.holders = graph.holders
    # Given a model, the converter goes through a SavedModel, as for Keras. Its older path refuses bf16 inputs.
    return tf.lite.TFLiteConverter.from_concrete_functions([function], model).convert()


TRIALS = {
    "cpu": run_on_cpu,
    "xla": run_with_xla,
    "tflite": convert_to_tflite,
    "tflite-constant-weights": lambda case: convert_to_tflite(case, constant_weights=True),
}
