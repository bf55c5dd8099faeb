import { asString } from "../../../ast/attribute-queries.ts";
import type { Operation } from "../../../ast/operation.ts";
import type { UniformFacts } from "./facts.ts";

const WIRE_TYPE = { number: 0, list: 2 };

/** A number in a serialized protobuf, where a 0 is left out. Undefined unless each number takes a single byte. */
function smallField(message: string, field: number): number | undefined {
  const bytes = Array.from(message, (character) => character.charCodeAt(0));
  if (bytes.some((byte) => byte > 127)) return undefined;
  let found = 0;
  for (let at = 0; at < bytes.length; at += 2) {
    const [tag = 0, value] = [bytes[at], bytes[at + 1]];
    if (value === undefined) return undefined;
    if (tag % 8 === WIRE_TYPE.list) at += value;
    else if (tag % 8 !== WIRE_TYPE.number) return undefined;
    else if (tag >> 3 === field) found = value;
  }
  return found;
}

/** The only values that the kernel takes for a tensor's axis. Undefined where it takes any, or they cannot be read. */
export function allowedAxes(op: Operation, { axes, channelAxis }: UniformFacts): readonly number[] | undefined {
  if (!channelAxis) return axes;
  const written = op.attributes.get("dimension_numbers");
  const layout = written ? asString(written) : "";
  if (layout === undefined) return undefined;
  const axis = layout === "" ? channelAxis.default : smallField(layout, channelAxis.field);
  return axis === undefined ? undefined : [-1, axis];
}
