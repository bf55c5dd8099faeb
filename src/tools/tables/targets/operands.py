"""The notation of examples.py. It needs no TensorFlow, and names no element type: the prober tries each in turn."""

from dataclasses import dataclass, field

import numpy as np

# Neither 0 nor 1, which would let the converter fold arithmetic away.
FILLER = 2


@dataclass(frozen=True)
class Operand:
    value: np.ndarray
    constant: bool
    # "variable", "list" or "table" for a handle that holds the value.
    holder: str | None = None


@dataclass(frozen=True)
class Example:
    op: str
    # In the op's order; a list stands for a variadic operand. None are given where all are plain matrices.
    operands: tuple
    attributes: dict = field(default_factory=dict)
    # The attributes that the verdict depends on, and that the table therefore keeps apart.
    keyed_by: tuple = ()
    # How many of the results a model uses, where it is not all of them.
    used_results: int | None = None


def tensor(*shape):
    """An argument of the graph, of which only the shape matters."""
    return Operand(np.full(shape, FILLER), constant=False)


def argument(value):
    """An argument of the graph that must hold these values."""
    return Operand(np.array(value), constant=False)


def constant(value):
    """An axis, a shape or the like, which models give as a constant."""
    return Operand(np.array(value), constant=True)


def held_in(holder, operand):
    """A handle, which other ops must make: its elements have the op's leading type."""
    return Operand(operand.value, constant=holder != "list", holder=holder)


def examples(ops, *operands, keyed_by=(), used_results=None, **attributes):
    """The same example for each of the ops, whose names are separated by white space."""
    return [Example(op, operands, attributes, keyed_by, used_results) for op in ops.split()]
