import { basename, dirname } from "node:path";
import { pythonCommand as python } from "./shell.ts";

// Each command here has been run with TensorFlow 2.19 or JAX 0.10.

const tensorflow = (code: string, path: string): string => python(`import tensorflow as tf; ${code}`, path);
// A command that fails prints nothing, and a shell keeps only the last exit code of a pipe.
const convert = (what: string, command: string): string =>
  `${what}, not text MLIR; lint it with: ${command} | mlir-lint - --rule input/empty=error`;

// The first converter reads the signatures of any SavedModel. The second serves one that has none, but it refuses
// a function with two traces, and leaves lookup tables undefined.
const READ_SAVED_MODEL =
  "m = tf.mlir.experimental; text = m.convert_saved_model_v1(sys.argv[1], '', 'serve', False, False, True, True); " +
  "print(text if 'index_path' in text else m.convert_saved_model(sys.argv[1], '', True))";

export const savedModelRefusal = (folder: string): string =>
  convert("it is a SavedModel", tensorflow(READ_SAVED_MODEL, folder));

const graphDefRefusal = (what: string, graphDef: string, path: string): string =>
  convert(what, tensorflow(`print(tf.mlir.experimental.convert_graph_def(${graphDef}, '', True))`, path));

const READ_HLO =
  "from jaxlib import _hlo, _jax; hlo = _hlo.hlo_module_from_text(open(sys.argv[1]).read()); " +
  "print(_jax.mlir.xla_computation_to_mlir_module(_hlo.XlaComputation(hlo.as_serialized_hlo_module_proto())))";

const HEAD_BYTES = 2048;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these tell a binary file from text
const CONTROL_BYTES = /[\x00-\x08\x0E-\x1A\x1C-\x1F]/g;
/** A first node, which starts with its name and its op. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a protocol buffer's field tags
const GRAPH_DEF = /^\n[\s\S]{1,5}\n[\s\S]{1,2}[\w./>-]+\x12[\s\S][A-Z_]/;

const headOf = (chunk: Buffer): string => chunk.toString("latin1", 0, HEAD_BYTES);

export function isBinary(chunk: Buffer): boolean {
  const head = headOf(chunk);
  const controls = head.match(CONTROL_BYTES)?.length ?? 0;
  return controls > Math.max(1, head.length / 50);
}

/** Says what a file is and how to get text MLIR from it, going by its first chunk; undefined where it may be MLIR. */
export function refusalOf(chunk: Buffer, path: string): string | undefined {
  const head = headOf(chunk);
  if (head.startsWith("\x89HDF") || (head.startsWith("PK") && path.endsWith(".keras"))) {
    return "it is a Keras model, not text MLIR; docs/getting-mlir.md shows how to dump one";
  }
  if (/^saved_model\.pb(txt)?$/.test(basename(path))) return savedModelRefusal(dirname(path));
  if (/^\s*HloModule\s/.test(head)) return convert("it is HLO text", python(READ_HLO, path));
  if (/^(#.*\n|\s)*node:? \{\s+name: "/.test(head)) {
    return graphDefRefusal("it is a GraphDef in text form", "open(sys.argv[1]).read()", path);
  }
  if (GRAPH_DEF.test(head)) {
    return graphDefRefusal(
      "it is a GraphDef",
      "tf.compat.v1.GraphDef.FromString(open(sys.argv[1], 'rb').read())",
      path,
    );
  }
  return isBinary(chunk) ? "it is a binary file, not text MLIR" : undefined;
}
