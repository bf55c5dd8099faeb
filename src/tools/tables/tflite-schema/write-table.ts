// Writes tables/generated/tflite-schema.json from LiteRT's schema.fbs.
import { writeFileSync } from "node:fs";
import { UserError } from "../../../diagnostics/user-error.ts";
import { outputOf, scriptCommand } from "../../script.ts";
import { parseSchema } from "./parse-schema.ts";

/** The schema does not say which options belong to a builtin. These are the ones not named after it. */
const SHARED_OPTIONS: Readonly<Record<string, RegExp>> = {
  Pool2DOptions: /_POOL_2D$/,
  ReducerOptions: /^(MEAN|SUM|REDUCE_(PROD|MAX|MIN|ANY|ALL))$/,
  L2NormOptions: /^L2_NORMALIZATION$/,
  SequenceRNNOptions: /^UNIDIRECTIONAL_SEQUENCE_RNN$/,
  Conv3DOptions: /^CONV_3D_TRANSPOSE$/,
  RandomOptions: /^(RANDOM_|MULTINOMIAL)/,
};

const [repository = ""] = scriptCommand("tables:tflite-schema")
  .argument("<litert>", "a clone of google-ai-edge/LiteRT")
  .parse().args;
const git = (...args: string[]) => outputOf("git", args, { cwd: repository });

const schema = parseSchema(git("show", "HEAD:tflite/converter/schema/schema.fbs"));
const optionTables = [schema.unions.BuiltinOptions ?? [], schema.unions.BuiltinOptions2 ?? []]
  .flat()
  .filter((name) => Object.keys(schema.tables[name] ?? {}).length > 0);

const options: Record<string, string> = {};
for (const builtin of schema.enums.BuiltinOperator?.names ?? []) {
  const own = `${builtin.replaceAll("_", "")}OPTIONS`;
  const table = optionTables.find((name) => name.toUpperCase() === own || SHARED_OPTIONS[name]?.test(builtin));
  if (table) options[builtin] = table;
}
const unclaimed = optionTables.filter((name) => !Object.values(options).includes(name));
if (unclaimed.length > 0) throw new UserError(`no builtin has ${unclaimed.join(", ")}; add to SHARED_OPTIONS`);

const upstream = git("log", "-1", "--abbrev=12", "--format=LiteRT %as (google-ai-edge/LiteRT %h)").trim();
const rows = (entries: object) => Object.entries(entries).map(([name, row]) => `"${name}":${JSON.stringify(row)}`);
const sections = Object.entries({ ...schema, options }).map(
  ([name, each]) => `"${name}":{\n${rows(each).join(",\n")}\n}`,
);
writeFileSync(
  new URL("../../../tables/generated/tflite-schema.json", import.meta.url),
  `{"upstream":"${upstream}",\n${sections.join(",\n")}}\n`,
);
