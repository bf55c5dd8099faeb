/** How an op holds a whole module in a string. */
export interface Embedding {
  readonly attribute: string;
  /** The function of that module which the op calls. */
  readonly entry: string;
  /** Whether upstream's verifier reads the module. */
  readonly isVerified: boolean;
  /** Whether the module runs on the host, whatever device the op is on. */
  readonly runsOnHost: boolean;
}

export const XLA_CALL_MODULE = "tf.XlaCallModule";
export const HOST_COMPUTE = "tf._XlaHostComputeMlir";

export const EMBEDDINGS: ReadonlyMap<string, Embedding> = new Map([
  [XLA_CALL_MODULE, { attribute: "module", entry: "main", isVerified: false, runsOnHost: false }],
  [HOST_COMPUTE, { attribute: "host_mlir_module", entry: "host_func", isVerified: true, runsOnHost: true }],
]);
