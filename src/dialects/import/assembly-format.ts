import { DIRECTIVE_DIALECTS, DIRECTIVE_NAMES, type SyntaxElement, type ValueGroup } from "../syntax-elements.ts";
import type { OpFacts, Slot } from "../table.ts";
import { isUnitAttribute, spellingOf, strippedTypeName } from "./attribute-spelling.ts";
import { FormatTokens, literalText, Untranslatable } from "./format-tokens.ts";
import { inferenceSteps } from "./inferred-types.ts";
import type { OdsRecord } from "./records.ts";

const DICTIONARIES = new Map<string, SyntaxElement>([
  ["attr-dict", { kind: "dictionary" }],
  ["attr-dict-with-keyword", { kind: "keyword-dictionary" }],
  ["prop-dict", { kind: "properties" }],
]);

/** The C++ arguments that put a list in parentheses, which the parser tells from the text. */
const DELIMITER_ARGUMENT = /^"(?:\{\}|.*Delimiter::(?:Paren|Square))"$/;

const SEQUENCE_ENDS = ["", ")", "|"];

const isKind = <Kind extends string>(
  element: SyntaxElement | undefined,
  kind: Kind,
): element is Extract<SyntaxElement, { kind: Kind }> => typeof element === "object" && element.kind === kind;

/** A region that an optional group leaves out is still there, with no block. */
const emptyRegionsFor = (elements: readonly SyntaxElement[]): SyntaxElement[] =>
  elements.filter((each) => isKind(each, "region") && !each.many).map(() => ({ kind: "empty-region" }));

class Translator {
  /** The groups whose types the format writes. */
  readonly typed: ValueGroup[] = [];
  readonly #tokens: FormatTokens;
  readonly #facts: OpFacts;
  readonly #dialect: string;
  readonly #declared: ReadonlyMap<string, OdsRecord>;
  readonly #regionsLeft: Slot[];
  readonly #successorsLeft: Slot[];

  constructor(format: string, op: OdsRecord, facts: OpFacts) {
    this.#tokens = new FormatTokens(format);
    this.#facts = facts;
    this.#dialect = op.record("opDialect")?.text("name") ?? "";
    this.#declared = new Map([...op.dag("arguments"), ...op.dag("results")].map(({ name, value }) => [name, value]));
    this.#regionsLeft = [...facts.regions];
    this.#successorsLeft = [...facts.successors];
  }

