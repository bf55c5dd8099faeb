// The upstream trees that tables are made from with TableGen.
import type { Command } from "commander";

export const UPSTREAMS = {
  tensorflow: "TensorFlow 2.21 (theIArchitecture/tensorflow 802a41cfb1e7)",
  litert: "LiteRT 2026-08-21 (google-ai-edge/LiteRT f67457790c9c)",
  stablehlo: "StableHLO 2026-08-13 (openxla/stablehlo 3c9301c116f9)",
  shardy: "Shardy 2026-08-22 (openxla/shardy a0277a83e7f8)",
  llvm: "LLVM 22",
};
export type Tree = keyof typeof UPSTREAMS;

export const MHLO = "third_party/xla/xla/mlir_hlo";

export function withTreeOptions(command: Command, trees: readonly string[] = Object.keys(UPSTREAMS)): Command {
  for (const tree of trees) {
    const description = tree === "llvm" ? "LLVM's include folder" : "the root of that source tree";
    command.requiredOption(`--${tree} <folder>`, description);
  }
  return command.option("--tblgen <program>", "LLVM's TableGen", "llvm-tblgen-22");
}
