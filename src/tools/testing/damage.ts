// The property that every reader of a binary format must hold. `DAMAGED_RUNS` makes a run longer.
import fc from "fast-check";
import { defaultSettings } from "../../config/settings.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { lintSource } from "../../engine/lint-source.ts";
import { Run } from "../../engine/run.ts";
import type { SourceText } from "../../source/source-text.ts";

const RUNS = Number(process.env.DAMAGED_RUNS ?? 1500);

/** A little-endian word of `width` bytes that overwrites the file's word number `at`, which wraps around. */
interface Edit {
  readonly at: number;
  readonly word: number;
  readonly width: number;
}

interface Trial {
  readonly files: readonly Buffer[];
  readonly edit: fc.Arbitrary<Edit>;
  read(bytes: Buffer): SourceText;
  /** The rules that must find nothing in what is read. */
  readonly forbidden: RegExp;
  readonly seed: number;
}

function damaged(file: Buffer, edits: readonly Edit[]): Buffer {
  const bytes = Buffer.from(file);
  for (const { at, word, width } of edits) {
    const start = (at % Math.floor(bytes.length / width)) * width;
    bytes.writeIntLE(Number(BigInt.asIntN(8 * width, BigInt(word))), start, width);
  }
  return bytes;
}

/**
 * Throws unless each damaged file is refused with a UserError, or is read without a forbidden finding.
 * Gives the share of the rarer outcome, by which a test shows that it saw both.
 */
export function rarerOutcomeOfDamage({ files, edit, read, forbidden, seed }: Trial): number {
  const run = new Run();
  let refused = 0;
  const holds = (file: Buffer, edits: Edit[]) => {
    try {
      const { diagnostics } = lintSource(read(damaged(file, edits)), defaultSettings, run);
      const found = diagnostics.find(({ rule }) => forbidden.test(rule));
      if (found) throw new Error(`${found.rule}: ${found.message}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refused++;
    }
  };
  const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
  fc.assert(fc.property(fc.constantFrom(...files), edits, holds), { seed, numRuns: RUNS });
  return Math.min(refused, RUNS - refused) / RUNS;
}
