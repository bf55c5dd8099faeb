"""The runtimes that a model is tried on. Each gives its first result, if a `dtype` is asked for, or raises `Refused`."""

import ctypes
import importlib
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np

# Importing all of TensorFlow would make each fork several times slower.
LITE = Path(find_spec("tensorflow").origin).parent / "lite" / "python"
sys.path += [str(LITE), str(LITE / "interpreter_wrapper")]
schema = importlib.import_module("schema_py_generated")

# The numbers of tf.lite.experimental.OpResolverType.
WITH_XNNPACK, WITHOUT_DELEGATES = 1, 3


class Refused(Exception):
    pass


def interpreter(resolver):
    wrapper = importlib.import_module("_pywrap_tensorflow_interpreter_wrapper")

    def run(model, inputs, result_at, dtype):
        try:
            running = wrapper.CreateWrapperFromBuffer(model, resolver, [], [], False, False, 1, False)
            running.AllocateTensors(0)
            for at, array in inputs.items():
                running.SetTensor(at, array, 0)
            running.Invoke(0)
        except (RuntimeError, ValueError) as error:
            raise Refused(str(error)) from error
        try:
            return dtype and running.GetTensor(result_at, 0)
        except (RuntimeError, ValueError):
            return None

    return run


def micro(library):
    runner = ctypes.CDLL(library)

    def run(model, inputs, _, dtype):
        result = ctypes.create_string_buffer(1024)
        data = (ctypes.c_char_p * len(inputs))(*(array.tobytes() for array in inputs.values()))
        size = runner.run(model, data, result, ctypes.c_size_t(len(result)))
        if size < 0:
            raise Refused()
        return dtype and np.frombuffer(result.raw[:size], dtype)

    return run
