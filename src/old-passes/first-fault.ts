/** The fault of the first item that has one. */
export function firstFault<Item, Fault>(
  items: Iterable<Item> | undefined,
  faultOf: (item: Item, index: number) => Fault | undefined,
): Fault | undefined {
  let index = 0;
  for (const item of items ?? []) {
    const fault = faultOf(item, index++);
    if (fault) return fault;
  }
  return undefined;
}
