// What the rules on values that differ between devices share.
import { BODY_OPS, type Body, bodyOf } from "../../../analysis/variance/bodies.ts";
import type { Event } from "../../../analysis/variance/pass.ts";
import { definingOp } from "../../../ast/navigation.ts";
import type { Value } from "../../../ast/operation.ts";
import { groupBy } from "../../../collections/group-by.ts";
import type { Finding, RelatedPlace } from "../../finding.ts";
import { forOps } from "../combine.ts";

/** A rule's `checks`, for the events of one kind. An op that is reached in several ways is reported once. */
export const forEvents = <Kind extends Event["kind"]>(
  kind: Kind,
  describe: (event: Extract<Event, { kind: Kind }>, body: Body) => Finding | undefined,
) =>
  forOps(BODY_OPS, (op) => {
    const body = bodyOf(op.node, op.module);
    const events = body?.events.filter((event): event is Extract<Event, { kind: Kind }> => event.kind === kind) ?? [];
    return [...groupBy(events, (event) => event.op).values()].flatMap(
      ([first]) => (body && describe(first, body)) ?? [],
    );
  });

/** Shows where a value began to vary. */
export function whereItVaries(origin: Value | undefined): RelatedPlace[] {
  const name = definingOp(origin)?.name;
  const gives = name?.endsWith("_id") ? "its own number" : "another part";
  const why = name ? `${name} gives each device ${gives}` : "each device has its own part of this input";
  return origin ? [{ at: origin, message: `it begins to vary here: ${why}` }] : [];
}
