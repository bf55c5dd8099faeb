/** The sizes before an element type, such as `4x?x`; a string; a name or a number; any other character. */
const PIECE = /(?:[\d?]{1,20}\s*x\s*(?=[\w?!]))+|"(?:[^"\\]|\\.)*"|[#!@]?[\w.$-]+|\S/g;
const SIZES = /^[\d?][\d?x\s]*x\s*$/;
const INTEGER = /^(?:0|-?[1-9]\d*)$/;
const WORD = /^[a-zA-Z_]\w*$/;
/** A hex number looks like a size, and a comment like parameters. */
const MAY_MISLEAD = /\b0x|\/\//;

const piecesOf = (body: string): string[] =>
  (body.match(PIECE) ?? []).map((piece) => (SIZES.test(piece) ? piece.replace(/\s/g, "") : piece));

/**
 * Whether two bodies of one dialect type certainly give it different parameters. A dialect may have defaults, take its
 * fields in any order, and let an alias stand for any part. So the bodies must be alike piece by piece, but for sizes,
 * integers or a single word.
 */
export function parametersDiffer(a: string, b: string): boolean {
  const [left, right] = [piecesOf(a), piecesOf(b)];
  if (left.length !== right.length || MAY_MISLEAD.test(a) || MAY_MISLEAD.test(b)) return false;
  const unlike = left.flatMap((piece, at) => (piece === right[at] ? [] : [[piece, right[at] ?? ""]]));
  const areBoth = (kind: RegExp) => (pair: string[]) => pair.every((piece) => kind.test(piece));
  const words = unlike.filter(areBoth(WORD)).length;
  const numbers = unlike.filter(areBoth(INTEGER)).length + unlike.filter(areBoth(SIZES)).length;
  return unlike.length > 0 && words <= 1 && words + numbers === unlike.length;
}
