import type { Operation } from "../../../ast/operation.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { type RegistryArgument, registeredOp } from "../../../dialects/tf-registry.ts";
import { exampleOf } from "../../example.ts";
import { defineRule, type Finding } from "../../rule.ts";

function countFault(
  op: Operation,
  noun: string,
  found: number,
  args: readonly RegistryArgument[],
): Finding | undefined {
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
    op,
    message: `${op.name} has ${counted(found, noun)}, but must have ${expected.join(" and ")}`,
    notes: ["the verifier lets this through, and TensorFlow refuses the node when it builds the graph"],
    help: names ? `its ${noun}s are: ${names}` : `remove its ${noun}s`,
  };
}

const T = "tensor<4xf32>";

export const registryCount = defineRule({
  id: "op/registry-count",
  severity: "error",
  verifier: false,
  runtime: true,
  local: true,
  summary: "A tf op must have the operands and results that TensorFlow's op registry lists for it.",
  why: "The verifier counts nothing on an op that the dialect does not define, and never checks that paired lists are equally long. Ops whose names start with an underscore are left alone, since they change between releases.",
  examples: { failing: exampleOf("tf.InvGrad", [T], T), passing: exampleOf("tf.InvGrad", [T, T], T) },
  ops: (name) => !name.startsWith("tf._") && registeredOp(name) !== undefined,
  check(op, { report }) {
    const facts = registeredOp(op.name);
    const fault =
      facts &&
      (countFault(op, "operand", op.operands.length, facts.inputs) ??
        countFault(op, "result", op.results.length, facts.outputs));
    if (fault) report(fault);
  },
});
