import { f64, quantizedType, storageRange, unknownType } from "../../ast/make-type.ts";
import type { QuantizedStorage, QuantizedType, Type } from "../../ast/types.ts";
import { numberAttribute } from "../build/number-literals.ts";
import { excerpt, ParseFault, syntaxFault } from "../faults.ts";
import * as t from "../scan/tokens.ts";
import { readScaleList } from "../shortcuts/scale-list.ts";
import { BaseGrammar } from "./base-grammar.ts";

type Parts = Omit<QuantizedType, "kind" | "text">;

interface Parameters {
  readonly scales: number[];
  readonly zeroPoints: number[];
}

const STORAGE_NAME = /^(i|si|u|ui)(\d+)$/;
/** Since MLIR 23 three small floats may be storage too, and so may a dialect's type. No rule knows their ranges. */
const OTHER_STORAGE = /^(?:f8E5M2$|f8E4M3FN$|f4E2M1FN$|!)/;
const MANY_SCALES = 16;
const NO_PARAMETERS = { scales: [], zeroPoints: [] };

/** The `!quant` types. Only their grammar is enforced here; the rules of `quant/` judge their values. */
export abstract class QuantGrammar extends BaseGrammar {
  protected readonly quantized = this.nestingRule("quantized", (): Type => {
    const name = this.CONSUME(t.QuantType);
    return this.ACTION(() => this.quantizedOnce(name));
  });

  /** A type with thousands of scales is repeated at each use, so each distinct text is parsed once. */
  private quantizedOnce(name: t.Token): Type {
    const { state, scanner } = this;
    if (this.next.tokenType !== t.Less) throw this.expected("'<'");
    const open = this.next.startOffset;
    this.balanced();
    const span = this.spanFrom(name);
    const spelling = scanner.text.slice(span.start, span.end);
    const known = state.quantizedByText.get(spelling);
    if (known) return known;
    const { depth } = state.aliases;
    let type: Type = unknownType;
    try {
      this.seek(open + 1);
      if (!OTHER_STORAGE.test(this.next.image)) {
        const parts = this.partsOf(name.image);
        if (this.next.startOffset !== span.end - 1) throw this.expected("'>'");
        // Where equal types are spelt alike, thousands of scales need not be written out a second time.
        const text =
          state.source.generated?.spellsTypesAlike && parts.scales.length > MANY_SCALES ? spelling : undefined;
        if (parts.expressed?.kind !== "unknown") type = state.types.share(quantizedType(parts, text));
      }
    } catch (fault) {
      if (!(fault instanceof ParseFault) || fault.finding?.rule !== "syntax/invalid") throw fault;
      const message = `in this ${name.image} type: ${fault.finding.message}`;
      const unspaced = spelling.replace(/\s+/g, "");
      if (!state.quantizedByText.has(unspaced))
        state.tree.report({ ...fault.finding, rule: "quant/type-syntax", message });
      state.quantizedByText.set(unspaced, type);
      state.aliases.depth = depth;
    }
    this.seek(span.end);
    state.quantizedByText.set(spelling, type);
    if (type.kind === "quantized") state.quantizedTypes.push({ type, span });
    return type;
  }

  private partsOf(name: string): Parts {
    if (name === "!quant.uniform") return this.uniform();
    return name === "!quant.any" ? this.anyQuantized() : this.calibrated();
  }

  private readonly storage = this.RULE("storage", (): QuantizedStorage => {
    const name = this.CONSUME(t.Word, { ERR_MSG: "a storage type such as i8" });
    const full = this.ACTION(() => {
      const [, prefix, width] = STORAGE_NAME.exec(name.image) ?? [];
      if (prefix === "si") return { ...storageRange(true, Number(width)), spelledSigned: true as const };
      if (prefix) return storageRange(!prefix.startsWith("u"), Number(width));
      const message = `the storage type must be an integer type, not ${excerpt(name.image)}`;
      throw syntaxFault(t.spanOf(name), message, "use a storage type such as i8, u8 or i32");
    });
    const narrowed = this.OPTION(() => {
      this.CONSUME(t.Less);
      const min = this.SUBRULE(this.integer);
      this.CONSUME(t.Colon);
      const max = this.SUBRULE2(this.integer);
      this.CONSUME(t.Greater);
      return { ...full, min, max };
    });
    return narrowed ?? full;
  });

  private readonly real = this.RULE("real", (): number => {
    const first = this.next;
    const literal = this.SUBRULE(this.number);
    return this.ACTION(() => {
      const number = numberAttribute(literal, f64);
      const message = `expected a float literal, but found ${excerpt(literal)}`;
      if ("message" in number) throw syntaxFault(this.spanFrom(first), message, number.help);
      return number.kind === "float" ? number.value : Number.NaN;
    });
  });

