"""Asks a real verifier about MLIR programs.

Usage: judge.py tensorflow|jaxlib|xla PROGRAMS VERDICTS

PROGRAMS holds one JSON string a line. VERDICTS gets a line for each: null where the verifier accepts, its message
where it rejects, and false where it crashes or hangs. The judge `xla` also compiles each program and runs it.
"""

import json
import os
import signal
import sys

SECONDS_PER_PROGRAM = 30


def tensorflow_verifier():
    os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"
    import tensorflow as tf

    return lambda text: tf.mlir.experimental.run_pass_pipeline(text, "")


def jaxlib_verifier():
    from jax._src.interpreters.mlir import make_ir_context
    from jaxlib.mlir import ir
    from jaxlib.mlir.dialects import stablehlo

    context = make_ir_context()
    # A forked process has none of the pool's threads.
    context.enable_multithreading(False)
    # jaxlib does not register the quant dialect, but reading a portable artifact loads it.
    artifact = stablehlo.serialize_portable_artifact_str("module {}", stablehlo.get_current_version())
    stablehlo.deserialize_portable_artifact(context, artifact)
    return lambda text: ir.Module.parse(text, context)


def xla_runner():
    """Runs a program on zeros, as two replicas on the CPU."""
    os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=2"
    import jax
    import numpy as np
    from jax._src import compiler, dtypes
    from jax._src.interpreters import mlir
    from jax._src.lib import lapack, xla_client
    from jax.sharding import Mesh, NamedSharding, PartitionSpec
    from jaxlib.mlir import ir

    jax.config.update("jax_enable_x64", True)
    lapack.prepare_lapack_call("potrf_ffi", np.float32)

    def run(text):
        # The backend starts threads, so it is first touched here, after the fork.
        devices = jax.devices()
        everywhere = NamedSharding(Mesh(np.array(devices), ("replicas",)), PartitionSpec())
        with mlir.make_ir_context(), ir.Location.unknown():
            module = ir.Module.parse(text)
            dtype_of = {str(mlir.dtype_to_ir_type(np.dtype(each))): each for each in dtypes._jax_types}
            inputs = list(module.body.operations)[-1].type.inputs
            zeros = [jax.device_put(np.zeros(each.shape, dtype_of[str(each.element_type)]), everywhere) for each in inputs]
            options = compiler.get_compile_options(num_replicas=2, num_partitions=1)
            program = devices[0].client.compile_and_load(module, xla_client.DeviceList(tuple(devices)), options)
        jax.block_until_ready(program.execute_sharded(zeros).disassemble_into_single_device_arrays())

    return run


def judge_all(verify, programs, verdicts):
    for text in programs:
        signal.alarm(SECONDS_PER_PROGRAM)
        try:
            verify(text)
            verdict = None
        except Exception as error:
            verdict = str(error)[:600]
        verdicts.write(json.dumps(verdict) + "\n")
        verdicts.flush()


def main(name, programs_path, verdicts_path):
    verify = {"tensorflow": tensorflow_verifier, "jaxlib": jaxlib_verifier, "xla": xla_runner}[name]()
    with open(programs_path) as lines:
        programs = [json.loads(line) for line in lines]
    done = 0
    with open(verdicts_path, "a") as verdicts, open(verdicts_path) as written:
        # The verifier runs in a child, so that a crash costs one program and no second import.
        while done < len(programs):
            if os.fork() == 0:
                judge_all(verify, programs[done:], verdicts)
                os._exit(0)
            os.wait()
            done += len(written.readlines())
            if done < len(programs):
                verdicts.write("false\n")
                verdicts.flush()
                done += len(written.readlines())


if __name__ == "__main__":
    main(*sys.argv[1:])
