"""Turns each example into cases: one for every choice of element types that is worth trying."""

import itertools
from dataclasses import dataclass

import tensorflow as tf
from operands import Example, tensor
from tensorflow.python.framework import op_def_registry

COMMON_TYPES = "float32 float16 bfloat16 float64 int32 int64 int8 uint8 complex64 bool".split()
RARE_TYPES = "int16 uint16 uint32 uint64 complex128 string".split()
# Tried for Cast, whose one kernel claims every type. The quantized ones also where nothing else is allowed.
SMALL_TYPES = "float8_e5m2 float8_e4m3fn int4 uint4".split()
QUANTIZED_TYPES = "qint8 quint8 qint16 quint16 qint32".split()
INDEX_TYPES = ["int32", "int64"]
# Ops whose two type attributes are independent, so that every pair is tried.
FREE_PAIRS = {"Bitcast", "Cast", "LookupTableFindV2", "LookupTableImportV2"}


@dataclass(frozen=True)
class Case:
    example: Example
    # By type attribute, in the order of the op's definition.
    types: dict
    # Lower is tried sooner, so that a run cut short has the most useful verdicts.
    rank: int

    @property
    def definition(self):
        return op_def_registry.get(self.example.op)

    @property
    def operands(self):
        return self.example.operands or [tensor(4, 8)] * len(self.definition.input_arg)

    @property
    def needs_other_ops(self):
        """Its graph has ops that make or read a handle, and a failure may be theirs."""
        arguments = [*self.definition.input_arg, *self.definition.output_arg]
        return any(each.type in (tf.resource, tf.variant) for each in arguments)


def allowed_types(op, attribute):
    allowed = {tf.as_dtype(number).name for number in attribute.allowed_values.list.type}
    plain = [name for name in COMMON_TYPES + RARE_TYPES if not allowed or name in allowed]
    if op == "Cast":
        return plain + SMALL_TYPES + QUANTIZED_TYPES
    return plain or [name for name in QUANTIZED_TYPES if name in allowed]


def is_index(allowed):
    return "float32" not in allowed and set(INDEX_TYPES) <= set(allowed)


def companions(allowed, leader):
    """The types to try for a second data attribute: the leader's own, and the usual ones of other widths."""
    return [name for name in allowed if name in (leader, "float32", "int32") or len(allowed) <= 2] or allowed[:1]


def cases_of(example):
    attributes = [each for each in op_def_registry.get(example.op).attr if each.type == "type"]
    allowed = {each.name: allowed_types(example.op, each) for each in attributes}
    if not allowed:
        return [Case(example, {}, 0)]
    defaults = {each.name: each.default_value.type for each in attributes}
    leader = next((name for name in allowed if not is_index(allowed[name])), next(iter(allowed)))
    cases = []
    for leading in allowed[leader]:
        choices = {}
        for name, types in allowed.items():
            if name == leader:
                choices[name] = [leading]
            elif example.op in FREE_PAIRS:
                choices[name] = types
            else:
                choices[name] = INDEX_TYPES if is_index(types) else companions(types, leading)
        for choice in itertools.product(*choices.values()):
            types = dict(zip(choices, choice))
            unusual = any(
                name != leader and is_index(allowed[name]) and chosen == "int64" and defaults[name] != tf.int64
                for name, chosen in types.items()
            )
            rare = any(name not in COMMON_TYPES for name in choice)
            cases.append(Case(example, types, unusual + 2 * rare))
    return cases