  private readonly scaleAndZeroPoint = this.RULE("scaleAndZeroPoint", (into: Parameters): void => {
    const scale = this.SUBRULE(this.real);
    const zeroPoint = this.OPTION(() => {
      this.CONSUME(t.Colon);
      return this.SUBRULE(this.integer);
    });
    this.ACTION(() => {
      into.scales.push(scale);
      into.zeroPoints.push(zeroPoint ?? 0);
    });
  });

  /** Gives the shape of the list. */
  private readonly parameterList = this.RULE("parameterList", (into: Parameters): number[] => {
    const rows: number[][] = [];
    const open = this.CONSUME(t.LBrace);
    this.ACTION(() => this.state.aliases.descend(open));
    this.AT_LEAST_ONE_SEP({
      SEP: t.Comma,
      ERR_MSG: "a scale",
      DEF: () => {
        const nested = this.OR<unknown>({
          DEF: [
            { ALT: () => this.SUBRULE(this.scaleAndZeroPoint, { ARGS: [into] }) },
            { ALT: () => this.SUBRULE(this.parameterList, { ARGS: [into] }) },
          ],
          ERR_MSG: "a scale",
        });
        rows.push(Array.isArray(nested) ? nested : []);
      },
    });
    this.CONSUME(t.RBrace, { ERR_MSG: "',' or '}'" });
    return this.ACTION(() => {
      this.state.aliases.depth--;
      const [first = []] = rows;
      if (rows.every((row) => String(row) === String(first))) return [rows.length, ...first];
      throw syntaxFault(this.spanFrom(open), "the rows of scales differ in length or depth");
    });
  });

  private readonly blockSizes = this.RULE("blockSizes", () => {
    const blocks: { axis: number; size: number }[] = [];
    this.CONSUME(t.LBrace);
    this.MANY_SEP({
      SEP: t.Comma,
      DEF: () => {
        const axis = this.SUBRULE(this.integer);
        this.CONSUME(t.Colon);
        blocks.push({ axis, size: this.SUBRULE2(this.integer) });
      },
    });
    this.CONSUME(t.RBrace);
    return blocks;
  });

  private readonly uniform = this.RULE("uniform", (): Parts => {
    const storage = this.SUBRULE(this.storage);
    this.CONSUME(t.Colon, { ERR_MSG: "':' and the expressed type" });
    const expressed = this.SUBRULE(this.type);
    const parameters: Parameters = { scales: [], zeroPoints: [] };
    const common = { storage, expressed, ...parameters };
    const perTensor = (): Parts => {
      this.CONSUME(t.Comma);
      this.SUBRULE(this.scaleAndZeroPoint, { ARGS: [parameters] });
      return { scheme: "per-tensor", ...common };
    };
    const perSlice = (): Parts => {
      this.CONSUME2(t.Colon);
      const slices = this.OR2<Partial<Parts>>({
        DEF: [
          { ALT: () => ({ axis: this.SUBRULE(this.integer) }) },
          { ALT: () => ({ blocks: this.SUBRULE(this.blockSizes) }) },
        ],
        ERR_MSG: "the quantized axis",
      });
      this.CONSUME2(t.Comma);
      const open = this.next;
      const plain = this.ACTION(() => (slices.blocks ? undefined : readScaleList(this.scanner.text, open.startOffset)));
      if (plain) {
        const { end, ...listed } = plain;
        this.seek(end);
        return { scheme: "per-axis", ...common, ...slices, ...listed };
      }
      const scalesShape = this.SUBRULE(this.parameterList, { ARGS: [parameters] });
      return this.ACTION(() => {
        if (slices.blocks) return { scheme: "sub-channel", ...common, ...slices, scalesShape };
        if (scalesShape.length === 1) return { scheme: "per-axis", ...common, ...slices };
        throw syntaxFault(this.spanFrom(open), "the scales of one axis must be a flat list");
      });
    };
    return this.OR({ DEF: [{ ALT: perTensor }, { ALT: perSlice }], ERR_MSG: "',' and a scale" });
  });

  private readonly anyQuantized = this.RULE("anyQuantized", (): Parts => {
    const storage = this.SUBRULE(this.storage);
    const expressed = this.OPTION(() => {
      this.CONSUME(t.Colon);
      return this.SUBRULE(this.type);
    });
    return { scheme: "any", storage, expressed, ...NO_PARAMETERS };
  });

  private readonly calibrated = this.RULE("calibrated", (): Parts => {
    const expressed = this.SUBRULE(this.type);
    this.CONSUME(t.Less, { ERR_MSG: "'<' and the calibrated range" });
    const min = this.SUBRULE(this.real);
    this.CONSUME(t.Colon);
    const max = this.SUBRULE2(this.real);
    this.CONSUME(t.Greater);
    return { scheme: "calibrated", storage: undefined, expressed, calibratedRange: [min, max], ...NO_PARAMETERS };
  });
}
