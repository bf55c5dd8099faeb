import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { type RegistryArgument, registeredOp } from "../../dialects/tf-registry.ts";
import { exampleOf, F32 } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

function countFits(op: OpView, noun: string, found: number, args: readonly RegistryArgument[]): Finding | undefined {
  const lists = args.flatMap(({ countAttribute }) => countAttribute ?? []);
  const single = args.length - lists.length;
  const step = new Set(lists).size === 1 ? lists.length : 1;
  if (found === single || (lists.length > 0 && found > single && (found - single) % step === 0)) return undefined;
  const inLists = step > 1 ? `${step} lists of one length` : "any number in lists";
  const expected = [
    ...(single > 0 || lists.length === 0 ? [counted(single, noun)] : []),
    ...(lists.length > 0 ? [inLists] : []),
  ];
  const names = args.map(({ name, countAttribute }) => (countAttribute ? `${name}…` : name)).join(", ");
  return {
    message: `${op.name} has ${counted(found, noun)}, but must have ${expected.join(" and ")}`,
    notes: ["the verifier lets this through, and TensorFlow refuses the node when it builds the graph"],
    help: names ? `its ${noun}s are: ${names}` : `remove its ${noun}s`,
  };
}

export const registryCount = defineRule({
  id: "op/registry-count",
  severity: "error",
  stage: "runtime",
  finishedOnly: true,
  summary: "A tf op must have the operands and results that TensorFlow's op registry lists for it.",
  why: "The verifier counts nothing on an op that the dialect does not define, and never checks that paired lists are equally long. Ops whose names start with an underscore are left alone, since they change between releases.",
  references: ["tensorflow:tensorflow/core/framework/node_def_util.cc"],
  examples: { failing: exampleOf("tf.InvGrad", [F32], F32), passing: exampleOf("tf.InvGrad", [F32, F32], F32) },
  checks: (name) => {
    const facts = name.startsWith("tf._") ? undefined : registeredOp(name);
    return (
      facts && [
        (op) => countFits(op, "operand", op.operands.length, facts.inputs),
        (op) => countFits(op, "result", op.results.length, facts.outputs),
      ]
    );
  },
});
