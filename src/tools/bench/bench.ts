// npm run bench -- [PART…] --inputs FOLDER [--python PATH] [--rounds N]
// Prints Markdown tables, and exits 1 if a figure is past its bound. See docs/performance.md.
import { spawnSync } from "node:child_process";
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { outputOf } from "../script.ts";
import { costsOfEdits, EDITED, MOST_GROWTH, MOST_MILLISECONDS, WITH_ERRORS } from "./editing.ts";
import { linalgProgram } from "./linalg-program.ts";
import { type Command, type Cost, compare, inShell, lint, measure, median } from "./measure.ts";
import { EXTREMES, GROWING, withLocations } from "./programs.ts";
import { GROWING_SHARDED } from "./sharded-programs.ts";
import { ANALYZE_IN_PYTHON, mobileNetSized, writeGigabyteModel } from "./tflite.ts";
import { HALF_STEPS, MOST_FOR_NUMBERS, repeatedModule } from "./training-steps.ts";
import { writeDistinctWeights } from "./weights.ts";
import { WIDE } from "./wide-programs.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    inputs: { type: "string", default: "../shared" },
    "mlir-opt": { type: "string", default: "mlir-opt-22" },
    python: { type: "string" },
    rounds: { type: "string", default: "5" },
  },
});

const folder = mkdtempSync(join(tmpdir(), "mlir-lint-bench-"));
const rounds = Number(flags.rounds);
const MLIR_OPT = [
  flags["mlir-opt"],
  "--allow-unregistered-dialect",
  "--mlir-disable-threading",
  "--emit-bytecode",
  "-o",
  "/dev/null",
];
const VERIFY_IN_PYTHON =
  "import sys, tensorflow as tf; tf.mlir.experimental.run_pass_pipeline(open(sys.argv[1]).read(), '')";

const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const heading = (...cells: string[]) => console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);
const costText = ({ cpuSeconds, peakMegabytes }: Cost) => `${cpuSeconds.toFixed(2)} s, ${peakMegabytes.toFixed(0)} MB`;

function bounded(figure: number, bound: number | undefined, digits = 2): string {
  if (bound === undefined) return figure.toFixed(digits);
  if (!(figure <= bound)) process.exitCode = 1;
  return `${figure.toFixed(digits)} (${figure <= bound ? "at most" : "PAST"} ${bound})`;
}

function written(name: string, content: string | Buffer): string {
  const path = join(folder, name);
  writeFileSync(path, content);
  return path;
}

function generated(kind: string, megabytes: number): string {
  const path = join(folder, `${kind}.mlir`);
  const file = openSync(path, "w");
  const generator = join(flags.inputs, "bench/generate.mjs");
  const { status } = spawnSync(process.execPath, [generator, kind, String(megabytes)], {
    stdio: ["ignore", file, "inherit"],
  });
  // Or the disk would be written to while the first rounds are timed.
  fsyncSync(file);
  closeSync(file);
  if (status !== 0) throw new Error(`${generator} failed; name its folder's parent with --inputs`);
  return path;
}

const unzipped = (path: string) => gunzipSync(readFileSync(join(flags.inputs, path)));

function folderOf(name: string, contents: readonly (Buffer | string)[]): string {
  const path = join(folder, name);
  mkdirSync(path, { recursive: true });
  for (const [at, content] of contents.entries()) writeFileSync(join(path, `${at}.mlir`), content);
  return path;
}

const copiesOf = (content: Buffer, count: number) => folderOf(`${count}-copies`, new Array(count).fill(content));

function casesOf(suite: string): string[] {
  const rows = unzipped(`conformance/suites/${suite}.jsonl.gz`).toString().trim().split("\n");
  return rows.map((each) => JSON.parse(each).text);
}

const RATIOS = ["Input", "mlir-lint", "Reference", "CPU time, ratio", "Elapsed time, ratio", "Peak memory, ratio"];
const smallModel = () => unzipped("conformance/tf-models/tf_cnn.mlir.gz");

function against(name: string, ours: Command, reference: Command, bounds: number[], times = rounds): void {
  const [own, other] = compare([ours, reference], times, folder);
  if (!own || !other) return;
  const memory = bounded(own.peakMegabytes / other.peakMegabytes, bounds[1]);
  row(
    name,
    costText(own),
    costText(other),
    bounded(own.cpuSeconds / other.cpuSeconds, bounds[0], 3),
    (own.wallSeconds / other.wallSeconds).toFixed(3),
    memory,
  );
}

