"""Prints jaxlib's version, and then each custom call that JAX's linear algebra makes on a CPU, one to a line."""

import re

import jax
import jax.numpy as jnp
import jaxlib
from jax.lax import linalg

jax.config.update("jax_enable_x64", True)

FUNCTIONS = [
    linalg.cholesky,
    linalg.eig,
    linalg.eigh,
    linalg.hessenberg,
    linalg.lu,
    linalg.qr,
    linalg.schur,
    linalg.svd,
    linalg.tridiagonal,
    lambda a: linalg.qr(a, pivoting=True),
    lambda a: linalg.svd(a, algorithm=linalg.SvdAlgorithm.QR),
    lambda a: linalg.ormqr(a, a[0], a),
    lambda a: linalg.triangular_solve(a, a),
    lambda a: linalg.tridiagonal_solve(a[0], a[1], a[2], a),
]

print(jaxlib.__version__)
for function in FUNCTIONS:
    for dtype in (jnp.float32, jnp.float64, jnp.complex64, jnp.complex128):
        text = jax.jit(function).lower(jax.ShapeDtypeStruct((4, 4), dtype)).as_text()
        for call in re.findall(r"stablehlo\.custom_call @lapack.*", text):
            print(call)
