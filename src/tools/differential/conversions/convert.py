"""Converts and runs each program, and writes its tf dumps beside what happened.

Usage: python convert.py FOLDER [PATTERN]
"""

import json
import os
import re
import sys
from pathlib import Path

import models  # noqa: F401
import numpy as np
import programs  # noqa: F401
import tensorflow as tf
from notation import PROGRAMS

# The size that a dynamic dimension has when a converted program is run.
ANY_SIZE = 4
# A dump is made with each: the usual one, and the graph as it was imported.
PIPELINES = ("tf-standard-pipeline", "")


def run(model):
    interpreter = tf.lite.Interpreter(model_content=model, num_threads=1)
    for each in interpreter.get_input_details():
        interpreter.resize_tensor_input(each["index"], [ANY_SIZE if n < 0 else n for n in each["shape_signature"]])
    interpreter.allocate_tensors()
    for each in interpreter.get_input_details():
        interpreter.set_tensor(each["index"], np.ones(each["shape"], each["dtype"]))
    interpreter.invoke()


def attempt(build, record):
    function, specs = build()
    traced = tf.function(lambda *arguments: function(*arguments), autograph=False).get_concrete_function(*specs)
    texts = [tf.mlir.experimental.convert_function(traced, pipeline) for pipeline in PIPELINES]
    holder = tf.Module()
    holder.state = [*traced.variables, *getattr(function, "state", [])]
    stage = "convert"
    try:
        record(texts=texts, fails=stage, error="crashed")
        model = tf.lite.TFLiteConverter.from_concrete_functions([traced], holder).convert()
        stage = "run"
        record(texts=texts, fails=stage, error="crashed")
        run(model)
        record(texts=texts)
    except Exception as error:  # Whatever the converter or the interpreter raises is its verdict.
        reasons = re.findall(r"(?:error: |TF Select ops:|Custom ops:).*", str(error)) or [str(error)]
        record(texts=texts, fails=stage, error=f"{reasons[0][:160]} {reasons[-1][:160] if reasons[1:] else ''}")


def main(folder, pattern=""):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, build in PROGRAMS.items():
        path = Path(folder, f"{name.replace('/', '--')}.json")
        if path.exists() or not re.search(pattern, name):
            continue
        # A child for each, since the converter and the interpreter abort on some programs.
        if os.fork() == 0:
            try:
                attempt(build, lambda **result: path.write_text(json.dumps({"name": name, **result})))
            except Exception as error:
                print(f"{name} cannot be built: {error}"[:400], file=sys.stderr, flush=True)
            os._exit(0)
        os.wait()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
