"""Measures which types and quantization parameters the kernels of a TFLite runtime take, and writes its table.

Usage: python probe.py interpreter LITERT_TREE
       python probe.py xnnpack
       python probe.py micro MICRO_TREE RUNNER.so

Run it with a Python that has TensorFlow. The trees must be at the commits in src/tables/curated/upstreams.json.
"""

import json
import re
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import runtimes
from examples import EXAMPLES
from rows import row_of
from slots import PLAIN, QUANTIZED
from template import model_of, table
from trials import Trials

TABLES = Path(__file__).parents[3] / "tables"
TYPES = PLAIN + QUANTIZED
DELEGATED_TYPES = "f32 f16 i8 i16 i32 i64 u8 i1 qi4 qi8 qu8 qi32".split()
HIGHEST_VERSION = 20


def commit_of(project):
    return json.loads((TABLES / "curated/upstreams.json").read_text())[project]["source"].split("/")[-1][:12]


def measure(runtime, names, types, exhaustive_slots=3):
    rows, tried = {}, 0
    for name in names:
        trials = Trials(name, EXAMPLES[name], runtime)
        rows[name] = row_of(trials, types, exhaustive_slots)
        trials.isolated.stop()
        tried += len(trials.results)
        print(name, len(trials.results), file=sys.stderr)
    return {"types": types, "tried": tried, "ops": rows}


def registered_versions(runtime):
    """The highest version of each builtin. The loader looks up every op code of a model, even an unused one."""

    def loads(name, number):
        graph = table("SubGraph", tensors=[], inputs=[], outputs=[], operators=[])
        try:
            runtime(bytes(model_of(name, number, graph, [table("Buffer")])), {}, 0, None)
        except runtimes.Refused:
            return False
        return True

    names = sorted(name for name in vars(runtimes.schema.BuiltinOperator) if name.isupper() and name != "CUSTOM")
    versions = {name: [number for number in range(1, HIGHEST_VERSION) if loads(name, number)] for name in names}
    return {name: numbers[-1] for name, numbers in versions.items() if numbers}


def custom_ops(source):
    return sorted(re.findall(r'AddCustom\(\s*"([^"]+)"', source))


def interpreter_table(tree):
    runtime = runtimes.interpreter(runtimes.WITHOUT_DELEGATES)
    source = (Path(tree) / "tflite/core/kernels/register.cc").read_text()
    calls = re.findall(r"AddBuiltin\(\s*BuiltinOperator_(\w+),([^;]*);", source)
    newer = {name: int((re.findall(r"(\d+)\)$", rest) or [1])[0]) for name, rest in sorted(calls)}
    return {
        "upstream": f"TensorFlow {version('tensorflow')}",
        "builtins": registered_versions(runtime),
        "newer": {"upstream": f"LiteRT {commit_of('litert')}", "builtins": newer},
        "customOps": custom_ops(source),
        **measure(runtime, EXAMPLES, TYPES),
    }


def xnnpack_table():
    measured = measure(runtimes.interpreter(runtimes.WITH_XNNPACK), EXAMPLES, DELEGATED_TYPES)
    return {"upstream": f"TensorFlow {version('tensorflow')} with XNNPACK", **measured}


def micro_table(tree, library):
    source = (Path(tree) / "tensorflow/lite/micro/micro_mutable_op_resolver.h").read_text()
    builtins = sorted(re.findall(r"AddBuiltin\(\s*BuiltinOperator_(\w+)", source))
    names = [name for name in EXAMPLES if name in builtins]
    return {
        "upstream": f"tflite-micro {commit_of('tflite-micro')}",
        # Micro does not look at versions.
        "builtins": dict.fromkeys(builtins, 1),
        "customOps": custom_ops(source),
        # Its kernels check little, so that most odd combinations end in a slow crash.
        **measure(runtimes.micro(library), names, [*TYPES, "qi2"], exhaustive_slots=2),
    }


def write(name, made):
    rows = [f'  "{op}": {json.dumps(row, separators=(",", ":"))}' for op, row in made.pop("ops").items()]
    head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in made.items())
    path = TABLES / "generated/kernels" / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text("{\n" + head + ' "ops": {\n' + ",\n".join(rows) + "\n }\n}\n")


if __name__ == "__main__":
    runtime_name, *paths = sys.argv[1:] or [""]
    makers = {("interpreter", 1): interpreter_table, ("xnnpack", 0): xnnpack_table, ("micro", 2): micro_table}
    if (runtime_name, len(paths)) not in makers:
        sys.exit(__doc__)
    np.seterr(all="ignore")
    write(runtime_name, makers[runtime_name, len(paths)](*paths))
