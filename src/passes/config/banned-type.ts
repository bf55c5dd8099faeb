import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const bannedType = defineRule({
  id: "config/banned-type",
  severity: "error",
  stage: "advice",
  summary: "No value may have a type that the project bans.",
  why: "Many accelerators have no 64-bit arithmetic, yet f64 and i64 slip in through NumPy defaults and integer division. List types under `bans.types` in mlir-lint.json. They are found inside tensors, complex numbers, tuples and resources, but not in attributes, where i64 is the norm. None is banned by default.",
  ...legacy("config/banned-type"),
});
