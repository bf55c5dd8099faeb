import type { Attributes } from "../../ast/attributes.ts";
import type { Block, Region } from "../../ast/operation.ts";
import { counted } from "../../diagnostics/wording.ts";
import { NO_ATTRIBUTES, type OpenOp } from "../build/new-op.ts";
import type { ResultGroup } from "../build/result-groups.ts";
import { syntaxFault } from "../faults.ts";
import type { Argument } from "../op-reader.ts";
import { Scanner } from "../scan/scanner.ts";
import * as t from "../scan/tokens.ts";
import { UNNAMED_VALUE, type ValueName, valueName } from "../scan/value-name.ts";
import type { GenericTail } from "../shortcuts/tail-cache.ts";
import { AttributeGrammar } from "./attribute-grammar.ts";

function merged(properties: Attributes | undefined, attributes: Attributes | undefined): Attributes {
  if (properties && attributes) return new Map([...attributes, ...properties]);
  return properties ?? attributes ?? NO_ATTRIBUTES;
}

/** The generic form of an op, and the parts of it that custom forms share. */
export class OperationGrammar extends AttributeGrammar {
  /** Reads the statements of a region, with recovery, up to its closing brace. */
  declare readStatements: () => void;

  constructor(validateGrammar = false) {
    super(validateGrammar);
    this.performSelfAnalysis();
  }

  /** Lets go of the last module's text and tree. `parseModule` sets these fields again before it reads the next. */
  forgetModule(): void {
    Object.assign(this, {
      scanner: new Scanner("", 0, 0),
      state: undefined,
      bodies: undefined,
      readStatements: undefined,
    });
    this.seek(0);
  }

  readonly use = this.RULE("use", (): ValueName => {
    const { image, startOffset } = this.CONSUME(t.ValueName);
    // Chevrotain's dummy tokens have NaN offsets.
    // Outside an ACTION, one would make V8 store every offset as a boxed float.
    return this.ACTION(() => {
      const name = image.includes("#") ? image.replace(/\s+|\/\/.*/g, "") : image;
      const use = valueName(name, startOffset, this.consumedEnd);
      return name === UNNAMED_VALUE ? { ...use, key: `${name}${startOffset}` } : use;
    });
  });

  /** Each group is added as it is read, so that recovery knows the names before a fault. */
  readonly resultNames = this.RULE("resultNames", (groups: ResultGroup[]): void => {
    this.AT_LEAST_ONE_SEP({
      SEP: t.Comma,
      DEF: () => {
        const name = this.CONSUME(t.ValueName);
        const size = this.OPTION(() => {
          this.CONSUME(t.Colon);
          return this.CONSUME(t.IntegerLiteral);
        });
        this.ACTION(() => {
          const count = size ? Number(size.image) : 1;
          if (count === 0) throw syntaxFault(this.spanFrom(name), "a group of results must have at least one");
          groups.push({ written: valueName(name.image, name.startOffset, t.endOf(name)), count });
        });
      },
    });
    this.CONSUME(t.Equals, { ERR_MSG: "'=' after the result names" });
  });

  /** What follows the quoted name. Gives the result types. */
  readonly genericOp = this.RULE("genericOp", (op: OpenOp) => {
    const uses: ValueName[] = [];
    const open = this.CONSUME(t.LParen, { ERR_MSG: "'(' and the operands" });
    this.MANY_SEP({ SEP: t.Comma, DEF: () => uses.push(this.SUBRULE(this.use)) });
    this.CONSUME(t.RParen, { ERR_MSG: "an operand, ',' or ')'" });
    const operandsEnd = this.consumedEnd;
    const tail = this.SUBRULE(this.genericTail, { ARGS: [op] });
    return this.ACTION(() => {
      const { tree } = this.state;
      const { inputs, results } = tail.signature;
      op.attributes = tail.attributes;
      if (inputs.length !== uses.length) {
        const message = `${op.name} has ${counted(uses.length, "operand")}, but its signature lists ${counted(inputs.length, "type")}`;
        tree.report({ rule: "ir/signature-count", span: { start: open.startOffset, end: operandsEnd }, message }, op);
      }
      tree.setOperands(op, uses, inputs.length === uses.length ? inputs : []);
      return results;
    });
  });

  private readonly genericTail = this.RULE("genericTail", (op: OpenOp): GenericTail => {
    const { startOffset } = this.next;
    this.OPTION(() => {
      const successors: Block[] = [];
      this.CONSUME(t.LSquare);
      this.AT_LEAST_ONE_SEP({ SEP: t.Comma, DEF: () => successors.push(this.SUBRULE(this.successor)) });
      this.CONSUME(t.RSquare);
      this.ACTION(() => Object.assign(op, { successors }));
    });
    const properties = this.OPTION2(() => {
      this.CONSUME(t.Less);
      const written = this.SUBRULE(this.attribute);
      this.CONSUME(t.Greater);
      return written.kind === "dictionary" ? written.entries : undefined;
    });
    // Store the properties early, so that a function keeps its name even if its body is cut off.
    this.ACTION(() => Object.assign(op, { attributes: properties ?? NO_ATTRIBUTES }));
    this.OPTION3(() => {
      this.CONSUME(t.LParen);
      this.AT_LEAST_ONE_SEP2({ SEP: t.Comma, ERR_MSG: "a region", DEF: () => this.SUBRULE(this.region) });
      this.CONSUME(t.RParen, { ERR_MSG: "',' or ')' after the region" });
    });
    const attributes = this.OPTION4(() => this.SUBRULE(this.dictionary));
    this.CONSUME(t.Colon, { ERR_MSG: "':' and the op's signature" });
    const signature = this.OR({
      DEF: [{ ALT: () => this.SUBRULE(this.signature) }, { ALT: () => this.SUBRULE(this.aliasedSignature) }],
      ERR_MSG: "a signature such as (tensor<f32>) -> tensor<f32>",
    });
    return this.ACTION(() => {
      const tail = { attributes: merged(properties, attributes), signature, length: this.consumedEnd - startOffset };
      const { tree, tails } = this.state;
      const reusable = tree.isFlawless(op) && op.regions.length + op.successors.length === 0;
      if (reusable) tails.remember(startOffset, tail);
      return tail;
    });
  });

  readonly successor = this.RULE("successor", (): Block => {
    const label = this.CONSUME(t.BlockName);
    return this.ACTION(() => this.state.tree.successor(label));
  });

  readonly region = this.RULE("region", (args?: readonly Argument[]): Region => {
    const brace = this.CONSUME(t.LBrace, { ERR_MSG: "'{' and a region" });
    const region = this.ACTION(() => this.state.tree.inRegion(brace, args ?? [], this.readStatements));
    this.CONSUME(t.RBrace);
    return region;
  });

  /** `^label(%name: type, …):`. Arguments are added as they are read, like result names. */
  readonly blockHeader = this.RULE("blockHeader", (args: Argument[]): void => {
    this.CONSUME(t.BlockName);
    this.OPTION(() => {
      this.CONSUME(t.LParen);
      this.MANY_SEP({
        SEP: t.Comma,
        DEF: () => {
          const use = this.SUBRULE(this.use);
          this.CONSUME(t.Colon, { ERR_MSG: "':' and the argument's type" });
          const type = this.SUBRULE(this.type);
          const location = this.OPTION2(() => this.SUBRULE(this.location));
          this.ACTION(() => args.push({ use, type, location }));
        },
      });
      this.CONSUME(t.RParen, { ERR_MSG: "an argument, ',' or ')'" });
    });
    this.CONSUME2(t.Colon, { ERR_MSG: "':' after the block's label" });
  });
}
