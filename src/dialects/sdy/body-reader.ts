import type { Attribute, DialectAttribute } from "../../ast/attributes.ts";
import { memoize } from "../../collections/memoize.ts";

const TOKEN = /\/\/.*|@?"(?:[^"\\]|\\.)*"|@[\w$.-]+|->|0x[\da-fA-F]+|\d+|#?[A-Za-z_][\w$.]*|\S/g;

class Malformed extends Error {}

/** A cursor over the tokens in the body of an attribute. */
export class BodyReader {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  get next(): string {
    return this.tokens[this.at] ?? "";
  }

  fail(expected: string): never {
    throw new Malformed(`expected ${expected}, but found ${this.next ? `\`${this.next}\`` : "its end"}`);
  }

  accept(token: string): boolean {
    if (this.next !== token) return false;
    this.at++;
    return true;
  }

  expect(...tokens: string[]): void {
    for (const token of tokens) if (!this.accept(token)) this.fail(`\`${token}\``);
  }

  matching(pattern: RegExp, expected: string): string {
    const token = this.next;
    if (!pattern.test(token)) this.fail(expected);
    this.at++;
    return token;
  }

  integer(): number {
    const sign = this.accept("-") ? -1 : 1;
    return sign * Number(this.matching(/^\d/, "an integer"));
  }

  string(expected: string): string {
    return this.matching(/^".*"$/s, expected).slice(1, -1);
  }

  list<Item>(open: string, close: string, item: (reader: BodyReader) => Item): Item[] {
    const items: Item[] = [];
    this.expect(open);
    while (!this.accept(close)) {
      if (items.length > 0 && !this.accept(",")) this.fail(`\`,\` or \`${close}\``);
      items.push(item(this));
    }
    return items;
  }
}

/** The meaning of one kind of attribute. Both queries answer `undefined` for any other kind. */
export interface BodyGrammar<Meaning> {
  readonly name: string;
  read(attribute: Attribute | undefined): Meaning | undefined;
  /** Why the body is malformed. */
  faultIn(attribute: Attribute | undefined): string | undefined;
}

export function bodyGrammar<Meaning>(name: string, grammar: (reader: BodyReader) => Meaning): BodyGrammar<Meaning> {
  const parsed = memoize(({ body }: DialectAttribute): { meaning?: Meaning; fault?: string } => {
    const tokens = (body.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
    const reader = new BodyReader(tokens);
    try {
      const meaning = grammar(reader);
      return reader.next === "" ? { meaning } : reader.fail("nothing more");
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      // An alias may stand for any part, and is not resolved inside a body.
      return tokens.some((token) => token.startsWith("#")) ? {} : { fault: error.message };
    }
  });
  const outcome = (attribute: Attribute | undefined) =>
    attribute?.kind === "dialect" && attribute.name === name ? parsed(attribute) : undefined;
  return { name, read: (attribute) => outcome(attribute)?.meaning, faultIn: (attribute) => outcome(attribute)?.fault };
}
