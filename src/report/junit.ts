import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isFailure } from "../diagnostics/failure.ts";
import { printable } from "./escape.ts";
import { detailLines, placeText } from "./finding-text.ts";
import { portablePath } from "./paths.ts";
import type { FileResult, Reporter } from "./reporter.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const xml = (text: string): string => printable(text).replace(/[&<>"]/g, (char) => ENTITIES[char] ?? char);

const SLICE_BYTES = 1 << 16;

type Outcome = "failure" | "error" | "skipped";
type Counts = Record<Outcome | "tests", number>;

function outcomeOf(diagnostic: Diagnostic): Outcome {
  if (isFailure(diagnostic)) return "error";
  return diagnostic.severity === "note" ? "skipped" : "failure";
}

const noCounts = (): Counts => ({ tests: 0, failure: 0, error: 0, skipped: 0 });
const countAttributes = ({ tests, failure, error }: Counts): string =>
  `tests="${tests}" failures="${failure}" errors="${error}"`;

function testSuite({ path, source, diagnostics }: FileResult, totals: Counts): Buffer[] {
  const file = xml(portablePath(path));
  const counts = noCounts();
  let previous = { name: "", repeats: 0 };
  const cases = diagnostics.map((diagnostic) => {
    const { rule, severity, message } = diagnostic;
    const { line, column } = source.position(diagnostic.span.start);
    // GitLab keeps only the first case of a name.
    const name = `${rule} at ${source.generated ? "printed line " : ""}${line}:${column}`;
    previous = { name, repeats: name === previous.name ? previous.repeats + 1 : 1 };
    const outcome = outcomeOf(diagnostic);
    counts[outcome]++;
    const details = detailLines(diagnostic, source).map(xml);
    const text = [`${placeText(file, diagnostic, source)}: ${severity}: ${xml(message)} [${rule}]`, ...details].join(
      "\n",
    );
    return Buffer.from(
      `    <testcase classname="${file}" name="${name}${previous.repeats > 1 ? ` (${previous.repeats})` : ""}" file="${file}"${source.generated ? "" : ` line="${line}"`}>\n` +
        `      <${outcome} type="${severity}" message="${xml(message)}">${text}</${outcome}>\n    </testcase>\n`,
    );
  });
  // A report with no case at all fails some CI services.
  if (cases.length === 0)
    cases.push(Buffer.from(`    <testcase classname="${file}" name="mlir-lint" file="${file}"/>\n`));
  counts.tests = cases.length;
  for (const key of Object.keys(counts) as (keyof Counts)[]) totals[key] += counts[key];
  const opening = `  <testsuite name="${file}" ${countAttributes(counts)} skipped="${counts.skipped}">\n`;
  return [Buffer.from(opening), ...cases, Buffer.from("  </testsuite>\n")];
}

/** JUnit puts the totals first, so the test cases are buffered until the end, outside the JavaScript heap. */
export function createReporter(): Reporter {
  const totals = noCounts();
  const suites: Buffer[] = [];
  return {
    file(result) {
      suites.push(Buffer.concat(testSuite(result, totals)));
      return [];
    },
    *closing() {
      yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="mlir-lint" ${countAttributes(totals)}>\n`;
      const decoder = new TextDecoder();
      for (const suite of suites) {
        for (let at = 0; at < suite.length; at += SLICE_BYTES)
          yield decoder.decode(suite.subarray(at, at + SLICE_BYTES), { stream: true });
      }
      yield "</testsuites>\n";
    },
  };
}
