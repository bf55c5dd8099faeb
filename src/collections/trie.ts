/** Holds a value for a list of keys, which is given one key at a time, so that a look-up allocates nothing. */
export class Trie<Value> {
  value: Value | undefined;
  /** Most nodes have one child, or are asked for the same one many times over. */
  private lastKey: unknown;
  private last: Trie<Value> | undefined;
  private children: Map<unknown, Trie<Value>> | undefined;

  child(key: unknown): Trie<Value> {
    if (this.last && this.lastKey === key) return this.last;
    if (this.last) this.children ??= new Map([[this.lastKey, this.last]]);
    let next = this.children?.get(key);
    if (!next) {
      next = new Trie();
      this.children?.set(key, next);
    }
    this.lastKey = key;
    this.last = next;
    return next;
  }
}
