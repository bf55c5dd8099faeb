import { UNDECODED } from "../../source/generated.ts";
import { exampleOf, examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

const square = (attributes: string) => exampleOf("tf.Square", ["tensor<4xf32>"], "tensor<4xf32>", attributes);

export const undecoded = defineRule({
  id: "input/undecoded",
  severity: "note",
  stage: "reading",
  summary: "The ops of a bytecode file that could not be decoded in full are named.",
  why: `A dialect may store its attributes and types in an encoding of its own, and an op's properties are stored without names, in a layout that changes between releases. Where mlir-lint lacks the encoding or the layout, it marks the op with \`${UNDECODED}\`, and counts it as unchecked.`,
  examples: examplePair(square, UNDECODED, ""),
});
