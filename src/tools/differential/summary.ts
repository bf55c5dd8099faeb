import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Comparison, Outcome } from "./compare.ts";

const having = (comparisons: readonly Comparison[], outcome: Outcome) =>
  comparisons.filter((each) => each.outcome === outcome);

function rejections(comparisons: readonly Comparison[], varies: Comparison["varies"]) {
  const varied = comparisons.filter((each) => each.varies === varies);
  const caught = having(varied, "caught").length;
  const all = caught + having(varied, "missed").length;
  const share = all === 0 ? 1 : caught / all;
  return { share, text: `${caught} of ${all} caught (${(Math.floor(share * 10_000) / 100).toFixed(2)}%)` };
}

export const holds = (comparisons: readonly Comparison[], leastCaught: number): boolean =>
  having(comparisons, "false error").length === 0 && rejections(comparisons, "elements").share >= leastCaught;

/** The largest groups first, each with its size and what `describe` says of it. */
function tally(
  comparisons: readonly Comparison[],
  keyOf: (each: Comparison) => string,
  describe: (group: readonly Comparison[]) => string,
): string[] {
  return [...groupBy(comparisons, keyOf)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key, group]) => `    ${group.length} × ${key}: ${describe(group).slice(0, 220)}`);
}

const byOp = (comparisons: readonly Comparison[], shown: number) =>
  tally(
    comparisons,
    ({ op }) => op,
    (group) => group[0]?.detail ?? "",
  ).slice(0, shown);

export function fixSummary(dialect: string, fixed: readonly Comparison[], shown: number): string {
  const count = (outcome: Outcome) => having(fixed, outcome).length;
  return [
    `${dialect}: fixes left ${counted(fixed.length, "program")} without errors`,
    `  accepted: ${count("accepted")}`,
    `  rejected: ${count("missed")}`,
    ...byOp(having(fixed, "missed"), shown),
    `  differences between versions: ${count("version difference")}`,
    `  the verifier crashed: ${count("verifier crashed")}`,
  ].join("\n");
}

export function summary(
  dialect: string,
  ops: readonly string[],
  comparisons: readonly Comparison[],
  shown: number,
): string {
  const built = new Set(comparisons.map(({ op }) => op));
  const unbuilt = ops.filter((op) => !built.has(op));
  const missed = (varies: string) =>
    byOp(
      having(comparisons, "missed").filter((each) => each.varies === varies),
      shown,
    );
  const [falseErrors, versions] = [having(comparisons, "false error"), having(comparisons, "version difference")];
  return [
    `${dialect}: ${counted(comparisons.length, "program")} for ${built.size} of ${counted(ops.length, "op")}`,
    `  false errors: ${falseErrors.length} in ${having(comparisons, "accepted").length + falseErrors.length} legal programs`,
    ...byOp(falseErrors, shown),
    `  element-type rejections: ${rejections(comparisons, "elements").text}`,
    ...missed("elements"),
    `  shape and attribute rejections: ${rejections(comparisons, "shapes").text}`,
    ...missed("shapes"),
    `  differences between versions: ${versions.length}`,
    ...tally(
      versions,
      ({ detail }) => detail,
      (group) => [...new Set(group.map(({ op }) => op))].join(" "),
    ),
    `  the verifier crashed: ${having(comparisons, "verifier crashed").length}`,
    `  not built: ${unbuilt.join(" ") || "none"}`,
  ].join("\n");
}
