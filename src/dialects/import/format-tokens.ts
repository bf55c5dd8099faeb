/** Thrown for a part of an assembly format that has no counterpart in our notation. */
export class Untranslatable extends Error {}

const TOKEN = /`[^`]*`|"(?:[^"\\]|\\.)*"|\/\/.*|\$\w+|[A-Za-z][\w-]*|\S/g;

/** The tokens of an ODS assembly format. Literals keep their backquotes, and variables their `$`. */
export class FormatTokens {
  readonly #tokens: string[];
  #at = 0;

  constructor(format: string) {
    this.#tokens = (format.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
  }

  /** Empty at the end. */
  peek(): string {
    return this.#tokens[this.#at] ?? "";
  }

  next(): string {
    const token = this.peek();
    if (token === "") throw new Untranslatable("the format ends too early");
    this.#at++;
    return token;
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.#at++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw new Untranslatable(`expected ${token} in the format`);
  }

  parenthesized<Item>(item: () => Item): Item {
    this.expect("(");
    const result = item();
    this.expect(")");
    return result;
  }
}

/** The text that the parser must read for a literal. Empty for one that only adds white space to the output. */
export const literalText = (token: string): string => token.slice(1, -1).replace("\\n", "").trim();
