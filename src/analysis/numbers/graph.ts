import type { Range } from "./range.ts";
import type { Term } from "./term.ts";

/** No search looks at more users of one term than this. */
const MOST_USERS = 256;

/** What the terms of one module share. */
export class Graph {
  /** In the order in which they run. */
  readonly terms: Term[] = [];
  /** The users of all terms in one list, and where those of each start. A list for each term would double the memory. */
  private uses: { readonly users: readonly Term[]; readonly starts: Int32Array } | undefined;

  constructor(private readonly evaluator: (term: Term, terms: readonly Term[]) => Range) {}

  evaluate(term: Term): Range {
    return this.evaluator(term, this.terms);
  }

  usersOf({ id }: Term): readonly Term[] {
    this.uses ??= this.findUses();
    const { users, starts } = this.uses;
    const start = starts[id] ?? 0;
    return users.slice(start, Math.min(starts[id + 1] ?? 0, start + MOST_USERS));
  }

  private findUses() {
    const { terms } = this;
    const starts = new Int32Array(terms.length + 1);
    const forEachUse = (visit: (used: number, user: Term) => void) => {
      for (let id = terms.length - 1; id >= 0; id--) {
        const user = terms[id] as Term;
        let last: Term | undefined;
        for (const input of user.inputs) {
          if (input !== last) visit(input.id, user);
          last = input;
        }
      }
    };
    forEachUse((used) => (starts[used] as number)++);
    for (let id = 1; id <= terms.length; id++) (starts[id] as number) += starts[id - 1] as number;
    const users = new Array<Term>(starts[terms.length] as number);
    forEachUse((used, user) => {
      users[--(starts[used] as number)] = user;
    });
    return { users, starts };
  }
}
