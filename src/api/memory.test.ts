import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { testProject } from "../tools/testing/test-project.ts";
import { lintFiles, lintText } from "./index.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const TEXTS = 12;
const TEXT_BYTES = 5e6;

/** Every name is new, and long enough for V8 to store it as a reference into the text. */
const textNumber = (n) => `func.func @a_function_numbered_${n}(%x: tensor<${n}x100x100xf32>) {
  "unknown_dialect_${n}.generic_op"() : () -> ()
  unknown_dialect_${n}.custom_op %x
  "tf.NoSuchOperation${n}"() {a_long_attribute_name = "with a long value ${n}"} : () -> ()
  %0 = "tf.LogicalNot"(%x) : (tensor<${n}x100x100xf32>) -> tensor<${n}x100x100xi1> loc("the_name_of_layer_${n}")
  return
}
// ${"-x".repeat(TEXT_BYTES / 2)}
`;

function memoryInUse() {
  // V8 keeps the subject of the last match.
  /./.exec(".");
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

test.each([
  ["lintText", (text) => lintText(text, { targets: ["xla", "tflite"] })],
  ["lintFiles", async (text) => (await lintFiles([testProject({ "a.mlir": text }).path("a.mlir")]))[0]],
])(
  "neither %s nor its results keep the texts in memory",
  async (_, lint) => {
    await lint(textNumber(0));
    const before = memoryInUse();
    const reports = [];
    for (let n = 1; n <= TEXTS; n++) reports.push(await lint(textNumber(n)));
    expect(memoryInUse() - before).toBeLessThan(2 * TEXT_BYTES);
    expect(reports.at(-1).diagnostics.map(({ origin }) => origin?.name)).toContain(`the_name_of_layer_${TEXTS}`);
  },
  0,
);
