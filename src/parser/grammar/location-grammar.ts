import type { IOrAlt, ParserMethod } from "chevrotain";
import type { Location } from "../../ast/location.ts";
import { ParseFault } from "../faults.ts";
import * as t from "../scan/tokens.ts";
import { unquote } from "../scan/unquote.ts";
import { TypeGrammar } from "./type-grammar.ts";

const UNKNOWN: Location = { kind: "unknown" };

export abstract class LocationGrammar extends TypeGrammar {
  /** `loc(…)`. */
  readonly location = this.RULE("location", (): Location => {
    this.CONSUME(t.Loc);
    const open = this.CONSUME(t.LParen);
    const location = this.ACTION(() => this.contentWithinLimit(open));
    this.CONSUME(t.RParen);
    return location;
  });

  /** No check depends on a location, so one that is nested too deep is skipped without a finding. */
  private contentWithinLimit(open: t.Token): Location {
    const { depth } = this.state.aliases;
    try {
      return this.content();
    } catch (fault) {
      const tooDeep = fault instanceof ParseFault && fault.finding?.rule === "syntax/limit";
      const end = tooDeep ? this.scanner.balancedEnd(open.startOffset) : undefined;
      if (end === undefined) throw fault;
      this.state.aliases.depth = depth;
      this.seek(end - 1);
      return UNKNOWN;
    }
  }

  private readonly contentAlternatives: IOrAlt<Location>[] = [
    {
      ALT: () => {
        const name = this.CONSUME(t.HashName);
        return this.ACTION(() => {
          const ofDialect = this.adjacentBody() !== undefined || name.image.includes(".");
          return ofDialect ? UNKNOWN : this.state.aliases.location(name.image, name.startOffset);
        });
      },
    },
    { ALT: () => this.SUBRULE(this.fileOrName) },
    { ALT: () => this.SUBRULE(this.callsite) },
    { ALT: () => this.SUBRULE(this.fused) },
    {
      ALT: () => {
        this.CONSUME(t.Unknown);
        return UNKNOWN;
      },
    },
  ];

  private readonly content: ParserMethod<[], Location> = this.nestingRule("locationContent", () =>
    this.OR({ DEF: this.contentAlternatives, ERR_MSG: "a location" }),
  );

  /** `:line`, `:line:column`, or a range of them. Gives the first line. */
  private readonly filePosition = this.RULE("filePosition", (): number => {
    this.CONSUME(t.Colon);
    const line = Number(this.CONSUME(t.IntegerLiteral).image);
    this.OPTION(() => {
      this.CONSUME2(t.Colon);
      this.CONSUME2(t.IntegerLiteral);
    });
    this.OPTION2(() => {
      this.CONSUME(t.To);
      this.OPTION3(() => this.CONSUME3(t.IntegerLiteral));
      this.CONSUME3(t.Colon);
      this.CONSUME4(t.IntegerLiteral);
    });
    return line;
  });

  private readonly fileOrName = this.RULE("fileOrName", (): Location => {
    const name = unquote(this.CONSUME(t.StringLiteral).image);
    const line = this.OPTION(() => this.SUBRULE(this.filePosition));
    const child = this.OPTION2(() => {
      this.CONSUME(t.LParen);
      const inner = this.SUBRULE(this.content);
      this.CONSUME(t.RParen);
      return inner;
    });
    return line === undefined ? { kind: "name", name, child } : { kind: "file", file: name, line };
  });

  private readonly callsite = this.RULE("callsite", (): Location => {
    this.CONSUME(t.Callsite);
    this.CONSUME(t.LParen);
    const callee = this.SUBRULE(this.content);
    this.CONSUME(t.At);
    const caller = this.SUBRULE2(this.content);
    this.CONSUME(t.RParen);
    return { kind: "callsite", callee, caller };
  });

  private readonly fused = this.RULE("fused", (): Location => {
    const parts: Location[] = [];
    this.CONSUME(t.Fused);
    this.OPTION(() => {
      this.CONSUME(t.Less);
      this.SUBRULE(this.attribute);
      this.CONSUME(t.Greater);
    });
    this.CONSUME(t.LSquare);
    this.MANY_SEP({ SEP: t.Comma, DEF: () => parts.push(this.SUBRULE(this.content)) });
    this.CONSUME(t.RSquare);
    return { kind: "fused", parts };
  });
}
