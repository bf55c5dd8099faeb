import type { OpView } from "../../../dialects/op-view.ts";
import type { UniformFacts } from "../../checks/quant/tf-facts.ts";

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
export function allowedAxes(op: OpView, { axes, channelAxis }: UniformFacts): readonly number[] | undefined {
  if (!channelAxis) return axes;
  const written = op.attribute("dimension_numbers");
  const layout = written.exists ? written.string : "";
  if (layout === undefined) return undefined;
  const axis = layout === "" ? channelAxis.default : smallField(layout, channelAxis.field);
  return axis === undefined ? undefined : [-1, axis];
}
