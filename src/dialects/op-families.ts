const COLLECTIVE =
  /Collective|Nccl|CrossReplica|AllReduce|AllGather|AllScatter|AllToAll|ReduceScatter|\.(?:collective_|allreduce|all_(?:reduce|gather|to_all|slice)|reduce_scatter|ragged_all_to_all|cross-replica)/;
const QUANTIZATION = /quant/i;

/** Whether an op exchanges values between replicas. Its findings are reported under `all-reduce/`. */
export const isCollective = (opName: string): boolean => COLLECTIVE.test(opName);

/** Whether an op quantizes, dequantizes or computes on TensorFlow's quantized types. Its findings go under `quant/`. */
export const isQuantizationOp = (opName: string): boolean =>
  (QUANTIZATION.test(opName) && !opName.includes("Quantile")) || opName.endsWith("qconst");
