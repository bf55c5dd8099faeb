/** Character codes. The bundler writes the members of an enum into the code, and the scanning loops need that speed. */
export enum Char {
  Nul = 0,
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  LParen = 40,
  RParen = 41,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Equals = 61,
  UpperA = 65,
  UpperZ = 90,
  Underscore = 95,
  LowerA = 97,
  LowerL = 108,
  LowerZ = 122,
  LBrace = 123,
}

export const isDigit = (code: number): boolean => code >= Char.Zero && code <= Char.Nine;

export const startsWord = (code: number): boolean =>
  (code >= Char.LowerA && code <= Char.LowerZ) ||
  code === Char.Underscore ||
  (code >= Char.UpperA && code <= Char.UpperZ);

export const continuesWord = (code: number): boolean =>
  startsWord(code) || isDigit(code) || code === Char.Dot || code === Char.Dollar;

/** What follows a sigil such as `%` may hold dashes too. */
export const continuesName = (code: number): boolean => continuesWord(code) || code === Char.Minus;
