import { defineRule } from "../rule.ts";

export const conflictMarker = defineRule({
  id: "input/conflict-marker",
  severity: "error",
  stage: "reading",
  summary: "A file must not hold the markers of a merge conflict.",
  why: "MLIR's parser rejects them. The first version between the markers is checked, and the others are passed over.",
  examples: {
    failing: "<<<<<<< HEAD\nmodule @ours {\n}\n=======\nmodule @theirs {\n}\n>>>>>>> topic",
    passing: "module @ours {\n}",
  },
});
