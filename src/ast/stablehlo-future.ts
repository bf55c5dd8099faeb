import type { Type } from "./types.ts";

/** The one value that a `!stablehlo.future` holds. */
export function futureValue(future: Type): Type | undefined {
  const members = future.kind === "opaque" && future.name === "stablehlo.future" ? future.members : undefined;
  return members?.length === 1 ? members[0] : undefined;
}
