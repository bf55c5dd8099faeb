import { compatibleShapes, showShape } from "../../ast/type-queries.ts";
import type { Shape } from "../../ast/types.ts";
import type { Part } from "../../dialects/part.ts";
import { broadcastShapes } from "../../dialects/shapes.ts";
import type { Finding } from "../finding.ts";
import { reshaping } from "./fixes.ts";
import { conflict, RESHAPE, unmet } from "./requirement.ts";

/** A dynamic size matches any. `reason` says where the expected shape comes from. */
export function hasShape(part: Part, expected: Shape | undefined, reason?: string): Finding | undefined {
  if (!expected || compatibleShapes(part.shape, expected)) return undefined;
  const shape = showShape(expected);
  const help = part.place.role === "result" ? `give the result the shape ${shape}, or correct the operands` : RESHAPE;
  return {
    ...unmet(part, `must have the shape ${shape}${reason ? ` (${reason})` : ""}`, help),
    fix: reshaping(part, expected),
  };
}

/** The last `trailingAxes` of each shape take no part, as in a batch of matrices. */
export function broadcasts(a: Part, b: Part, trailingAxes = 0): Finding | undefined {
  const [left, right] = [a, b].map(({ shape }) => shape?.slice(0, Math.max(shape.length - trailingAxes, 0)));
  if (!left || !right || broadcastShapes(left, right)) return undefined;
  const relation = trailingAxes ? "must have batch axes that broadcast with those of" : "must broadcast with";
  return conflict(b, relation, a, "make each pair of sizes equal, or one of them 1");
}
