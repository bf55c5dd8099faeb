// What cannot be run is read from TensorFlow's source: the kernels of a CUDA build, and the ops and types of a TPU.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { forwardSlashes } from "../../../report/paths.ts";
import { type Kernel, mlirName, mlirNames } from "./kernels.ts";
import { preprocess } from "./preprocess.ts";

/** The builder expression of each call of a registration macro: its first argument, without white space. */
function builderExpressions(text: string, macro: RegExp): string[] {
  return [...text.matchAll(macro)].map(({ index, 0: opening }) => {
    const start = index + opening.length;
    let end = start;
    for (let depth = 0; end < text.length && (depth > 0 || text[end] !== ","); end++) {
      if ("({".includes(text[end] ?? "")) depth++;
      else if (")}".includes(text[end] ?? "")) depth--;
    }
    return text.slice(start, end).replace(/\s/g, "");
  });
}

/** Undefined where a variable holds the name. */
const opNameOf = (builder: string): string | undefined =>
  /Name\(\(?((?:"\w*")+)\)/.exec(builder)?.[1]?.replaceAll('"', "");

function typeOfCpp(spelling: string): string | undefined {
  const name = /DT_\w+/.exec(spelling)?.[0] ?? spelling.replace(/\w*::/g, "").replace(/_t$/, "");
  const aliases: Record<string, string> = {
    tstring: "string",
    ResourceHandle: "resource",
    "complex<float>": "complex64",
    "complex<double>": "complex128",
  };
  return mlirName(aliases[name] ?? name);
}

const CONSTRAINT = /TypeConstraint(?:<(.+?)>)?\("(\w+)"(?:,([^)]+))?\)/g;

/** A labelled kernel runs only where a node asks for it, except that TensorFlow strips the JIT label when it starts. */
const OPT_IN_LABEL = /\.Label\((?!(?:\w*::)*kJitKernelLabel\))/;

/** A constraint that cannot be read is left out, so that the kernel errs on the side of taking too much. */
function kernelOf(builder: string): Kernel[] {
  const op = opNameOf(builder);
  const device = /Device\((?:\w*::)*(?:DEVICE_|")(\w+)/.exec(builder)?.[1];
  if (!op || !device || OPT_IN_LABEL.test(builder)) return [];
  const types: Record<string, string[]> = {};
  for (const [, templated, attribute = "", listed] of builder.matchAll(CONSTRAINT)) {
    const names = templated ? [typeOfCpp(templated)] : (listed?.match(/DT_\w+/g) ?? []).map(mlirName);
    if (names.length > 0 && names.every((name) => name !== undefined)) types[attribute] = names;
  }
  return [{ op, device, types }];
}

/** The files under a folder of the tree that match, as paths from its root. */
function sourceFiles(tree: string, folder: string, glob: string | string[], ignore: string[] = []): string[] {
  const matches = picomatch(glob, { ignore: ["**/*_test.cc", ...ignore] });
  return readdirSync(join(tree, "tensorflow", folder), { recursive: true, encoding: "utf8" })
    .map((path) => forwardSlashes(path))
    .filter((path) => matches(path))
    .map((path) => `tensorflow/${folder}/${path}`);
}

function registrations(tree: string, folders: readonly string[], macro: RegExp): string[] {
  const paths = folders
    .flatMap((folder) => sourceFiles(tree, folder, "**/*.cc", ["**/mkl/**", "**/cpu_op_*"]))
    .filter((path) => /REGISTER/.test(readFileSync(join(tree, path), "utf8")))
    .sort();
  return preprocess(tree, paths).flatMap((text) => builderExpressions(text, macro));
}

const readKernels = (tree: string): Kernel[] =>
  registrations(tree, ["core/kernels", "compiler/jit"], /REGISTER_(?:SYSTEM_)?KERNEL_BUILDER\s*\(/g).flatMap(kernelOf);

interface XlaRegistration {
  readonly op: string;
  /** Empty where it holds for every device. */
  readonly devices: readonly string[];
}

function readXlaRegistrations(tree: string): XlaRegistration[] {
  return registrations(tree, ["compiler/tf2xla/kernels", "core/tpu/kernels"], /REGISTER_XLA_OP\s*\(/g).flatMap(
    (builder) => {
      const op = opNameOf(builder);
      return op ? [{ op, devices: builder.match(/(?<=DEVICE_)\w+(?=_XLA_JIT)/g) ?? [] }] : [];
    },
  );
}

function typeList(tree: string, header: string, name: string): string[] {
  const list = new RegExp(`${name}\\s*=([^;]*);`).exec(readFileSync(join(tree, "tensorflow", header), "utf8"))?.[1];
  if (!list) throw new Error(`${header} no longer defines ${name}`);
  return mlirNames(list.match(/DT_\w+/g) ?? []);
}

/** The ops that the MLIR bridge can lower or rewrite by itself, whether or not XLA has a kernel for them. */
function readBridgeOps(tree: string): Set<string> {
  const paths = sourceFiles(tree, "compiler/mlir", [
    "tf2xla/transforms/legaliz*.{cc,td}",
    "tensorflow/transforms/{lower_tf,decompose_resource_ops}.{cc,td}",
  ]);
  return new Set(
    paths.flatMap((path) => readFileSync(join(tree, path), "utf8").match(/(?<=\bTF(?:_|::))\w+(?=Op\b)/g) ?? []),
  );
}

export interface Registrations {
  readonly version: string;
  readonly kernels: readonly Kernel[];
  readonly xlaOps: readonly XlaRegistration[];
  readonly bridgeOps: readonly string[];
  readonly xlaTypes: readonly string[];
  readonly tpuTypes: readonly string[];
}

export const readRegistrations = (tree: string, version: string): Registrations => ({
  version,
  kernels: readKernels(tree),
  xlaOps: readXlaRegistrations(tree),
  bridgeOps: [...readBridgeOps(tree)],
  xlaTypes: typeList(tree, "compiler/tf2xla/xla_op_registry.h", "kCpuAllTypes"),
  tpuTypes: typeList(tree, "core/tpu/tpu_defs.h", "kTpuAllTypes"),
});
