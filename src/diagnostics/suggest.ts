import { distance } from "fastest-levenshtein";

/** The known name nearest to a misspelt one, if any is close enough to be a likely typo. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const apart = distance(name.toLowerCase(), candidate.toLowerCase());
    // A short name that is longer than the candidate and two changes away is another word: "Mean" is not "Max".
    const isAnotherWord = apart > 1 && name.length <= 4 && name.length > candidate.length;
    if (apart < bestDistance && !isAnotherWord) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** Ends a message about an unknown name: `; did you mean "…"?`, or nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const meant = nearest(name, known);
  return meant === undefined ? "" : `; did you mean "${meant}"?`;
}
