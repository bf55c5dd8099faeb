// The columns of `mlir-lint op` for the devices that run a finished TFLite model.
import { builtinNameOf, dataTypesOf, kernelTable } from "./kernel-table.ts";
import { loweringOf } from "./lowerings.ts";

export const DEVICE_TARGETS = ["tflite-micro", "tflite-int8"] as const;

export type DeviceTarget = (typeof DEVICE_TARGETS)[number];

export const isOnMicro = (builtin: string): boolean => Object.hasOwn(kernelTable("micro").builtins, builtin);

/** These have a kernel for int8, but TensorFlow 2.19.1's converter leaves them in float. */
const NEVER_QUANTIZED = new Set(["ELU", "FLOOR_MOD"]);

/** Whether a builtin that computes on real or complex numbers cannot be quantized to int8. */
export function staysInFloat(builtin: string): boolean {
  const types = dataTypesOf("interpreter", builtin) ?? [];
  return NEVER_QUANTIZED.has(builtin) || (!types.includes("qi8") && (types.includes("f32") || types.includes("c64")));
}

/** The name of an MLIR element type in the kernel tables. */
const kernelTypeNamed = (type: string): string =>
  ({ "complex<f32>": "c64", "complex<f64>": "c128", "!tf_type.string": "string", "!quant.uniform": "qi8" })[type] ??
  type.replace(/^ui/, "u");

/** Whether the device takes an op with data of that type. On tflite-int8, a tf op in f32 is one that gets quantized. */
export function runsOnDevice(target: DeviceTarget, opName: string, mlirType: string | null): boolean | undefined {
  const builtins = opName.startsWith("tfl.") ? [builtinNameOf(opName)] : loweringOf(opName);
  if (!builtins) return undefined;
  if (target === "tflite-micro" && !builtins.every(isOnMicro)) return false;
  if (mlirType === null) return undefined;
  const isQuantizedLater = target === "tflite-int8" && opName.startsWith("tf.") && mlirType === "f32";
  const type = isQuantizedLater ? "qi8" : kernelTypeNamed(mlirType);
  if (target === "tflite-int8" && /^(b?f|c)\d/.test(type)) return false;
  if (isQuantizedLater && builtins.length === 1 && builtins.some(staysInFloat)) return false;
  const answers = builtins.map((each) =>
    dataTypesOf(target === "tflite-micro" ? "micro" : "interpreter", each)?.includes(type),
  );
  // Of several builtins, some may work on other tensors than the op's data.
  return answers.every(Boolean) || (answers.length === 1 ? answers[0] : undefined);
}
