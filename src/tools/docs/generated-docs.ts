import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema, sharedSchemas } from "../../config/schema.ts";
import { rulePages } from "./rule-pages.ts";

/** Each block of text in the README is what the command above it prints. */
function readmeWithRealOutput(): string {
  return readFileSync("README.md", "utf8").replace(
    /(node (bin\/\S+ \S+).*?```text\n).*?(?=```)/gs,
    (_, before, command) => {
      const { stdout } = spawnSync(process.execPath, [...command.split(" "), "--no-color"], { encoding: "utf8" });
      return before + stdout;
    },
  );
}

/** The pages that are made from the code, by their path from the project's root. */
export const generatedDocs = (): Record<string, string> => ({
  "README.md": readmeWithRealOutput(),
  ...rulePages(),
  "docs/mlir-lint.schema.json": `${JSON.stringify(configJsonSchema(), null, 2)}\n`,
});

/** Matches a key with a `*` at the end of its group, its name or both. Only the linter can tell if it matches a rule. */
function rulePatternKey(): string {
  // Strict validators refuse a schema in which a listed key also matches a pattern.
  const listed = Object.keys(sharedSchemas.rules.entries).filter((key) => key.endsWith("*"));
  const word = "[a-z0-9-]";
  return `^(?!(${listed.join("|").replaceAll("*", "\\*")})$)(${word}*\\*(/${word}+)?|(${word}+|${word}*\\*)/${word}*\\*)$`;
}

function configJsonSchema() {
  const { $schema, ...schema } = toJsonSchema(configSchema, {
    definitions: sharedSchemas,
    overrideSchema: ({ valibotSchema, jsonSchema }) =>
      valibotSchema === sharedSchemas.rules && !jsonSchema.$ref
        ? { ...jsonSchema, patternProperties: { [rulePatternKey()]: { $ref: "#/$defs/level" } } }
        : undefined,
  });
  return { $schema, title: "mlir-lint.json", ...schema };
}
