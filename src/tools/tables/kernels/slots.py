"""The parts of an example: its tensors, and which of them change their type together."""

from dataclasses import dataclass, field

PLAIN = "f32 f16 bf16 f64 i4 i8 i16 i32 i64 u8 u16 u32 u64 i1 c64 c128 string".split()
QUANTIZED = "qi4 qi8 qu8 qi16 qi32 qi64".split()

# Not a power of two, for which the int16 kernels have other paths. The sample numbers 1 and 2 are exact in it.
STEP = 1 / 3


@dataclass(frozen=True)
class Slot:
    """One or more tensors that always have one type."""

    shapes: tuple
    # The slots of one group are also changed together. `T` is the data, which is tried in every type.
    group: str
    default: str = "f32"
    values: tuple = (1, 2, 2, 1, 1)
    # `input`, `constant` or `state`.
    source: str = "input"
    # An index or a shape, whose scale no kernel reads.
    is_index: bool = False
    scale: float = STEP
    # The axis that gets several scales.
    axis: int = -1
    # Its positions among the operands, where they do not follow those of the slot before.
    positions: tuple = ()
    # It also stands for all further operands, or results.
    is_variadic: bool = False
    is_sparse: bool = False


@dataclass(frozen=True)
class Example:
    operands: tuple
    results: tuple
    # The name of the options table, without `Options`, and its fields.
    options: str = ""
    fields: dict = field(default_factory=dict)
    # Combinations that are meant to work, beside those with one type in all the data. Each gives types by group,
    # or for the `result`.
    seeds: tuple = ()
    # The scale and zero point that the kernel fixes for the result, by its type or by those of input and result.
    fixed: dict = field(default_factory=dict)
    # It converts between types, so that every combination is meant.
    converts: bool = False
    # Its result depends on the stored values of its data, and not on the real numbers.
    reads_storage: bool = False
    # The type of data whose result the others are held against.
    usual_type: str = "f32"
    # A convolution or a matrix product.
    is_layer: bool = False
    version: int = 1
    operand_count: int = 0
    intermediates: int = 0
    # With float input, the kernel wants a scale for each channel of the weights.
    needs_channel_scales: bool = False

    @property
    def slots(self):
        return self.operands + self.results

    def operand_positions(self):
        following = 0
        for slot in self.operands:
            positions = slot.positions or range(following, following + len(slot.shapes))
            following = positions[-1] + 1
            yield list(positions)


def data(*shape, **rest):
    return Slot((shape,), "T", **rest)


def other(group, default, *shape, **rest):
    return Slot((shape,), group, default, **rest)


def index(*values, shape=None, group="I", default="i32"):
    shapes = ((len(values),) if shape is None else shape,)
    return Slot(shapes, group, default, values, "constant", is_index=True)


def scalar(value, **rest):
    return index(value, shape=(), **rest)


def weights(*shape, axis=0, group="W", **rest):
    return Slot((shape,), group, source="constant", axis=axis, **rest)


def bias(size):
    return Slot(((size,),), "B", source="constant")


def state(*shape, group="T", **rest):
    return Slot((shape,), group, source="state", **rest)


def op(operands, results, options="", fields=None, **rest):
    results = tuple(results) if isinstance(results, list) else (results,)
    return Example(tuple(operands), results, options, fields or {}, **rest)
