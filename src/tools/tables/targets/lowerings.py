"""Measures which TFLite builtins the converter makes of each tf op, and writes that table.

Usage: python lowerings.py

Run it with a Python that has TensorFlow, after the table of the target tflite has been written.
"""

import gc
import json
from pathlib import Path

import tensorflow as tf
from cases import cases_of
from examples import EXAMPLES
from tensorflow.lite.python import schema_py_generated as schema
from trials import convert_to_tflite

TABLES = Path(__file__).parents[3] / "tables/generated/targets"
NAMES = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
USUAL_TYPES = {"float32", "int32", "int64", "complex64", "bool", "string"}


def builtins_in(content):
    model = schema.Model.GetRootAs(content)
    codes = map(model.OperatorCodes, range(model.OperatorCodesLength()))
    return {NAMES[max(code.BuiltinCode(), code.DeprecatedBuiltinCode())] for code in codes}


def lowering_of(example):
    """The builtins of the first case that converts. None where the graph has other ops too."""
    for case in sorted(cases_of(example), key=lambda case: case.rank):
        if set(case.types.values()) <= USUAL_TYPES and not case.needs_other_ops:
            for constant_weights in (False, True):
                try:
                    return builtins_in(convert_to_tflite(case, constant_weights))
                except Exception:  # Whatever the converter raises, another case may still convert.
                    continue
    return None


def main():
    verdicts = json.loads((TABLES / "tflite.json").read_text())["ops"]
    lowerings = {}
    # The converter collects garbage on every call, and would walk all of TensorFlow's objects each time.
    gc.freeze()
    for example in EXAMPLES:
        if {"works", "constant-weights"} & set(verdicts.get(example.op, ())) and (found := lowering_of(example)):
            # Of an op with several examples, only what all of them need is certain.
            lowerings[example.op] = lowerings.get(example.op, found) & found
    rows = ",\n".join(f'"{op}":{json.dumps(sorted(found))}' for op, found in sorted(lowerings.items()))
    head = f'"upstream":"TensorFlow {tf.__version__}"'
    (TABLES / "tflite-lowerings.json").write_text(f'{{\n{head},\n"ops":{{\n{rows}\n}}\n}}\n')


if __name__ == "__main__":
    main()
