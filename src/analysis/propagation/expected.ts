// The all-reduces that a program does not spell out, but that the partitioner will have to insert.

import { asString } from "../../ast/attribute-queries.ts";
import { entryBlock, isPublic } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { referrersOf } from "../calls.ts";
import { argumentAttributes } from "../captures.ts";
import { moduleCount } from "../groups.ts";
import type { Tally } from "../sharding/forward-pass.ts";
import { lostAt, WHOLE } from "./layout.ts";
import { asDeclared, type PartialResult, PropagationPass } from "./pass.ts";

/** Before Shardy, shardings were strings that list devices. These are not read. */
function argumentsSplitByStrings(func: Operation): boolean[] {
  const declared = (moduleCount(func, "partitions") ?? 1) > 1 ? argumentAttributes(func) : [];
  return declared.map((entries) => asString(entries?.get("mhlo.sharding"))?.includes("devices=") ?? false);
}

/** Each op with the number of calls that lead to it. An argument without a sharding counts as whole. */
export function partialResultsIn(module: Module): Tally<PartialResult> {
  const found: Tally<PartialResult> = new Map();
  const entries = module.ops.filter((op) => op.name === "func.func" && op.status === "read" && isPublic(op));
  const isSharded = module.ops.some(({ name }) => name === "sdy.mesh");
  const pass = new PropagationPass(module);
  for (const func of entries) {
    const unread = argumentsSplitByStrings(func);
    if ((!isSharded && !unread.includes(true)) || referrersOf(func).length > 0) continue;
    const args = entryBlock(func)?.args.map((arg, at) => asDeclared(func, arg, unread[at] ? lostAt(func) : WHOLE));
    pass.runRegion(func, 0, args ?? [], found);
    if (pass.gaveUp) found.set({ op: func, layout: lostAt(func), axes: [] }, 1);
  }
  return found;
}
