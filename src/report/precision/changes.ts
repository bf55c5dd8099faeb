// What changed between two exports of a model. Layers and tensors are matched by name.
import type { Place } from "./places.ts";
import { constantBytesOf, type Profile } from "./profile.ts";

/** What is compared of an export. */
export interface Export {
  readonly path: string;
  /** Null for standard input. */
  readonly fileBytes: number | null;
  readonly profile: Profile;
  /** Every op that computes, with the type of its result. */
  readonly typedLayers: readonly (Place & { readonly type: string })[];
}

/** Items of one name are matched in their order. */
function keyed<Item>(items: readonly Item[], nameOf: (item: Item) => string): Map<string, Item> {
  const seen = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const name = nameOf(item);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [`${name}\n${seen.get(name)}`, item];
    }),
  );
}

function match<Item>(before: readonly Item[], after: readonly Item[], nameOf: (item: Item) => string) {
  const [old, current] = [keyed(before, nameOf), keyed(after, nameOf)];
  const without = (own: Map<string, Item>, other: Map<string, Item>) =>
    [...own].flatMap(([key, item]) => (other.has(key) ? [] : [item]));
  const pairs = [...current].flatMap(([key, item]) => {
    const earlier = old.get(key);
    return earlier ? [{ before: earlier, after: item }] : [];
  });
  return { pairs, added: without(current, old), removed: without(old, current) };
}

/** In a dump without locations, the ops of one kind are matched in their order. */
function matchLayers<Layer extends Place>(before: readonly Layer[] = [], after: readonly Layer[] = []) {
  const inOrder = (layers: readonly Layer[]) => layers.toSorted((a, b) => a.line - b.line);
  return match(inOrder(before), inOrder(after), ({ layer, op }) => `${layer}\n${op}`);
}

const placeOf = ({ layer, op, line }: Place): Place => ({ layer, op, line });

function interfaceChanges(old: Profile, current: Profile) {
  // TensorFlow names a traced function anew on every export, so a model's only function matches under any name.
  const isOneFunction = [old, current].every((each) => new Set(each.interface.map((one) => one.function)).size <= 1);
  const { pairs, added, removed } = match(
    old.interface,
    current.interface,
    (tensor) => `${isOneFunction || tensor.function}\n${tensor.direction}\n${tensor.name}`,
  );
  const contentOf = ({ type, shape, scale, zeroPoint }: Profile["interface"][number]) =>
    JSON.stringify([type, shape, scale, zeroPoint]);
  return [
    ...removed.map((before) => ({ before, after: null })),
    ...added.map((after) => ({ before: null, after })),
    ...pairs.filter(({ before, after }) => contentOf(before) !== contentOf(after)),
  ];
}

function scaleChanges(old: Profile, current: Profile) {
  const moves = matchLayers(old.layers, current.layers).pairs.flatMap((pair) =>
    (["weights", "result"] as const).flatMap((tensor) => {
      const [before, after] = [pair.before[tensor]?.step, pair.after[tensor]?.step];
      return before && after && before !== after ? { ...placeOf(pair.after), tensor, before, after } : [];
    }),
  );
  const distance = ({ before, after }: (typeof moves)[number]) => Math.abs(Math.log(after / before));
  return moves.sort((a, b) => distance(b) - distance(a));
}

export function changesBetween(old: Export, current: Export) {
  const layers = matchLayers(old.typedLayers, current.typedLayers);
  const floats = matchLayers(old.profile.stayedFloat?.layers, current.profile.stayedFloat?.layers);
  return {
    path: old.path,
    fileBytes: { before: old.fileBytes, after: current.fileBytes },
    constantBytes: { before: constantBytesOf(old.profile), after: constantBytesOf(current.profile) },
    interface: interfaceChanges(old.profile, current.profile),
    // An export that was not quantized at all had every op in float already.
    newFloatOps: old.profile.stayedFloat ? floats.added : [],
    newCustomOps: match(old.profile.customOps, current.profile.customOps, ({ name }) => name).added,
    types: layers.pairs
      .filter(({ before, after }) => before.type !== after.type)
      .map(({ before, after }) => ({ ...placeOf(after), before: before.type, after: after.type })),
    scales: scaleChanges(old.profile, current.profile),
    addedLayers: layers.added.map(placeOf),
    removedLayers: layers.removed.map(placeOf),
  };
}

export type Changes = ReturnType<typeof changesBetween>;
