import type { Value } from "../../ast/operation.ts";
import type { Term } from "./term.ts";

const NO_TERM = 0;

/** The term of each value. A Map of them all would add a tenth to the time and memory of a large module. */
export class TermIndex {
  /** By a value's serial number, the id of its term plus one. */
  private ids = new Int32Array(1024);
  private readonly unnumbered = new Map<Value, Term>();

  /** `terms` lists each term at its id. */
  constructor(private readonly terms: readonly Term[]) {}

  get(value: Value): Term | undefined {
    if (value.serial === undefined) return this.unnumbered.get(value);
    const id = this.ids[value.serial] ?? NO_TERM;
    return id === NO_TERM ? undefined : this.terms[id - 1];
  }

  set(value: Value, term: Term): void {
    const { serial } = value;
    if (serial === undefined) return void this.unnumbered.set(value, term);
    if (serial >= this.ids.length) {
      const grown = new Int32Array(2 * serial);
      grown.set(this.ids);
      this.ids = grown;
    }
    this.ids[serial] = term.id + 1;
  }
}
