"""Tries one example on one runtime, and compares results as real numbers."""

from typing import NamedTuple

import numpy as np
from isolation import DIED, Isolated
from runtimes import Refused
from slots import STEP
from template import TYPES, Template, Typed, along_axis


class Result(NamedTuple):
    # None where they cannot be read.
    real: np.ndarray | None = None
    # The kernel has replaced the type that the model gives the result.
    is_retyped: bool = False
    # How far rounding alone may move its numbers.
    tolerance: float = 0


def agree(first, second):
    allowed = max(first.tolerance, second.tolerance) + 0.03 * np.abs(first.real)
    return first.real.shape == second.real.shape and bool(np.all(np.abs(first.real - second.real) <= allowed))


class Trials:
    def __init__(self, name, example, runtime):
        self.example, self.runtime = example, runtime
        self.template = Template(name, example)
        self.isolated = Isolated(self.attempt)
        self.results = {}

    def typed(self, combination):
        """Sound parameters for a combination, which names a type for each slot."""
        example = self.example
        names = {slot.group: name for slot, name in zip(example.slots, combination)}

        def scale_of(slot, name):
            # So fine that the check of the bias scale, which allows 2% of the result's, passes whatever it reads.
            weight_scale = STEP / 20 if example.is_layer and names["W"] not in ("qi4", "qi2") else STEP
            # The look-up tables of int16 kernels are too coarse over a wide range. A bias ties the scales down.
            is_fine = name == "qi16" and slot.scale == STEP and "B" not in names
            return {"W": weight_scale, "B": STEP * weight_scale}.get(slot.group, slot.scale / (256 if is_fine else 1))

        def of(at, slot, name):
            if name[0] != "q":
                return Typed(name)
            usual = (scale_of(slot, name), 128 if name == "qu8" else 0)
            fixed = example.fixed if at == len(example.operands) else {}
            scale, zero_point = fixed.get((combination[0], name), fixed.get(name, usual))
            per_axis = example.needs_channel_scales and slot.group == "W" and combination[0] == "f32"
            return Typed(name[1:], (scale,) * (slot.shapes[0][slot.axis] if per_axis else 1), zero_point)

        return tuple(of(at, *pair) for at, pair in enumerate(zip(example.slots, combination)))

    def attempt(self, types):
        slot, declared = self.example.results[0], types[len(self.example.operands)]
        # Python's interpreter crashes on a result in bf16, to which a kernel may have changed the declared type.
        dtype = None if any(each.storage == "bf16" for each in types) else TYPES[declared.storage][1]
        try:
            found = self.runtime(*self.template.fill(types), self.template.first_result, dtype)
        except Refused:
            return None
        if found is None:
            return Result()
        if found.dtype != dtype:
            return Result(is_retyped=True)
        real = np.ravel(found).astype("c16")
        if declared.scales:
            scales = np.broadcast_to(along_axis(slot, slot.shapes[0], declared.scales), slot.shapes[0])
            real = (real - declared.zero_point) * np.resize(scales, real.shape)
        if any(each.scales for each in types):
            return Result(real, tolerance=0.4)
        return Result(real, tolerance=0.9 if found.dtype.kind in "iu" else 0.02)

    def run(self, trials):
        """For each trial its `Result`, or None where the runtime refuses it or dies."""
        new = [each for each in dict.fromkeys(trials) if each not in self.results]
        for each, answer in zip(new, self.isolated.map(new)):
            self.results[each] = None if answer == DIED else answer
        return [self.results[each] for each in trials]
