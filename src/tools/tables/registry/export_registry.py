"""Writes TensorFlow's op registry as a fact table.

The ops come from the TensorFlow that this interpreter has. The op list of a newer source tree is merged in, so that
an op, attribute or allowed value that either release knows is never taken for a fault.
"""

import argparse
import json
import math
import pathlib
import re

import tensorflow as tf
from google.protobuf import text_format
from tensorflow.core.framework import op_def_pb2, types_pb2
from tensorflow.python.client import pywrap_tf_session

OUTPUT = pathlib.Path(__file__).parents[3] / "tables/generated/tf-registry.json"

IRREGULAR_SPELLINGS = {
    "HALF": "f16",
    "BFLOAT16": "bf16",
    "FLOAT": "f32",
    "DOUBLE": "f64",
    "BOOL": "i1",
    "COMPLEX64": "complex<f32>",
    "COMPLEX128": "complex<f64>",
}


def spell(data_type):
    """The MLIR spelling of a DataType, without a ref."""
    name = types_pb2.DataType.Name(data_type).removeprefix("DT_").removesuffix("_REF")
    if integer := re.fullmatch(r"(U?)INT(\d+)", name):
        return f"{integer[1].lower()}i{integer[2]}"
    if small_float := re.fullmatch(r"FLOAT(\d)_(\w+)", name):
        return f"f{small_float[1]}{small_float[2]}"
    return IRREGULAR_SPELLINGS.get(name, f"!tf_type.{name.lower()}")


def installed_ops():
    ops = op_def_pb2.OpList.FromString(pywrap_tf_session.TF_GetBuffer(pywrap_tf_session.TF_GetAllOpList()))
    return {op.name: op for op in ops.op}


def source_ops(tree):
    text = (tree / "tensorflow/core/ops/ops.pbtxt").read_text()
    # The installed protos cannot read a data type that is newer than they are.
    newer = set(re.findall(r"\bDT_\w+", text)) - set(types_pb2.DataType.keys())
    if newer:
        raise SystemExit(f"TensorFlow {tf.__version__} lacks {', '.join(sorted(newer))}: use a newer one")
    return {op.name: op for op in text_format.Parse(text, op_def_pb2.OpList()).op}


def test_op_names(tree):
    """Ops that exist only for TensorFlow's own tests. Compiler tests use such names as `tf.A` for any op at all."""
    text = (tree / "tensorflow/python/framework/test_ops.cc").read_text()
    handles = re.findall(r"REGISTER_RESOURCE_HANDLE_OP\((\w+)\)", text)
    return {*re.findall(r'REGISTER_OP\("(.+?)"\)', text), *(f"{name}HandleOp" for name in handles)}


def source_version(tree):
    return re.search(r'TF_VERSION = "(.+)"', (tree / "tensorflow/tf_version.bzl").read_text())[1]


def argument(arg):
    """`name:T`, `name:f32`, or `name:N*T` for N values of one type."""
    count = f"{arg.number_attr}*" if arg.number_attr else ""
    return f"{arg.name}:{count}{arg.type_attr or arg.type_list_attr or spell(arg.type)}"


def allowed_values(attr):
    values = attr.allowed_values.list
    return {spell(each) for each in values.type} | {each.decode() for each in values.s}


def default_value(attr):
    """A scalar default, or None for one that the table does not spell out."""
    value = attr.default_value
    match value.WhichOneof("value"):
        case "type" if value.type != types_pb2.DT_INVALID:
            return spell(value.type)
        case "s":
            return value.s.decode()
        case "i" if abs(value.i) < 2**53:
            return value.i
        case "b":
            return value.b
        case "f" if math.isfinite(value.f):
            return float(f"{value.f:.7g}")
    return None


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def attribute(versions, value_sets):
    """`name:kind`, then `@` and the index of its allowed values, then `=` and its default, where it has them."""
    text = f"{versions[-1].name}:{versions[-1].type}"
    allowed = [allowed_values(each) for each in versions]
    if all(allowed):
        text += f"@{value_sets.setdefault(tuple(sorted(set().union(*allowed))), len(value_sets))}"
    defaults = [default_value(each) for each in versions if each.HasField("default_value")]
    return f"{text}={compact(defaults[-1])}" if defaults else text


def entry(versions, value_sets):
    """`inputs|outputs|attributes` in one string, since the table loads several times faster than one of arrays."""
    attributes = {}
    for op in versions:
        for attr in op.attr:
            attributes.setdefault(attr.name, []).append(attr)
    parts = [
        map(argument, versions[-1].input_arg),
        map(argument, versions[-1].output_arg),
        (attribute(each, value_sets) for each in attributes.values()),
    ]
    return "|".join(map(" ".join, parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=pathlib.Path, help="the root of a TensorFlow source tree")
    tree = parser.parse_args().tree
    releases = [installed_ops(), source_ops(tree)]
    value_sets = {}
    rows = [
        f"{compact(name)}:{compact(entry([ops[name] for ops in releases if name in ops], value_sets))}"
        for name in sorted(set().union(*releases) - test_op_names(tree))
    ]
    upstream = f"TensorFlow {tf.__version__}, with the op list of {source_version(tree)}"
    lines = ",\n".join
    OUTPUT.write_text(
        f'{{"upstream":{compact(upstream)},\n'
        f'"valueSets":[\n{lines(map(compact, value_sets))}\n],\n'
        f'"ops":{{\n{lines(rows)}\n}}}}\n'
    )
    print(f"{len(rows)} ops from {upstream}")


if __name__ == "__main__":
    main()
