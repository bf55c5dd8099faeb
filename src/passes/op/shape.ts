import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const opShape = defineRule({
  id: "op/shape",
  severity: "error",
  stage: "types",
  summary: "Shapes must be equal, broadcast or otherwise fit together as the op's definition says.",
  why: "The verifier rejects the op. TensorFlow's binary ops broadcast as NumPy does; StableHLO's do not broadcast at all.",
  ...legacy("op/shape"),
});
