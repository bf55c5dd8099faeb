// A later release may know a type that an earlier one wrote into a baseline as unknown. Such an entry still matches.
import { unknownType } from "../ast/make-type.ts";
import { showType } from "../ast/type-queries.ts";
import { groupBy } from "../collections/group-by.ts";
import { type Identity, keyOf, withoutCalibration } from "../engine/fingerprint.ts";

const UNKNOWN = showType(unknownType);
/** Of the entries for one op in one function, only so many are tried, which keeps the time linear. */
const MOST_TRIED = 64;

const placeOf = (identity: Identity): string => keyOf({ ...identity, types: "" });

/** Whether `types` is `listed` with any text in place of each unknown type. */
function fillsIn(listed: string, types: string): boolean {
  const [first = "", ...rest] = listed.split(UNKNOWN);
  const last = rest.pop() ?? "";
  let at = first.length;
  for (const piece of rest) {
    const found = types.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return types.startsWith(first) && types.endsWith(last) && at <= types.length - last.length;
}

/** Makes a function that spells a finding's identity as the entry does that stands for it, if one does. */
export function asListedIn(entries: ReadonlyMap<string, Identity>): (identity: Identity) => Identity {
  const vague = groupBy(
    [...entries.values()].filter(({ types }) => types.includes(UNKNOWN)),
    placeOf,
  );
  return (written) => {
    const candidates = vague.get(placeOf(written));
    const identity = candidates && withoutCalibration(written);
    if (!identity || entries.has(keyOf(identity))) return written;
    const entry = candidates.slice(0, MOST_TRIED).find(({ types }) => fillsIn(types, identity.types));
    return entry ? { ...identity, types: entry.types } : written;
  };
}
