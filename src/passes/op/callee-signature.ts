import { legacy } from "../../old-passes/legacy.ts";
import { defineRule } from "../rule.ts";

export const calleeSignature = defineRule({
  id: "op/callee-signature",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A function that a tf op calls must have the signature that the op's types imply.",
  why: "The verifier at most counts the arguments. A call hands over its operands as they are, and an XLA reducer or comparator works on scalars of just the operands' element types: unlike a StableHLO region, it gets no promotion. A plain call that differs only in shapes still runs, and gets a warning.",
  ...legacy("op/callee-signature"),
});
