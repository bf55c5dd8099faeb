import { registeredOp } from "../../../dialects/tf-registry.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { blamesFirst } from "../blame.ts";
import { causeOf } from "../cause.ts";
import { givingElement } from "../fixes.ts";
import { tfCastConverts } from "../tf/cast.ts";
import { type BoundPart, boundParts, hasElementType, registryName } from "./bound-values.ts";

/** Whether the registry gives several values of the op one type attribute. */
export function sharesTypes(name: string): boolean {
  const facts = registeredOp(name);
  const typed = facts ? [...facts.inputs, ...facts.outputs].filter(({ typeAttribute }) => typeAttribute) : [];
  return typed.some(
    ({ typeAttribute, countAttribute }) =>
      (countAttribute !== undefined && countAttribute !== typeAttribute) ||
      typed.filter((other) => other.typeAttribute === typeAttribute).length > 1,
  );
}

/** The values of a `list(type)` attribute pair up by position; those of a `type` attribute are all alike. */
const sharingKey = ({ argument: { typeAttribute, countAttribute }, position }: BoundPart) =>
  typeAttribute && typeAttribute === countAttribute ? `${typeAttribute}[${position}]` : typeAttribute;

function remedy(first: BoundPart, other: BoundPart): string {
  if (!tfCastConverts(first.type, other.type)) return `give ${registryName(other)} the element type ${first.type}`;
  if (other.value.place.role === "operand") return "convert one of them with tf.Cast";
  return `make the result ${first.type}, and convert it afterwards with tf.Cast`;
}

const disagreement = (key: string, first: BoundPart, other: BoundPart): Finding => ({
  at: other.value,
  message: `${hasElementType(other)}, but must have ${first.type} like ${registryName(first)}`,
  label: `expected ${first.type}`,
  related: [{ at: first.value, message: `has element type ${first.type}` }],
  notes: [
    `both are of the op's type \`${key}\`: the verifier lets this through, and TensorFlow refuses the node when it builds the graph`,
  ],
  help: remedy(first, other),
  cause: causeOf(other.value),
  fix: first.value.element && givingElement(other.value, first.value.element),
});

export const sharedTypesAgree: Check = (op) => {
  const firsts = new Map<string, BoundPart>();
  const all = boundParts(op);
  for (const bound of all) {
    const key = sharingKey(bound);
    if (key === undefined || bound.type === undefined) continue;
    const first = firsts.get(key);
    if (!first) firsts.set(key, bound);
    else if (first.type !== bound.type) {
      const sharing = all.filter((each) => sharingKey(each) === key).map(({ value }) => value);
      return blamesFirst(sharing, bound.value) ? disagreement(key, bound, first) : disagreement(key, first, bound);
    }
  }
  return undefined;
};
