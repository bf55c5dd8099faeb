"""Runs the trials that the journal lacks. probe.py starts it again whenever TensorFlow takes it down."""

import gc
import json
import re
import signal
import sys
from pathlib import Path

import tensorflow as tf
from cases import cases_of
from examples import EXAMPLES
from journal import Journal
from probe import FINISHED
from tensorflow.python.framework import kernels, op_def_registry
from trials import TRIALS, Unbuildable

CPU_SECONDS_PER_TRIAL = 60
# TensorFlow keeps every compiled function, so a fresh process is faster.
TRIALS_PER_PROCESS = 4000
# Of a long error both ends are kept: the converter names the way out last.
KEPT_OF_EACH_END = 500


def write_registry(path):
    # XLA registers its kernels on the first compilation.
    tf.function(tf.negative, jit_compile=True)(tf.ones(1))
    registered = [
        {
            "op": kernel.op,
            "device": kernel.device_type,
            "label": kernel.label,
            "types": {
                each.name: [tf.as_dtype(number).name for number in each.allowed_values.list.type]
                for each in kernel.constraint
                if each.allowed_values.list.type
            },
        }
        for kernel in kernels.get_all_registered_kernels().kernel
    ]
    public = [name for name in dir(tf.raw_ops) if op_def_registry.get(name)]
    path.write_text(json.dumps({"version": tf.__version__, "ops": public, "kernels": registered}))


def entry_for(trial, case):
    attributes = {name: case.example.attributes[name] for name in case.example.keyed_by}
    return {"trial": trial, "op": case.example.op, "types": case.types, "attributes": attributes}


def has_weights(case):
    return sum(not operand.constant for operand in tf.nest.flatten(list(case.operands))) > 1


def pending(journal):
    for case in sorted((case for example in EXAMPLES for case in cases_of(example)), key=lambda case: case.rank):
        for trial in TRIALS:
            if trial == "tflite-constant-weights":
                if not has_weights(case) or journal.outcome(entry_for("tflite", case)) != "failed":
                    continue
            if journal.outcome(entry_for(trial, case)) is None:
                yield trial, case


def summarize(error):
    text = " ".join(str(error).split())
    if len(text) > 2 * KEPT_OF_EACH_END:
        text = f"{text[:KEPT_OF_EACH_END]} ... {text[-KEPT_OF_EACH_END:]}"
    return f"{type(error).__name__}: {text}"


def attempt(journal, trial, case):
    entry = entry_for(trial, case)
    journal.record(entry, "crashed")
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_TRIAL)
    try:
        TRIALS[trial](case)
        journal.record(entry, "passed")
    except Unbuildable as error:
        journal.record(entry, "unbuildable", error=summarize(error))
    except Exception as error:  # Whatever the target raises is its verdict.
        offers = dict(re.findall(r"(TF Select ops:|Custom ops:)(.*)", str(error)))
        blamed = [offer for offer, ops in offers.items() if case.example.op in re.findall(r"\w+", ops)]
        if case.needs_other_ops and not blamed:
            journal.record(entry, "inconclusive", error=summarize(error))
        else:
            journal.record(entry, "failed", error=summarize(error), offers=list(offers))


def main(folder):
    if not (folder / "registry.json").exists():
        write_registry(folder / "registry.json")
    journal = Journal(folder / "journal.jsonl")
    # The converter collects garbage on every call, and would walk all of TensorFlow's objects each time.
    gc.freeze()
    for count, (trial, case) in enumerate(pending(journal)):
        if count == TRIALS_PER_PROCESS:
            return 0
        attempt(journal, trial, case)
    return FINISHED


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
