import { soundTypeOf } from "../../../ast/quantized.ts";
import { dataTypeOf } from "../../../ast/type-queries.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";

/** The quantized side of a cast, and then the other. */
export const castSides = (op: OpView): [Part, Part] =>
  soundTypeOf(op.operand(0)) ? [op.operand(0), op.result()] : [op.result(), op.operand(0)];

/** The float side of a qcast or a dcast has the expressed type. */
export function castsExpressedType(op: OpView): Finding | undefined {
  const [stored, plain] = castSides(op);
  const [type, float] = [soundTypeOf(stored), dataTypeOf(plain)];
  const expressed = type?.expressed?.text;
  if (!type || float?.kind !== "float" || float.text === expressed) return undefined;
  return {
    at: plain,
    message: `${plain.name} of ${op.name} is ${float.text}, but the quantized type ${expressed ? `expresses ${expressed}` : "has no expressed type"}`,
    help: `make ${float.text} the expressed type${expressed ? `, or convert between ${float.text} and ${expressed} with a separate op` : ""}`,
  };
}

/** The integer side of an scast has the width of the storage type. */
export function castsStorageWidth(op: OpView): Finding | undefined {
  const [stored, plain] = castSides(op);
  const [width, integer] = [soundTypeOf(stored)?.storage?.width, dataTypeOf(plain)];
  if (width === undefined || integer?.kind !== "integer" || integer.width === width) return undefined;
  const message = `${plain.name} of ${op.name} is ${integer.text}, but the quantized type is stored in ${width} bits`;
  return { at: plain, message, help: `use i${width}, and extend or truncate it with a separate op` };
}
