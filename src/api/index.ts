import { mergeOverrides } from "../config/overrides.ts";
import { parseExtensions, parseOverride } from "../config/parse-config.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { UserError } from "../diagnostics/user-error.ts";
import { builtinDialects } from "../dialects/dialects.ts";
import { lintSource } from "../engine/lint-source.ts";
import { Run } from "../engine/run.ts";
import { toFinding } from "../report/finding.ts";
import { SourceText, withLineFeeds } from "../source/source-text.ts";
import { lintInput } from "../workspace/lint-input.ts";
import { planRun } from "../workspace/plan-run.ts";
import type * as Api from "./mlir-lint.d.ts";

/** All the calls of one program make one run, so that the grammar is built once. */
const run = new Run();

/** Findings quote substrings of the text. The caller gets copies, which do not keep the text in memory. */
const findingsOf = (diagnostics: readonly Diagnostic[], source: SourceText) =>
  structuredClone(diagnostics.map((each) => toFinding(each, source)));

export const lintText: typeof Api.lintText = (text, settings = {}) => {
  if (typeof text !== "string") throw new UserError("lintText takes the MLIR as a string");
  const source = new SourceText("<text>", withLineFeeds(text.replace(/^\uFEFF/, "")));
  const { diagnostics, coverage } = lintSource(source, mergeOverrides([parseOverride(settings)], builtinDialects), run);
  return { diagnostics: findingsOf(diagnostics, source), coverage };
};

export const lintFiles: typeof Api.lintFiles = async (paths, options = {}) => {
  if (!Array.isArray(paths) || paths.length === 0 || paths.some((path) => typeof path !== "string")) {
    throw new UserError("lintFiles takes a list of one or more paths, as strings");
  }
  if (typeof options !== "object" || options === null) throw new UserError("lintFiles takes its settings as an object");
  const { config, extensions, ...settings } = options;
  if (config && typeof config !== "string")
    throw new UserError('"config": expected the path of a config file, or false');
  const override = parseOverride(settings);
  const { inputs } = await planRun(paths, { override, config, extensions: parseExtensions(extensions) });
  const reports: Awaited<ReturnType<typeof Api.lintFiles>> = [];
  for (const input of inputs) {
    const { path, source, diagnostics, coverage } = await lintInput(input, run);
    reports.push({
      path,
      ...(source.generated && { generated: true as const }),
      diagnostics: findingsOf(diagnostics, source),
      coverage,
    });
  }
  return reports;
};