function speed(): void {
  heading(...RATIOS);
  const file = (name: string, path: string, bounds: number[]) => against(name, lint(path), [...MLIR_OPT, path], bounds);
  file("30 MB of ops", generated("ops", 30), [1.25, 1]);
  file("30 MB of linalg on tensors", written("linalg.mlir", linalgProgram(30)), [1.25, 1]);
  file("200 MB of weights", generated("weights", 200), [0.75, 0.5]);

  const small = written("small.mlir", smallModel());
  // One run is too short for the clock's hundredths.
  const twenty = (command: Command) => inShell('for _ in $(seq 20); do "$@" || exit; done', command);
  against("A model of 52 ops, 20 times", twenty(lint(small)), twenty([...MLIR_OPT, small]), [4.5, 1]);

  const step = written("step.mlir", unzipped("bench/transformer-train.mlir.gz"));
  const name = "A real training step, 186,000 ops";
  if (flags.python) against(name, lint(step), [flags.python, "-c", VERIFY_IN_PYTHON, step], [0.25]);
  else row(name, "not run: pass --python", "", "", "", "");
}

function folders(): void {
  heading(...RATIOS);
  // Some of upstream's tests have faults that the verifier lets through, and mlir-opt cannot read all of them.
  const inFolder = (name: string, path: string) => {
    const oneEach = inShell(`for file in "${path}"/*.mlir; do "$@" "$file"; done; true`, MLIR_OPT);
    against(name, inShell('"$@" || [ $? = 1 ]', lint(path)), oneEach, [0.05], 1);
  };
  inFolder("2,000 copies of the model of 52 ops", copiesOf(smallModel(), 2000));
  const tests = ["tf-valid", "stablehlo-valid"].flatMap(casesOf).slice(0, 2000);
  inFolder("2,000 different small files", folderOf("tests", tests));
}

function size(): void {
  heading("700 MB of weights", "CPU time, s", "Peak memory, MB", "Fault on the last line");
  const path = generated("weights", 700);
  writeFileSync(path, '"tf.NoOp"(%missing) : (i1) -> ()\n', { flag: "a" });
  const lastLine = Number.parseInt(spawnSync("wc", ["-l", path], { encoding: "utf8" }).stdout, 10);
  const commands = {
    "From a file": lint("--format", "short", path),
    "From a pipe": inShell(`cat "${path}" | "$@"`, lint("--format", "short", "-")),
  };
  for (const [name, command] of Object.entries(commands)) {
    const cost = measure(command, folder);
    const found = readFileSync(join(folder, "output.txt"), "utf8").includes(`:${lastLine}:11: error`);
    if (!found) process.exitCode = 1;
    row(name, cost.cpuSeconds.toFixed(2), bounded(cost.peakMegabytes, 300, 0), found ? "found there" : "MISPLACED");
  }
}

function tenfold(name: string, small: Command, large: Command, bound = 11): void {
  const [one, ten] = compare([small, large], Math.min(rounds, 3), folder, 1);
  if (!one || !ten) return;
  const ratios = [ten.cpuSeconds / one.cpuSeconds, ten.peakMegabytes / one.peakMegabytes];
  row(name, costText(one), costText(ten), ...ratios.map((ratio) => bounded(ratio, bound, 1)));
}

/** The training step with a location on each op: by an alias, and written out. */
function locations(): void {
  heading(...RATIOS);
  const { aliased, inline } = withLocations(unzipped("bench/transformer-train.mlir.gz").toString());
  against(
    "Locations inline, against aliases",
    lint(written("inline.mlir", inline)),
    lint(written("aliased.mlir", aliased)),
    [1.4],
  );
}

function wide(): void {
  heading("Ten times as many", "Small", "Large", "CPU time, ratio", "Peak memory, ratio");
  const shaped = (...args: string[]) => outputOf(process.execPath, [join(flags.inputs, "bench/wide.mjs"), ...args]);
  const given = shaped()
    .trim()
    .split("\n")
    .map((shape) => [shape.replaceAll("-", " "), (count: number) => shaped(shape, String(count))] as const);
  for (const [name, make] of [...given, ...Object.entries(WIDE)]) {
    const ofSize = (count: number) => lint("--target", "tflite", written(`${count}.mlir`, make(count)));
    tenfold(name, ofSize(4000), ofSize(40_000), 12);
  }
}

function growth(): void {
  heading("Ten times", "Small", "Large", "CPU time, ratio", "Peak memory, ratio");
  for (const [name, make] of Object.entries({ ...GROWING, ...GROWING_SHARDED })) {
    tenfold(name, lint(written("one.mlir", make(10_000))), lint(written("ten.mlir", make(100_000))));
  }
  tenfold("more files", lint(copiesOf(smallModel(), 500)), lint(copiesOf(smallModel(), 5000)));
}

function extremes(): void {
  heading("Input, under a 1 GB heap", "Seconds", "Peak memory, MB", "Exit code");
  for (const [name, { text, errors }] of Object.entries(EXTREMES)) {
    const [node = "", ...args] = lint("--format", "json", written("extreme.mlir", text(1)));
    const cost = measure([node, "--max-old-space-size=1024", ...args], folder);
    const right = cost.exitCode === (errors.length > 0 ? 1 : 0);
    if (!right) process.exitCode = 1;
    row(
      name,
      bounded(cost.wallSeconds, 20, 1),
      cost.peakMegabytes.toFixed(0),
      `${cost.exitCode}${right ? "" : " WRONG"}`,
    );
  }
}

