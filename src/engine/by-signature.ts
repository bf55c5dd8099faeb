import type { Attributes } from "../ast/attributes.ts";
import { typesOf } from "../ast/navigation.ts";
import type { Operation, Value } from "../ast/operation.ts";
import type { Type } from "../ast/types.ts";

/** An op's types and attributes. It refers to no op, so the cache keeps no tree alive. */
interface Signature {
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

/**
 * The op inside a one-line island builds its results on demand, so use the island's results, which have the same
 * types.
 */
const resultsOf = (op: Operation): readonly Value[] => (op.wrappedBy ?? op).results;

/** A one-line island has one region, and asking for it would build it. */
const regionCount = (op: Operation): number => (op.wrapped ? 1 : op.regions.length);

/** The parser shares types and attribute maps between ops that spell them alike, so identity is enough. */
const hasSignature = (op: Operation, signature: Signature): boolean =>
  op.attributes === signature.attributes &&
  haveTypes(op.operands, signature.operands) &&
  (op.wrappedBy !== undefined) === signature.wrapped &&
  haveTypes(resultsOf(op), signature.results) &&
  regionCount(op) === signature.regions &&
  op.successors.length === signature.successors;

const keyOf = (op: Operation): object =>
  op.attributes.size > 0 ? op.attributes : ((resultsOf(op)[0] ?? op.operands[0])?.type ?? op.attributes);

interface Entry<Result> extends Signature {
  readonly result: Result;
}

/** How many signatures are kept under one key. Searching through more would cost what the cache saves. */
const MOST_ALIKE = 8;

/** A cache for the ops of one name, keyed by their types and attributes. It may evict an entry at any time. */
export class BySignature<Result> {
  private readonly seen = new WeakMap<object, readonly Entry<Result>[]>();

  get(op: Operation): Result | undefined {
    const entries = this.seen.get(keyOf(op));
    for (let at = 0; entries && at < entries.length; at++) {
      const entry = entries[at] as Entry<Result>;
      if (hasSignature(op, entry)) return entry.result;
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
