import { callingModule, IDENTITY_MODULE } from "../checks/tf/examples.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const embeddedModule = defineRule({
  id: "input/embedded-module",
  severity: "note",
  stage: "reading",
  summary: "An op whose embedded module cannot be read is named.",
  why: "`tf.XlaCallModule` and `tf._XlaHostComputeMlir` hold a whole module in a string, which is checked like any other. Where the string is cut short, damaged or too new, nothing is known of what the op computes, and it is counted as unchecked.",
  examples: examplePair((module) => callingModule(module, "f32"), String.raw`ML\EFR\0D`, IDENTITY_MODULE),
});
