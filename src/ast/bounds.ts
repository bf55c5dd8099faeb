import { DYNAMIC, type Shape, type ShapedType } from "./types.ts";

/** The upper bounds that a tensor's encoding sets on its dimensions. */
export function boundsOf({ encoding }: ShapedType): Shape | undefined {
  const listed = encoding && /bounds\s*(?:<|=\s*\[)([^>\]]*)/.exec(encoding)?.[1];
  return listed ? listed.split(",").map((bound) => (bound.includes("?") ? DYNAMIC : Number(bound))) : undefined;
}
