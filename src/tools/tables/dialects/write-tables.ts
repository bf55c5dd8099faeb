// Makes src/tables/generated/dialects from upstream's ODS files. See docs/dialects.md.
import { mkdirSync, writeFileSync } from "node:fs";
import { UNSTABLE_DIALECTS } from "../../../dialects/dialects.ts";
import { type ImportedOps, importOps } from "../../../dialects/import/import-ops.ts";
import { writeTable } from "../../../dialects/import/write-table.ts";
import { outputOf, scriptCommand } from "../../script.ts";
import { MHLO, type Tree, UPSTREAMS, withTreeOptions } from "../source-trees.ts";
import { applyCorrections } from "./corrections.ts";

interface Source {
  readonly tree: Tree;
  readonly files: readonly string[];
  /** Ops that the dialect's usual verifier does not know. */
  readonly extensions?: string;
}

const TF = "tensorflow/compiler/mlir/tensorflow/ir";

/** One of MLIR's own dialects, by its folder and the names of its files. */
const ofMlir = (folder: string, ...names: string[]): Source => ({
  tree: "llvm",
  files: names.map((name) => `mlir/Dialect/${folder}/IR/${name}.td`),
});

const SOURCES: Readonly<Record<string, Source>> = {
  affine: ofMlir("Affine", "AffineOps"),
  arith: ofMlir("Arith", "ArithOps"),
  bufferization: ofMlir("Bufferization", "BufferizationOps"),
  builtin: { tree: "llvm", files: ["mlir/IR/BuiltinOps.td"] },
  cf: ofMlir("ControlFlow", "ControlFlowOps"),
  chlo: { tree: "stablehlo", files: ["stablehlo/dialect/ChloOps.td"] },
  complex: ofMlir("Complex", "ComplexOps"),
  func: ofMlir("Func", "FuncOps"),
  index: ofMlir("Index", "IndexOps"),
  linalg: ofMlir("Linalg", "LinalgOps", "LinalgRelayoutOps", "LinalgStructuredOps"),
  math: ofMlir("Math", "MathOps"),
  memref: ofMlir("MemRef", "MemRefOps"),
  mhlo: { tree: "tensorflow", files: [`${MHLO}/mhlo/IR/hlo_ops.td`] },
  ml_program: ofMlir("MLProgram", "MLProgramOps"),
  mpi: ofMlir("MPI", "MPIOps"),
  quant: ofMlir("Quant", "QuantOps"),
  quantfork: { tree: "litert", files: ["tflite/converter/quantization/ir/QuantOps.td"] },
  quantization: { tree: "tensorflow", files: ["tensorflow/compiler/mlir/quantization/common/ir/QuantOps.td"] },
  scf: ofMlir("SCF", "SCFOps"),
  sdy: { tree: "shardy", files: ["shardy/dialect/sdy/ir/ops.td"] },
  shape: ofMlir("Shape", "ShapeOps"),
  shard: ofMlir("Shard", "ShardOps"),
  stablehlo: { tree: "stablehlo", files: ["stablehlo/dialect/StablehloOps.td"] },
  tensor: ofMlir("Tensor", "TensorOps"),
  tf: {
    tree: "tensorflow",
    files: [
      `${TF}/tf_ops.td`,
      `${TF}/host_runtime/tfrt_ops.td`,
      "tensorflow/compiler/mlir/quantization/tensorflow/passes/tf_quant_ops.td",
    ],
    extensions: "tensorflow/dtensor/mlir/ir/tf_dtensor.td",
  },
  tf_device: { tree: "tensorflow", files: [`${TF}/tf_device_ops.td`] },
  tf_executor: { tree: "tensorflow", files: [`${TF}/tf_executor_ops.td`] },
  tf_saved_model: { tree: "tensorflow", files: [`${TF}/tf_saved_model_ops.td`] },
  tfl: { tree: "litert", files: ["tflite/converter/ir/tfl_ops.td"] },
  tosa: ofMlir("Tosa", "TosaOps"),
  ub: ofMlir("UB", "UBOps"),
  vector: ofMlir("Vector", "VectorOps"),
};

const command = scriptCommand("tables:dialects").argument("[dialect...]", "all of them by default");
withTreeOptions(command).parse();
const options = command.opts<Record<Tree | "tblgen", string>>();

function importFile(tree: Tree, file: string): ImportedOps {
  const folders = [tree, "llvm", "stablehlo", "tensorflow"] as const;
  const includes = [...folders.map((each) => options[each]), `${options.tensorflow}/${MHLO}`].map(
    (path) => `-I${path}`,
  );
  const dump = outputOf(options.tblgen, ["--dump-json", ...includes, `${options[tree]}/${file}`]);
  return importOps(JSON.parse(dump));
}

const folder = new URL("../../../tables/generated/dialects/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const dialect of command.args.length > 0 ? command.args : Object.keys(SOURCES)) {
  const { tree, files, extensions } =
    SOURCES[dialect] ?? command.error(`no table is made for the dialect "${dialect}"`);
  const imports = files.map((file) => importFile(tree, file));
  const ops = new Map(imports.flatMap((each) => [...each.ops]));
  const untranslated = imports.flatMap((each) => each.untranslated);
  for (const [name, facts] of extensions ? importFile(tree, extensions).ops : []) {
    if (!ops.has(name)) ops.set(name, { ...facts, extension: true });
  }
  if (UNSTABLE_DIALECTS.includes(dialect)) for (const [name, facts] of ops) ops.set(name, { ...facts, unstable: true });
  applyCorrections(dialect, ops);
  writeFileSync(new URL(`${dialect}.json`, folder), writeTable(ops, UPSTREAMS[tree]));
  console.log(
    [`${dialect}: ${ops.size} ops, ${untranslated.length} parts not translated`, ...untranslated].join("\n  "),
  );
}
