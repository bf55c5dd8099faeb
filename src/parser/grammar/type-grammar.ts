import type { IOrAlt } from "chevrotain";
import type { Attribute } from "../../ast/attributes.ts";
import { functionType, unknownType } from "../../ast/make-type.ts";
import type { FunctionType, Type } from "../../ast/types.ts";
import { ParseFault, syntaxFault } from "../faults.ts";
import * as t from "../scan/tokens.ts";
import { QuantGrammar } from "./quant-grammar.ts";

type Signature = Pick<FunctionType, "inputs" | "results">;

const PLAIN_SHAPED_TYPE = /\w+<[\w?*]{1,200}>/y;
/** Up to LLVM 16, one pair of brackets held all the scalable dimensions, as in `[2x4]`. */
const DIMENSION = /\d+|[?*]|\[\s*\d+(?:\s*x\s*\d+)*\s*\]/y;

export abstract class TypeGrammar extends QuantGrammar {
  private readonly typeAlternatives: IOrAlt<Type>[] = [
    { ALT: () => this.SUBRULE(this.shaped) },
    { ALT: () => this.SUBRULE(this.scalar) },
    { ALT: () => this.SUBRULE(this.complex) },
    { ALT: () => this.SUBRULE(this.tuple) },
    { ALT: () => this.SUBRULE(this.quantized) },
    { ALT: () => this.SUBRULE(this.handle) },
    { ALT: () => this.SUBRULE(this.dialectType) },
    { ALT: () => this.SUBRULE(this.functionType) },
  ];

  readonly type = this.RULE("type", (): Type => {
    const first = this.next;
    const known = this.ACTION(() => this.seenBefore());
    if (known) return known;
    const type = this.OR({ DEF: this.typeAlternatives, ERR_MSG: "a type" });
    return this.ACTION(() => this.state.recorder?.type(type, this.spanFrom(first)) ?? type);
  });

  /** A dump repeats a few hundred plain tensor types, which are looked up by their text. */
  private seenBefore(): Type | undefined {
    if (this.next.tokenType !== t.Shaped || this.state.recorder) return undefined;
    const { startOffset } = this.next;
    const spelling = this.scanner.match(PLAIN_SHAPED_TYPE, startOffset);
    const type = this.state.types.spelled(spelling);
    if (type) this.seek(startOffset + spelling.length);
    return type;
  }

  private readonly scalar = this.RULE("scalar", (): Type => {
    const word = this.CONSUME(t.ScalarType);
    return this.ACTION(() => this.state.types.scalar(word));
  });

  private readonly shaped = this.nestingRule("shaped", (): Type => {
    const keyword = this.CONSUME(t.Shaped);
    this.CONSUME(t.Less);
    const dimensions = this.ACTION(() => this.dimensions());
    const element = this.SUBRULE(this.type);
    const encodings: string[] = [];
    this.MANY(() => {
      this.CONSUME(t.Comma);
      // MLIR takes a comma with no encoding after it.
      this.OPTION(() => {
        const first = this.next;
        const encoding = this.SUBRULE(this.attribute);
        this.ACTION(() => encodings.push(this.encodingText(encoding, first)));
      });
    });
    this.CONSUME(t.Greater);
    const encoding = encodings.length > 0 ? encodings.join(", ") : undefined;
    return this.ACTION(() => this.state.types.shaped(keyword, dimensions, element, encoding, this.consumedEnd));
  });

  /** Read as text, since tokens would take `0xf32` for a number. */
  private dimensions(): string {
    const { scanner } = this;
    let dimensions = "";
    let end = this.consumedEnd;
    for (;;) {
      const start = scanner.skipBlanks(end);
      const size = scanner.match(DIMENSION, start);
      const cross = scanner.skipBlanks(start + size.length);
      if (size === "" || scanner.text[cross] !== "x") break;
      dimensions += `${size}x`;
      end = cross + 1;
    }
    this.seek(end);
    return dimensions;
  }

  private encodingText(encoding: Attribute, first: t.Token): string {
    if (encoding.kind === "dialect" && !encoding.name.startsWith("builtin.")) {
      return encoding.body ? `#${encoding.name}<${encoding.body}>` : `#${encoding.name}`;
    }
    return this.scanner.text.slice(first.startOffset, this.consumedEnd);
  }

  private readonly complex = this.nestingRule("complex", (): Type => {
    const keyword = this.CONSUME(t.Complex);
    this.CONSUME(t.Less);
    const part = this.SUBRULE(this.type);
    this.CONSUME(t.Greater);
    return this.ACTION(() => this.state.types.complex(part, this.spanFrom(keyword)));
  });

  private readonly types = this.RULE("types", (): Type[] => {
    const types: Type[] = [];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => types.push(this.SUBRULE(this.type)) });
    return types;
  });

  private readonly typeParameters = this.nestingRule("typeParameters", (): Type[] => {
    this.CONSUME(t.Less);
    const types = this.SUBRULE(this.types);
    this.CONSUME(t.Greater, { ERR_MSG: "a type, ',' or '>'" });
    return types;
  });

  private readonly tuple = this.RULE("tuple", (): Type => {
    this.CONSUME(t.Tuple);
    const members = this.SUBRULE(this.typeParameters);
    return this.ACTION(() => this.state.types.tuple(members));
  });

  private readonly handle = this.RULE("handle", (): Type => {
    const name = this.CONSUME(t.TfHandleType);
    const subtypes = this.OPTION(() => this.SUBRULE(this.typeParameters));
    return this.ACTION(() => this.state.types.handle(name, subtypes, this.consumedEnd));
  });

  private readonly dialectType = this.RULE("dialectType", (): Type => {
    const name = this.CONSUME(t.BangName);
    return this.ACTION(() => {
      const body = this.adjacentBody();
      if (body !== undefined || name.image.includes(".")) return this.bodies.type(name, body);
      return this.state.aliases.type(name) ?? unknownType;
    });
  });

  private readonly parenthesizedTypes = this.nestingRule("parenthesizedTypes", (): Type[] => {
    this.CONSUME(t.LParen, { ERR_MSG: "a function type such as (tensor<f32>) -> tensor<f32>" });
    const types = this.SUBRULE(this.types);
    this.CONSUME(t.RParen, { ERR_MSG: "a type, ',' or ')'" });
    return types;
  });

  readonly resultTypes = this.RULE("resultTypes", (): Type[] =>
    this.OR({
      DEF: [
        // Here a parenthesis opens the list, never a function type.
        { ALT: () => this.SUBRULE(this.parenthesizedTypes), IGNORE_AMBIGUITIES: true },
        { ALT: () => [this.SUBRULE(this.type)] },
      ],
      ERR_MSG: "a result type",
    }),
  );

  protected readonly signature = this.RULE("signature", (): Signature => {
    const inputs = this.SUBRULE(this.parenthesizedTypes);
    this.CONSUME(t.Arrow);
    return { inputs, results: this.SUBRULE(this.resultTypes) };
  });

  readonly aliasedSignature = this.RULE("aliasedSignature", (): FunctionType => {
    const name = this.next;
    const type = this.SUBRULE(this.dialectType);
    return this.ACTION(() => {
      if (type.kind === "function") return type;
      throw type.kind === "unknown" ? new ParseFault() : syntaxFault(this.spanFrom(name), "expected a function type");
    });
  });

  readonly functionType = this.RULE("functionType", (): FunctionType => {
    const signature = this.SUBRULE(this.signature);
    return this.ACTION(() => functionType(signature.inputs, signature.results));
  });
}
