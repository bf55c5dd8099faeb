import { nearest } from "../../diagnostics/suggest.ts";
import { describeAttributeConstraint } from "../../dialects/describe.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { forDefinedOps } from "../checks/table/defined-ops.ts";
import { maxPool } from "../checks/table/examples.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const missingAttributes = (op: OpView, { attributes: slots }: OpFacts): Finding[] =>
  slots
    .filter(({ name, optional }) => !optional && !op.attributes.has(name))
    .map(({ name, constraint }) => {
      const undeclared = [...op.attributes.keys()].filter((key) => !slots.some((slot) => slot.name === key));
      const misspelt = name.length > 3 && nearest(name, undeclared);
      return {
        message: `${op.name} lacks the required attribute \`${name}\``,
        help: misspelt
          ? `rename \`${misspelt}\` to \`${name}\``
          : `add \`${name}\`: ${describeAttributeConstraint(constraint)}`,
      };
    });

export const missingAttribute = defineRule({
  id: "op/missing-attribute",
  severity: "error",
  stage: "types",
  summary: "An op must have every attribute that its definition gives no default for.",
  why: "The verifier rejects the op.",
  references: ["llvm:mlir/tools/mlir-tblgen/OpDefinitionsGen.cpp"],
  examples: examplePair(maxPool, "", ', padding = "SAME"'),
  checks: forDefinedOps(missingAttributes, ({ attributes }) => attributes.some((slot) => !slot.optional)),
});
