// Writes src/tables/generated/targets/tflite-converter.json from the converter's source in a TensorFlow tree.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { scriptCommand } from "../../script.ts";

const OUTPUT = new URL("../../../tables/generated/targets/tflite-converter.json", import.meta.url);

const [tree = "", version = ""] = scriptCommand("tables:converter")
  .argument("<tree>", "the root of a TensorFlow source tree")
  .argument("<version>", "the version of that tree, such as 2.21")
  .parse().args;

const root = join(tree, "tensorflow/compiler/mlir");
const read = (path: string) => readFileSync(join(root, path), "utf8");
const sourcesIn = (folder: string) =>
  readdirSync(join(root, folder)).flatMap((name) => (/\.(cc|td)$/.test(name) ? `${folder}/${name}` : []));
const namesIn = (paths: readonly string[], pattern: RegExp) =>
  paths.flatMap((path) => [...read(path).matchAll(pattern)].map(([, name = ""]) => name));

/** The class of `VarHandleOp` has that very name, and that of `Add` is `AddOp`. */
const registered = (names: readonly string[]) =>
  [...new Set(names.flatMap((name) => [name, `${name}Op`]))].filter((name) => registeredOp(`tf.${name}`)).sort();

const passes = [
  // That one pass reads a finished model back.
  ...sourcesIn("lite/transforms").filter((path) => !path.includes("lift_tflite_flex_ops")),
  "lite/stablehlo/transforms/legalize_tf_xla_call_module_to_stablehlo_pass.cc",
  "lite/utils/fake_quant_utils.cc",
  ...["canonicalize.td", "decompose_resource_ops.td", "decompose_resource_ops.cc", "einsum.cc", "lower_tf.td"].map(
    (name) => `tensorflow/transforms/${name}`,
  ),
];
const rewritten = registered([
  ...namesIn(passes, /\bTF(?:_|::)(\w+)Op\b/g),
  ...namesIn(["lite/transforms/legalize_tf.cc"], /^DECL_CONVERT_OP\((\w+)\)/gm),
  ...namesIn(["tensorflow/transforms/lower_tf.cc"], /\b(\w+)Op\b/g),
  ...namesIn(sourcesIn("tensorflow/ir"), /\b(\w+)Op::(?:getCanonicalizationPatterns|canonicalize|fold)\(/g),
]);
const listed = new Set(namesIn(["lite/delegates/flex/allowlisted_flex_ops.cc"], /^\s+"(\w+)",/gm));
const flex = [...listed].filter((name) => registeredOp(`tf.${name}`)).sort();

writeFileSync(OUTPUT, `${JSON.stringify({ upstream: `TensorFlow ${version}`, rewritten, flex }, undefined, 1)}\n`);
console.log(`${rewritten.length} ops that a pass may rewrite, ${flex.length} Flex ops`);
