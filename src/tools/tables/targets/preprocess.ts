// Expands TensorFlow's registration macros with the C preprocessor, without the headers that a real build needs.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { outputOf } from "../../script.ts";

const CUDA_BUILD = [
  "GOOGLE_CUDA=1",
  "CUDA_VERSION=12050",
  "CUDNN_VERSION=9300",
  "MLIR_GENERATED_GPU_KERNELS_ENABLED=1",
  "TF_OPTION_REGISTRATION_V2()=0",
];
const INCLUDE = /^[ \t]*#[ \t]*include\s*["<](.*)[">].*$/gm;
/** The calls that we look for must stay as they are. */
const UNWANTED = /^[ \t]*#[ \t]*(?:error|define\s+REGISTER_(?:KERNEL_BUILDER|SYSTEM_KERNEL_BUILDER|XLA_OP)\b).*$/gm;

/** The text of each file as a CUDA build sees it. Paths are relative to the root of the source tree. */
export function preprocess(tree: string, paths: readonly string[]): string[] {
  const headers = mkdtempSync(join(tmpdir(), "mlir-lint-headers-"));
  const copied = new Set<string>();

  function prepare(path: string): string {
    const text = readFileSync(join(tree, path), "utf8").replace(/\r/g, "").replace(/\\\n/g, " ");
    return text.replace(UNWANTED, "").replace(INCLUDE, (line, header: string) => {
      if (!header.startsWith("tensorflow/") || !existsSync(join(tree, header))) return "";
      if (!copied.has(header)) {
        copied.add(header);
        mkdirSync(dirname(join(headers, header)), { recursive: true });
        writeFileSync(join(headers, header), prepare(header));
      }
      return line;
    });
  }

  const flags = ["-P", "-w", "-nostdinc", "-x", "c++", "-I", headers, ...CUDA_BUILD.map((macro) => `-D${macro}`)];
  try {
    return paths.map((path) => outputOf("cpp", flags, { input: prepare(path) }));
  } finally {
    rmSync(headers, { recursive: true });
  }
}
