/** Formats a number to `digits` significant digits, with an exponent if it is very large or very small. */
export function showReal(value: number, digits = 6): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-4 || size >= 1e7) ? rounded.toExponential() : String(rounded);
}

/** Two real numbers, with as many digits as it takes to tell them apart. */
export function showApart(a: number, b: number): [string, string] {
  const digits = [6, 9, 12].find((each) => showReal(a, each) !== showReal(b, each)) ?? 17;
  return [showReal(a, digits), showReal(b, digits)];
}

export const showRange = ([min, max]: readonly [number, number]): string =>
  `[${showReal(min, 4)}, ${showReal(max, 4)}]`;
