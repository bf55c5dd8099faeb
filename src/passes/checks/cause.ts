import { typeCauseOf } from "../../analysis/type-origin.ts";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Part } from "../../dialects/part.ts";
import type { Finding, RelatedPlace } from "../finding.ts";

/** Where an operand got its element type, as a finding's `cause`. It reads the graph, so ask only for a finding. */
export const causeOf = (part: Part): RelatedPlace | undefined =>
  part.place.role === "operand" ? typeCauseOf(part.value) : undefined;

const MOST_OTHERS_SHOWN = 2;

export interface Harm extends Finding {
  /** Harms with the same key have one cause, and one change mends them all. */
  readonly key: unknown;
}

/** One finding for each cause, on the first op that it harms. */
export function oncePerCause<Item>(items: readonly Item[], harmOf: (item: Item) => Harm | undefined): Finding[] {
  const harms = items.flatMap((item) => harmOf(item) ?? []);
  return [...groupBy(harms, ({ key }) => key).values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const shown = others
      .slice(0, MOST_OTHERS_SHOWN)
      .flatMap(({ at }) => (at ? { at, message: "harmed in the same way" } : []));
    const count = `${counted(others.length, "more op is", "more ops are")} harmed in the same way`;
    return { ...first, related: [...(first.related ?? []), ...shown], notes: [...(first.notes ?? []), count] };
  });
}

/**
 * Makes a `checkModule` give one finding for each message. Tracing repeats a hyperparameter for every weight, and a layer's
 * code for every layer, and one change mends them all.
 */
export const oncePerMessage =
  <Args extends unknown[]>(check: (...args: Args) => Iterable<Finding>) =>
  (...args: Args): Finding[] =>
    oncePerCause([...check(...args)], (finding) => ({ ...finding, key: finding.message }));
