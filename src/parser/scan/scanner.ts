import type { TokenType } from "chevrotain";
import { keywordType } from "../../ast/make-type.ts";
import { Char, continuesName, continuesWord, isDigit, startsWord } from "./char.ts";
import { RawText } from "./raw-text.ts";
import * as t from "./tokens.ts";
import { numberBefore, UNNAMED_VALUE, type ValueName, valueName } from "./value-name.ts";

const NUMBER = /0x[0-9a-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?/y;
const SCALAR_TYPE_SHAPE = /^(?:[sut]?[if]\d|bf16$|index$|none$|token$)/;
const SMALL_FLOAT_SHAPE = /^f\d+E\d+M\d+[A-Z\d]*$/;
const LONGEST_SCALAR_TYPE = "f8E4M3B11FNUZ".length;

const specialTypeNames = new Map<string, TokenType>([
  ...["uniform", "any", "calibrated"].map((name) => [`!quant.${name}`, t.QuantType] as const),
  ...["tf_type.resource", "tf_type.variant", "tf.resource", "tf.variant"].map(
    (name) => [`!${name}`, t.TfHandleType] as const,
  ),
]);

/** Makes tokens one at a time. It never throws: what it cannot read becomes a token that no rule accepts. */
export class Scanner extends RawText {
  position = this.start;

  next(): t.Token {
    const { text } = this;
    const start = this.skipBlanks(this.position);
    if (start >= this.end) return t.makeToken(t.End, "", this.end);
    const code = text.charCodeAt(start);
    if (startsWord(code)) return this.word(start);
    if (isDigit(code)) return this.number(start);
    switch (text[start]) {
      case '"':
        return this.quoted(t.StringLiteral, start, start);
      case "%":
        return this.valueName(start);
      case "#":
        return this.prefixed(t.HashName, start);
      case "^":
        return this.prefixed(t.BlockName, start);
      case "!":
        return this.typeName(start);
      case "@":
        return this.symbolName(start);
      case "-":
        if (text[start + 1] === ">") return this.take(t.Arrow, start, start + 2);
        break;
      case ":":
        if (text[start + 1] === ":" && text[this.skipBlanks(start + 2)] === "@")
          return this.take(t.DoubleColon, start, start + 2);
        break;
      case "<":
        if (text[start + 1] === "<" && text.startsWith(UNNAMED_VALUE, start))
          return this.take(t.ValueName, start, start + UNNAMED_VALUE.length);
        break;
      case "{":
        if (text.startsWith("{-#", start)) return this.take(t.MetadataStart, start, start + 3);
        break;
    }
    const width = (text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
    return this.take((code < 128 && t.punctuation[code]) || t.Other, start, start + width);
  }

  private take(type: TokenType, start: number, end: number): t.Token {
    this.position = end;
    return t.makeToken(type, this.text.slice(start, end), start);
  }

  private wordEnd(from: number): number {
    let at = from;
    while (at < this.end && continuesWord(this.text.charCodeAt(at))) at++;
    return at;
  }

  /** After a sigil come digits alone, or a name that does not start with one. */
  private nameEnd(sigil: number): number {
    const { text, end } = this;
    let at = sigil + 1;
    if (isDigit(text.charCodeAt(at))) while (at < end && isDigit(text.charCodeAt(at))) at++;
    else while (at < end && continuesName(text.charCodeAt(at))) at++;
    return at;
  }

  /** Adds the names of `%a, %b#1`, in just that spacing, to the list. Gives the offset after the last. */
  printedNames(from: number, names: ValueName[]): number {
    const { text } = this;
    let end = from;
    for (let start = from; text.charCodeAt(start) === Char.Percent; start = end + 2) {
      const plainEnd = this.nameEnd(start);
      if (plainEnd === start + 1) break;
      const isMember = text.charCodeAt(plainEnd) === Char.Hash && isDigit(text.charCodeAt(plainEnd + 1));
      end = isMember ? this.nameEnd(plainEnd) : plainEnd;
      const name = text.slice(start, end);
      names.push(
        isMember ? valueName(name, start, end) : { name, key: name, number: numberBefore(text, end), start, end },
      );
      if (text.charCodeAt(end) !== Char.Comma || text.charCodeAt(end + 1) !== Char.Space) break;
    }
    return end;
  }

  private word(start: number): t.Token {
    this.position = this.wordEnd(start);
    const word = this.text.slice(start, this.position);
    const type =
      t.keywords.get(word) ??
      (word.length <= LONGEST_SCALAR_TYPE &&
      SCALAR_TYPE_SHAPE.test(word) &&
      (keywordType(word) || SMALL_FLOAT_SHAPE.test(word))
        ? t.ScalarType
        : undefined);
    return t.makeToken(type ?? t.Identifier, word, start);
  }

  private number(start: number): t.Token {
    const digits = this.match(NUMBER, start);
    return this.take(digits.includes(".") ? t.FloatLiteral : t.IntegerLiteral, start, start + digits.length);
  }

  private quoted(type: TokenType, start: number, quote: number): t.Token {
    const end = this.stringEnd(quote);
    return end === undefined
      ? this.take(t.UnterminatedString, start, this.lineEnd(quote))
      : this.take(type, start, end);
  }

  private prefixed(type: TokenType, start: number): t.Token {
    const end = this.nameEnd(start);
    return this.take(end > start + 1 ? type : t.Other, start, end);
  }

  private valueName(start: number): t.Token {
    const end = this.nameEnd(start);
    if (end === start + 1) return this.take(t.Other, start, end);
    const hash = this.skipBlanks(end);
    const isNumbered = this.text[hash] === "#" && isDigit(this.text.charCodeAt(hash + 1));
    return this.take(t.ValueName, start, isNumbered ? this.nameEnd(hash) : end);
  }

  private typeName(start: number): t.Token {
    const token = this.prefixed(t.BangName, start);
    const special = specialTypeNames.get(token.image);
    return special ? t.makeToken(special, token.image, start) : token;
  }

  private symbolName(start: number): t.Token {
    if (this.text[start + 1] === '"') return this.quoted(t.SymbolName, start, start + 1);
    const named = startsWord(this.text.charCodeAt(start + 1));
    return named ? this.take(t.SymbolName, start, this.wordEnd(start + 1)) : this.take(t.Other, start, start + 1);
  }
}
