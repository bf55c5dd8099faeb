import type { Dialects } from "../../../dialects/dialects.ts";

/** What ends the blocks of an op, as a help text names it. Undefined where its definition does not say. */
export const terminatorFor = (name: string, dialects: Dialects): string | undefined =>
  name === "func.func" ? "`return`" : dialects.op(name)?.implicitTerminator;
