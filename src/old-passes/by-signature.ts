import type { Attributes } from "../ast/attributes.ts";
import { typesOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import type { Type } from "../ast/types.ts";

/** All that a `local` rule may read of an op. It holds no op, so a tree can go when its module is done. */
interface Spelling {
  readonly attributes: Attributes;
  readonly operands: readonly Type[];
  readonly results: readonly Type[];
  readonly wrapped: boolean;
  readonly regions: number;
  readonly successors: number;
}

function haveTypes(values: readonly Value[], types: readonly Type[]): boolean {
  if (values.length !== types.length) return false;
  for (let at = 0; at < types.length; at++) if (values[at]?.type !== types[at]) return false;
  return true;
}

/** Those of a wrapper stand for the ones inside, which are built only on demand. */
const resultsOf = (op: Operation): readonly Value[] => (op.wrappedBy ?? op).results;

/** That of a wrapper is built only on demand too. */
const regionCount = (op: Operation): number => (op.wrapped ? 1 : op.regions.length);

/** The parser shares types and attribute maps between ops that spell them alike, so identity is enough. */
const isSpelled = (op: Operation, spelling: Spelling): boolean =>
  op.attributes === spelling.attributes &&
  haveTypes(op.operands, spelling.operands) &&
  (op.wrappedBy !== undefined) === spelling.wrapped &&
  haveTypes(resultsOf(op), spelling.results) &&
  regionCount(op) === spelling.regions &&
  op.successors.length === spelling.successors;

const keyOf = (op: Operation): object =>
  op.attributes.size > 0 ? op.attributes : ((resultsOf(op)[0] ?? op.operands[0])?.type ?? op.attributes);

interface Entry<Result> extends Spelling {
  readonly result: Result;
}

/** Spellings with one key, such as reshapes to one type. With more, the search would cost what it saves. */
const MOST_ALIKE = 8;

/** What was found for ops of one name, for the next op with the same types and attributes. It may forget. */
export class BySignature<Result> {
  private readonly seen = new WeakMap<object, readonly Entry<Result>[]>();

  get(op: Operation): Result | undefined {
    const entries = this.seen.get(keyOf(op));
    for (let at = 0; entries && at < entries.length; at++) {
      const entry = entries[at] as Entry<Result>;
      if (isSpelled(op, entry)) return entry.result;
    }
    return undefined;
  }

  set(op: Operation, result: Result): void {
    const key = keyOf(op);
    const entry = {
      attributes: op.attributes,
      operands: typesOf(op.operands),
      results: typesOf(resultsOf(op)),
      wrapped: op.wrappedBy !== undefined,
      regions: regionCount(op),
      successors: op.successors.length,
      result,
    };
    this.seen.set(key, [entry, ...(this.seen.get(key)?.slice(0, MOST_ALIKE - 1) ?? [])]);
  }
}
