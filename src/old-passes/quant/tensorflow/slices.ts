import type { Operation, Value } from "../../../ast/operation.ts";
import { elementCount, shapeOf } from "../../../ast/type-queries.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import { counted } from "../../../diagnostics/wording.ts";
import type { Finding, OpPart } from "../../rule.ts";

export interface NamedOperand {
  readonly name: string;
  readonly part: OpPart;
  readonly value: Value | undefined;
}

/** The axis must exist in the data, and each list of parameters must have one entry for each slice along it. */
export function sliceCountFault(
  op: Operation,
  data: Value | undefined,
  axis: { readonly name: string; readonly value: number },
  lists: readonly NamedOperand[],
): Finding | undefined {
  const shape = shapeOf(data?.type);
  if (!shape) return undefined;
  const size = shape[axis.value];
  if (size === undefined) {
    const message = `${axis.name} of ${op.name} is ${axis.value}, but the tensor has rank ${shape.length}`;
    return {
      op,
      part: { attribute: axis.name },
      message,
      help: `use an axis below ${shape.length}, or -1 for the whole tensor`,
    };
  }
  for (const { name, part, value } of lists) {
    const count: number = elementCount(value?.type) ?? size;
    if (size === DYNAMIC || count === size) continue;
    const message = `${name} of ${op.name} has ${counted(count, "element")}, but axis ${axis.value} of the tensor has size ${size}`;
    return { op, part, message, help: `pass ${counted(size, "value")}, one for each slice along that axis` };
  }
  return undefined;
}
