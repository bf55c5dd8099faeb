/** A node of the tree while the parser is still filling it in. */
export type Draft<Node> = { -readonly [Field in keyof Node]: Node[Field] };

/**
 * Appends without spare capacity while a list is short.
 * Most lists stay short, and V8's first `push` reserves 17 slots.
 */
export function appended<Item>(items: Item[], item: Item): Item[] {
  if (items.length === 0) return [item];
  if (items.length === 1) return [items[0] as Item, item];
  items.push(item);
  return items;
}
