// Holds the all-reduces that `report` expects against those that XLA really inserts.
import { fileURLToPath } from "node:url";
import { parseModule } from "../../../parser/parse-module.ts";
import { profileOf } from "../../../report/precision/profile.ts";
import { SourceText } from "../../../source/source-text.ts";
import { outputOf, parseJsonLines, scriptCommand } from "../../script.ts";

interface Step {
  readonly name: string;
  readonly text: string;
  readonly inserted: readonly { readonly elements: number; readonly groupSize: number }[];
}

/** XLA:CPU widens a bf16 all-reduce, so elements are compared, and not bytes. */
const describe = (elements: number, groupSize: number | null) => `${elements} over ${groupSize}`;

function compare({ name, text, inserted }: Step): string {
  const source = new SourceText(name, text);
  const { expectedAllReduces, lostShardings } = profileOf([parseModule(source).module], source);
  const onlyExpected = expectedAllReduces.flatMap(({ type, bytes, groupSize, count }) =>
    new Array<string>(count).fill(describe(((bytes ?? 0) * 8) / Number(/\d+/.exec(type ?? "")), groupSize)),
  );
  const expected = onlyExpected.length;
  const onlyInserted = inserted.flatMap(({ elements, groupSize }) => {
    const at = onlyExpected.indexOf(describe(elements, groupSize));
    if (at >= 0) onlyExpected.splice(at, 1);
    return at >= 0 ? [] : describe(elements, groupSize);
  });
  return [
    `${name}: ${expected} expected, ${inserted.length} inserted, ${expected - onlyExpected.length} agree`,
    ...onlyExpected.map((each) => `  only expected: ${each}`),
    ...onlyInserted.map((each) => `  only inserted: ${each}`),
    ...lostShardings.map(({ op, line }) => `  lost at ${op}, line ${line}`),
  ].join("\n");
}

const { jaxlib } = scriptCommand("differential:all-reduces")
  .description("Compare the all-reduces that `report` expects with those in the compiled program")
  .requiredOption("--jaxlib <python>", "an interpreter that has jax and jaxlib")
  .parse()
  .opts<{ jaxlib: string }>();

const steps = parseJsonLines<Step>(outputOf(jaxlib, [fileURLToPath(new URL("./steps.py", import.meta.url))]));
for (const step of steps) console.log(compare(step));
