const ENTRY = / ?(\d+\.\d*(?:[eE][-+]?\d+)?)(?::(-?\d{1,15}))?([,}])/y;

/**
 * Reads `{0.5,0.25:3}` at `open` without tokens, since a model has a scale for each of many thousand channels.
 * Undefined for any other spelling, which is left to the grammar.
 */
export function readScaleList(text: string, open: number) {
  if (text[open] !== "{") return undefined;
  const [scales, zeroPoints]: [number[], number[]] = [[], []];
  ENTRY.lastIndex = open + 1;
  for (let entry = ENTRY.exec(text); entry; entry = ENTRY.exec(text)) {
    scales.push(Number(entry[1]));
    zeroPoints.push(Number(entry[2]) || 0);
    // A copy has no spare capacity.
    if (entry[3] === "}") return { scales: scales.slice(), zeroPoints: zeroPoints.slice(), end: ENTRY.lastIndex };
  }
  return undefined;
}
