"""How programs.py and models.py declare what is to be converted."""

import tensorflow as tf

# By name: a function that builds a program, and gives it with the specs of its arguments.
PROGRAMS = {}


def spec(*shape, dtype="float32"):
    return tf.TensorSpec(shape, dtype)


def ints(*shape):
    return spec(*shape, dtype="int32")


def program(name, function, *specs):
    PROGRAMS[name] = lambda: (function, specs)


def stateful(name, make, *specs):
    """`make` gives the function, after it has made the tables, variables or layers that the function uses."""
    PROGRAMS[name] = lambda: (make(), specs)
