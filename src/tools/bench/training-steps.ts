/** The most CPU time that a lint with the precision rules may take, as a multiple of one without them. */
export const MOST_FOR_NUMBERS = 1.333;

/** Traced 16-bit training steps, and how many copies of each make more than 100,000 ops. */
export const HALF_STEPS = [
  { name: "JAX, bf16", path: "conformance/training-steps/jax-bf16-sharded.mlir.gz", copies: 72 },
  { name: "Keras, f16", path: "conformance/training-steps/tf-f16-mirrored-loss-scale.mlir.gz", copies: 80 },
];

/** The dump with its module repeated. The copies share the location aliases, and are analysed as one program. */
export function repeatedModule(dump: string, copies: number): string {
  const [start, end] = [dump.search(/^module /m), dump.indexOf("\n", dump.search(/^\}/m)) + 1];
  const module = dump.slice(start, end).replace(/^module @\S+/, "module");
  return dump.slice(0, start) + module.repeat(copies) + dump.slice(end);
}
