// Runs each StableHLO and chlo op with each element type on XLA:CPU, and writes the table of what happened.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parentOp, symbolName } from "../../../ast/navigation.ts";
import { groupBy } from "../../../collections/group-by.ts";
import { builtinDialects } from "../../../dialects/dialects.ts";
import { parseModule } from "../../../parser/parse-module.ts";
import { SourceText } from "../../../source/source-text.ts";
import { caseOf, type HloRow, rowNameOf } from "../../../targets/hlo-support.ts";
import { type Judge, makeJudge, type Verdict } from "../../differential/judge.ts";
import { findSeeds, unknownToVerifier } from "../../differential/programs.ts";
import type { Specimen } from "../../differential/specimen.ts";
import { specimenOf, type WrittenSeed } from "../../differential/written-seeds.ts";
import { outputOf, scriptCommand } from "../../script.ts";
import { customCallFamily, type Family, familiesOf } from "./trials.ts";

const OUTPUT = new URL("../../../tables/generated/targets/xla-hlo.json", import.meta.url);

/** These replace seeds that verify, but cannot run or would be optimized away. */
const OWN_SEEDS: readonly WrittenSeed[] = [
  ["stablehlo.collective_permute", "2xf32 -> 2xf32", "source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>"],
  ["stablehlo.torch_index_select", "4x3xf32, 2xi32 -> 2x3xf32", "dim = 0, batch_dims = 0"],
  ["stablehlo.iota", "-> 2x3xf32", "iota_dimension = 1"],
  ["stablehlo.reduce_precision", "2xf32 -> 2xf32", "exponent_bits = 2 : i32, mantissa_bits = 1 : i32"],
  ["stablehlo.rng_bit_generator", "2xui64 -> 2xui64, 4xf32", "rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>"],
];

/** The plain uses of ops whose seeds are complex, batched or dilated. Both are tried. */
const FURTHER_SEEDS: readonly WrittenSeed[] = [
  ...["abs", "real", "imag"].map((name): WrittenSeed => [`stablehlo.${name}`, "2xf32 -> 2xf32"]),
  [
    "stablehlo.dot_general",
    "16x32xf32, 32x16xf32 -> 16x16xf32",
    "dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>",
  ],
  [
    "stablehlo.convolution",
    "1x8x8x4xf32, 3x3x4x8xf32 -> 1x6x6x8xf32",
    "dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1, batch_group_count = 1",
  ],
];

/** They wait for a host, depend on what the caller has registered, or need their shapes refined first. */
const NOT_RUN = /\.(?:infeed|outfeed|send|recv|custom_call|dynamic_iota)$/;

/** A seed with bf16 is one that mixes two float types, which a row cannot tell apart. */
const canRun = ({ op, inputs, results, attributes }: Specimen): boolean =>
  !NOT_RUN.test(op) &&
  results.length > 0 &&
  !/algorithm = #stablehlo.dot/.test(attributes) &&
  [...inputs, ...results].every((type) => /^tensor<[^?*!]*$/.test(type) && !type.includes("bf16"));

function seedsFor(verify: Judge): Specimen[] {
  const all = ["stablehlo", "chlo"].flatMap((dialect) => builtinDialects.opNames(dialect));
  const skipped = [...unknownToVerifier(all, verify), ...OWN_SEEDS.map(([op]) => op)];
  const ops = all.filter((op) => !skipped.includes(op));
  return [...findSeeds(ops, verify, canRun), ...[...OWN_SEEDS, ...FURTHER_SEEDS].map(specimenOf)];
}

function trialOf(text: string, verdict: Verdict | undefined) {
  const { ops } = parseModule(new SourceText("trial", text)).module;
  const op = ops.find((each) => symbolName(parentOp(each) ?? each) === "main" && each.name !== "func.func");
  return op ? { row: rowNameOf(op), types: caseOf(op), verdict } : [];
}

/** XLA tripped over its own rewrites, which may depend on the shape or on the ops around. */
const INTERNAL_ERROR = /^INTERNAL|\[hlo verifier\].*Failed after/s;

/** A case counts only where all its trials agree. A crash or an internal error never counts. */
function rowOf(trials: readonly { readonly types: string; readonly verdict: Verdict | undefined }[]): HloRow {
  const cases = [...groupBy(trials, ({ types }) => types)];
  const where = (holds: (verdict: Verdict | undefined) => boolean) =>
    cases.flatMap(([types, alike]) => (alike.every(({ verdict }) => holds(verdict)) ? types : [])).join(" ") ||
    undefined;
  return {
    works: where((verdict) => verdict === null),
    fails: where((verdict) => typeof verdict === "string" && !INTERNAL_ERROR.test(verdict)),
  };
}

const { jaxlib, cache } = scriptCommand("tables:hlo")
  .requiredOption("--jaxlib <python>", "an interpreter that has jax and jaxlib")
  .option("--cache <folder>", "remember the trials there; use a new folder for a new version")
  .parse()
  .opts<{ jaxlib: string; cache?: string }>();

const [verify, run] = [makeJudge("jaxlib", jaxlib, cache), makeJudge("xla", jaxlib, cache)];
const [version, ...calls] = outputOf(jaxlib, [fileURLToPath(new URL("./linear_algebra.py", import.meta.url))])
  .trim()
  .split("\n");
const families: Family[] = [...seedsFor(verify).flatMap(familiesOf), ...[...new Set(calls)].map(customCallFamily)];
const complaints = verify(families.flat());
const legal = families.flat().filter((_, at) => complaints[at] === null);
const verdicts = new Map(run(legal).map((verdict, at) => [legal[at], verdict]));
const trials = families
  .filter((family) => family.some((text) => verdicts.get(text) === null))
  .flatMap((family) => family.flatMap((text) => (verdicts.has(text) ? trialOf(text, verdicts.get(text)) : [])));
const rows = [...groupBy(trials, ({ row }) => row)].sort(([a], [b]) => (a < b ? -1 : 1));
const tried = { ops: rows.length, cases: new Set(trials.map(({ row, types }) => `${row} ${types}`)).size };
const lines = rows.map(([name, own]) => `${JSON.stringify(name)}:${JSON.stringify(rowOf(own))}`);
writeFileSync(
  OUTPUT,
  `{\n"upstream":"jaxlib ${version}",\n"tried":${JSON.stringify(tried)},\n"ops":{\n${lines.join(",\n")}\n}\n}\n`,
);
console.log(`${tried.ops} ops, ${tried.cases} cases`);