  whole(): SyntaxElement[] {
    const elements = this.#sequence(false);
    if (this.#tokens.peek() !== "") throw new Untranslatable(`a stray ${this.#tokens.peek()} in the format`);
    return elements;
  }

  /** In an optional group or a clause, a unit attribute after the keyword is set by the group's presence alone. */
  #sequence(inGroup: boolean): SyntaxElement[] {
    const elements: SyntaxElement[] = [];
    while (!SEQUENCE_ENDS.includes(this.#tokens.peek())) {
      const name = /^\$(\w+)$/.exec(this.#tokens.peek())?.[1] ?? "";
      const declared = name === "" ? undefined : this.#declared.get(name);
      if (inGroup && elements.length > 0 && declared && isUnitAttribute(declared)) {
        this.#tokens.next();
        elements.push({ kind: "flag", name });
      } else {
        elements.push(...this.#element());
      }
      this.#tokens.accept("^");
    }
    return elements;
  }

  #element(qualified = false): SyntaxElement[] {
    const tokens = this.#tokens;
    if (tokens.peek() === "(") return [this.#optional()];
    const token = tokens.next();
    if (token.startsWith("`"))
      return literalText(token) === "..." ? [".", ".", "."] : [literalText(token)].filter(Boolean);
    if (token.startsWith("$")) return [this.#variable(token.slice(1), qualified)];
    switch (token) {
      case "operands":
        return [{ kind: "values", of: "operands" }];
      case "regions":
        return [this.#region(undefined)];
      case "successors":
        return [{ kind: "successor", many: true }];
      case "type":
        return [tokens.parenthesized(() => this.#types(qualified))];
      case "functional-type":
        return [tokens.parenthesized(() => this.#signature())];
      case "qualified":
        return tokens.parenthesized(() => this.#element(true));
      case "ref":
        return tokens.parenthesized(() => this.#element());
      case "custom":
        return [this.#directive()];
      case "oilist":
        return [tokens.parenthesized(() => this.#clauses())];
      default: {
        const dictionary = DICTIONARIES.get(token);
        if (!dictionary) throw new Untranslatable(`${token} in the format`);
        return [dictionary];
      }
    }
  }

  #optional(): SyntaxElement {
    const tokens = this.#tokens;
    const written = tokens.parenthesized(() => this.#sequence(true));
    const otherwise = tokens.accept(":") ? tokens.parenthesized(() => this.#sequence(true)) : [];
    tokens.expect("?");
    if (isKind(written[0], "directive")) throw new Untranslatable("an optional group that starts with custom<…>");
    const present = [...written, ...emptyRegionsFor(otherwise)];
    const absent = [...emptyRegionsFor(written), ...otherwise];
    return { kind: "optional", present, ...(absent.length > 0 && { absent }) };
  }

  #clauses(): SyntaxElement {
    const clauses = [this.#sequence(true)];
    while (this.#tokens.accept("|")) clauses.push(this.#sequence(true));
    if (clauses.flat().some((each) => isKind(each, "region") || isKind(each, "successor"))) {
      throw new Untranslatable("a region or successor in an oilist");
    }
    return { kind: "clauses", clauses };
  }

  #directive(): SyntaxElement {
    const tokens = this.#tokens;
    tokens.expect("<");
    const written = tokens.next();
    const name = DIRECTIVE_NAMES.find((known) => known === written);
    const owners = name && DIRECTIVE_DIALECTS[name];
    if (!name || !(owners === "any" || owners?.includes(this.#dialect))) throw new Untranslatable(`custom<${written}>`);
    tokens.expect(">");
    const fills = tokens.parenthesized(() => {
      const elements = this.#element();
      while (tokens.accept(",")) {
        if (name === "DynamicIndexList" && DELIMITER_ARGUMENT.test(tokens.peek())) tokens.next();
        else elements.push(...this.#element());
      }
      return elements;
    });
    return { kind: "directive", name, fills };
  }

  #slotNamed(name: string): ValueGroup | undefined {
    const operand = this.#facts.operands.findIndex((slot) => slot.name === name);
    const result = this.#facts.results.findIndex((slot) => slot.name === name);
    if (operand >= 0) return { operand };
    return result >= 0 ? { result } : undefined;
  }

  #typedGroup(): ValueGroup {
    const token = this.#tokens.next();
    const group = token === "operands" || token === "results" ? token : this.#slotNamed(token.slice(1));
    if (!group) throw new Untranslatable(`the type of ${token}`);
    this.typed.push(group);
    return group;
  }

  #types(qualified: boolean): SyntaxElement {
    const token = this.#tokens.peek();
    const declared = token.startsWith("$") && !qualified ? this.#declared.get(token.slice(1)) : undefined;
    const dialectType = declared && strippedTypeName(declared);
    return { kind: "types", of: this.#typedGroup(), ...(dialectType && { dialectType }) };
  }

  #signature(): SyntaxElement {
    const inputs = this.#typedGroup();
    this.#tokens.expect(",");
    return { kind: "signature", inputs, results: this.#typedGroup() };
  }

  #region(slot: Slot | undefined): SyntaxElement {
    const terminator = this.#facts.implicitTerminator;
    return { kind: "region", ...((!slot || slot.arity) && { many: true }), ...(terminator && { terminator }) };
  }

  #variable(name: string, qualified: boolean): SyntaxElement {
    const group = this.#slotNamed(name);
    if (group) return { kind: "values", of: group };
    const declared = this.#declared.get(name);
    if (declared?.isA("Attr")) {
      return { kind: "attribute", name, spelling: qualified ? { as: "any" } : spellingOf(declared) };
    }
    // The parser lists regions and successors as they come, so they must come in their declared order.
    if (this.#regionsLeft[0]?.name === name) return this.#region(this.#regionsLeft.shift());
    if (this.#successorsLeft[0]?.name === name) {
      return { kind: "successor", ...(this.#successorsLeft.shift()?.arity && { many: true }) };
    }
    throw new Untranslatable(declared ? `the property ${name}` : `the place of ${name} in the format`);
  }
}

/** An op's declarative assembly format in our notation, or what stands in the way. Undefined where it has none. */
export function importSyntax(op: OdsRecord, facts: OpFacts): SyntaxElement[] | { untranslated: string } | undefined {
  const format = op.text("assemblyFormat");
  if (format === undefined) return undefined;
  try {
    const translator = new Translator(format, op, facts);
    const elements = [...translator.whole(), ...inferenceSteps(facts, translator.typed)];
    if (facts.traits.includes("AttrSizedOperandSegments")) elements.push({ kind: "segment-sizes", of: "operands" });
    if (facts.traits.includes("AttrSizedResultSegments")) elements.push({ kind: "segment-sizes", of: "results" });
    return elements;
  } catch (error) {
    if (error instanceof Untranslatable) return { untranslated: error.message };
    throw error;
  }
}