function tflite(): void {
  heading(...RATIOS);
  const [name, model] = ["A .tflite model of MobileNet's size", written("mobilenet.tflite", mobileNetSized())];
  if (flags.python) against(name, lint(model), [flags.python, "-c", ANALYZE_IN_PYTHON, model], [0.1]);
  else row(name, "not run: pass --python", "", "", "", "");

  heading("Input", "CPU time, s", "Peak memory, MB");
  const large = join(folder, "large.tflite");
  writeGigabyteModel(large);
  const [cost] = compare([lint(large)], rounds, folder);
  if (cost) row("A .tflite model of 1 GB", bounded(cost.cpuSeconds, 1), bounded(cost.peakMegabytes, 150, 0));
}

function bytecode(): void {
  const convert = (path: string, ...options: string[]) => {
    const output = `${path}${options.join("")}.out`;
    outputOf(flags["mlir-opt"], ["--allow-unregistered-dialect", ...options, path, "-o", output]);
    return output;
  };
  heading(...RATIOS);
  const ops = generated("ops", 30);
  const [located, bare] = [convert(ops, "--emit-bytecode"), convert(ops, "--emit-bytecode", "--strip-debuginfo")];
  against("Bytecode of 30 MB of ops, against its text", lint(bare), lint(ops), [1.5]);
  against("The same, with a location for each op", lint(located), lint(convert(ops, "--mlir-print-debuginfo")), [1.5]);

  heading("200 MB of weights in bytecode", "CPU time, s", "Peak memory, MB");
  const text = join(folder, "weights.mlir");
  writeDistinctWeights(text, 200);
  const weights = convert(text, "--emit-bytecode");
  const commands = {
    "From a file": lint(weights),
    "From a pipe": inShell(`cat "${weights}" | "$@"`, lint("-")),
    "Through gzip": lint(written("weights.gz", gzipSync(readFileSync(weights), { level: 1 }))),
  };
  for (const [name, command] of Object.entries(commands)) {
    const [cost] = compare([command], rounds, folder);
    if (cost) row(name, cost.cpuSeconds.toFixed(2), bounded(cost.peakMegabytes, 150, 0));
  }
}

function numbers(): void {
  heading(...RATIOS);
  for (const { name, path, copies } of HALF_STEPS) {
    const step = written("half-step.mlir", repeatedModule(unzipped(path).toString(), copies));
    const without = lint("--rule", "precision/*=off", step);
    against(`${name}, against no precision rules`, lint(step), without, [MOST_FOR_NUMBERS]);
  }
}

function page(): void {
  const [step, html] = [written("step.mlir", unzipped("bench/transformer-train.mlir.gz")), join(folder, "step.html")];
  const writePage = [...lint().slice(0, 2), "report", step, "--format", "html", "--output", html];
  heading(...RATIOS);
  against("The page of the training step, against its lint", writePage, lint(step), [3]);
  heading("Page", "Size, MB", "Time to open, s");
  const seconds = Number(outputOf("npx", ["tsx", "src/tools/browser/time-to-open.ts", html]));
  row("The training step", bounded(statSync(html).size / 1e6, 5), bounded(seconds, 2));
}

async function editor(): Promise<void> {
  heading(
    "5,000 lines, after an edit",
    "Median time to the diagnostics, ms",
    "Slowest of 30, ms",
    "Median CPU time, ms",
  );
  for (const [name, program] of Object.entries(EDITED)) {
    const costs = await costsOfEdits(program(5000), 30, folder);
    const waits = costs.map(({ milliseconds }) => milliseconds);
    const cpu = median(costs.map(({ cpuMilliseconds }) => cpuMilliseconds));
    row(name, bounded(median(waits), MOST_MILLISECONDS, 0), Math.max(...waits).toFixed(0), cpu.toFixed(0));
  }
  heading("1,000 edits of 1,000 lines", "Peak memory in edits 251 to 500, MB", "In the last 250, MB", "Ratio");
  const sizes = (await costsOfEdits(WITH_ERRORS(1000), 1000, folder)).map(({ megabytes }) => megabytes);
  const [early, late] = [Math.max(...sizes.slice(250, 500)), Math.max(...sizes.slice(-250))];
  row("With 100 errors", early.toFixed(0), late.toFixed(0), bounded(late / early, MOST_GROWTH));
}

const PARTS = new Map(
  Object.entries({ speed, numbers, folders, size, locations, growth, wide, extremes, tflite, bytecode, page, editor }),
);
try {
  for (const name of positionals.length > 0 ? positionals : PARTS.keys()) {
    const part = PARTS.get(name);
    if (!part) throw new Error(`there is no part "${name}"; there are ${[...PARTS.keys()].join(", ")}`);
    await part();
  }
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
} finally {
  rmSync(folder, { recursive: true });
}
