"""Measures which ops and element types the CPU runtime, XLA and the TFLite converter take.

Usage: python probe.py FOLDER

Run it with a Python that has TensorFlow. It may be stopped at any time, and goes on where the folder's journal ends.
"""

import os
import subprocess
import sys
from pathlib import Path

FINISHED = 3
ENVIRONMENT = {"TF_ENABLE_ONEDNN_OPTS": "0", "CUDA_VISIBLE_DEVICES": "", "PYTHONDONTWRITEBYTECODE": "1"}


def size_of(path):
    return path.stat().st_size if path.exists() else 0


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    journal, log = folder / "journal.jsonl", folder / "worker.log"
    worker = [sys.executable, Path(__file__).with_name("worker.py"), folder]
    while True:
        before = size_of(journal)
        with log.open("w") as output:
            status = subprocess.call(worker, stdout=output, stderr=output, env={**os.environ, **ENVIRONMENT})
        if status == FINISHED:
            return
        if size_of(journal) == before:
            sys.exit(f"the worker stopped before its first trial; see {log}")
        print(f"restarting after status {status}", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
