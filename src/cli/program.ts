import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { PRESETS } from "../config/settings.ts";
import { nearest } from "../diagnostics/suggest.ts";
import { FORMATS } from "../report/formats.ts";
import { TARGET_NAMES } from "../targets/target-name.ts";
import { check } from "./commands/check.ts";
import { extensionList, oneOf, repeatable, ruleSetting, wholeNumber } from "./flag-values.ts";
import { SETTINGS_FLAGS } from "./settings-flags.ts";
import { tell } from "./terminal.ts";

const EXAMPLES = `
Examples:
  mlir-lint                                         every .mlir file under this folder
  mlir-lint model.mlir --target tflite              will the TFLite converter take it?
  mlir-lint model.tflite                            will it load and run, and did int8 harm it?
  mlir-lint model.mlir --unsafe-fixes --diff        what would the fixes change?
  python dump.py | mlir-lint -                      read standard input
  mlir-lint --format sarif --output lint.sarif      a report for CI, and findings on the terminal
  mlir-lint --baseline base.json --update-baseline  accept today's findings
  mlir-lint explain quant/bias-scale                why a rule exists

Exit code: 0 with no error; 1 with errors, or too many warnings or unchecked ops; 2 with
bad usage or config, an unreadable input, no input, or a fault of mlir-lint's own.`;

export const program = new Command("mlir-lint")
  .description("Check the types in MLIR and in .tflite models: TensorFlow, TFLite and StableHLO.")
  .usage("[check] [options] [paths...]\n       mlir-lint <command> [options]")
  .option("-V, --version", "print the version, and the upstream versions of the tables")
  .configureOutput({
    outputError: (text) => tell(text.replace(/^error: |\n$/g, "").replace("\n(Did you", " (Did you")),
  })
  .exitOverride();

const textOrJson = () => new Option("--format <name>", "pretty or json").argParser(oneOf(["pretty", "json"]));

const extensions = () =>
  new Option(
    "--ext <list>",
    "the endings that a folder stands for, such as mlir,mlirbc,tflite; mlir by default",
  ).argParser(extensionList);

/** A command that is misspelt, or stands after a flag, is taken for a path of `check`. */
function suggestCommand(word = ""): void {
  if (!/^(op|[a-z]{4,})$/.test(word) || existsSync(word)) return;
  const meant = nearest(
    word,
    program.commands.map((command) => command.name()),
  );
  if (meant)
    tell(meant === word ? `the command "${word}" must come before any flag` : `did you mean the command "${meant}"?`);
}

const checkCommand = program
  .command("check", { isDefault: true })
  .description("lint files, folders, globs, or - for standard input (the default command)")
  .argument("[paths...]", "the current folder by default")
  .option(
    "--target <name>",
    `where the model must run: ${TARGET_NAMES.join(", ")}; repeatable`,
    repeatable(oneOf(TARGET_NAMES)),
  )
  .option(
    "--preset <name>",
    "recommended (the default), or verifier: only what upstream's verifiers reject",
    oneOf(PRESETS),
  )
  .option(
    "--rule <id=level>",
    "set a rule or a group/* to off, note, warning or error; repeatable",
    repeatable(ruleSetting),
  )
  .addOption(extensions())
  .option("--format <name>", FORMATS.join(", "), oneOf(FORMATS), "pretty")
  .option("--output <file>", "write that format to the file, and pretty to the terminal")
  .option("--fix", "make the safe fixes, which change nothing that is computed")
  .option("--unsafe-fixes", "make all fixes, also those that add casts or change types")
  .option("--diff", "print the fixes as a patch, and write nothing")
  .option("--show-all", "list every finding of one cause, not the first and a count")
  .option("--max-warnings <n>", "exit 1 above this many warnings", wholeNumber)
  .option("--max-unchecked <n>", "exit 1 above this many ops that could not be checked", wholeNumber)
  .option("--config <file>", "use this config, not the nearest mlir-lint.json above each file")
  .option("--no-config", "use no config")
  .option("--baseline <file>", "report only the findings that this file does not list")
  .option("--update-baseline", "write the findings to the baseline")
  .option("--dialect <file>", "also know the ops of this fact table; repeatable", repeatable(String))
  .option("--split-input-file", "split a file at // ----- lines, even where its RUN line does not")
  .option("--no-split-input-file", "read a file as one module, even where it has // ----- lines")
  .option("--verify-diagnostics", "hold expected-error comments against the findings")
  .option("--stdin-filename <path>", "the path of standard input in reports, configs and baselines")
  .option("--color", "use colour even off a terminal")
  .option("--no-color", "use no colour")
  .addHelpText("after", EXAMPLES)
  .action(async (paths, flags) => {
    if (program.opts().version) return (await import("./commands/version.ts")).printVersion();
    suggestCommand(paths[0]);
    await check(paths, flags);
  });

// Every other command loads its code only when it is run.

program
  .command("rules")
  .description("list the rules")
  .addOption(textOrJson())
  .action(async (flags) => (await import("./commands/rules.ts")).listRules(flags));

program
  .command("explain")
  .description("say why a rule exists, with a failing and a passing example")
  .argument("<rule>", "its id, such as quant/bias-scale")
  .action(async (id) => (await import("./commands/rules.ts")).explain(id));

program
  .command("dialect")
  .description("bring your own dialect")
  .command("import")
  .description("print the fact table of a dialect, for --dialect")
  .argument("<records>", "the output of llvm-tblgen --dump-json, or - for standard input")
  .action(async (path) => (await import("./commands/dialect.ts")).importDialect(path));

program
  .command("types")
  .description("show element types in every system that names them")
  .argument("[types...]", "in any spelling, such as bf16, DT_BFLOAT16, bfloat16 or 14; all by default")
  .addOption(textOrJson())
  .action(async (spellings, flags) => (await import("./commands/types.ts")).showTypes(spellings, flags));

program
  .command("op")
  .description("show the element types that an op takes, by operand and by target")
  .argument("<name>", "such as tf.Conv2D or tfl.conv_2d")
  .addOption(textOrJson())
  .action(async (name, flags) => (await import("./commands/op.ts")).showOp(name, flags));

program
  .command("report")
  .description("show where a model's precision goes")
  .argument("<paths...>", "files, folders, globs, or - for standard input")
  .addOption(extensions())
  .option("--format <name>", "pretty, json, or html: one page that opens offline", oneOf(["pretty", "json", "html"]))
  .option("--output <file>", "write that format to the file, and pretty to the terminal")
  .option("--against <old>", "say what changed since this export")
  .option(
    "--target <name>",
    "for html: also show the findings for this target; repeatable",
    repeatable(oneOf(TARGET_NAMES)),
  )
  .action(async (paths, flags) => (await import("./commands/report.ts")).report(paths, flags));

program
  .command("print")
  .description("print the MLIR text of a binary input, in which its findings have their lines")
  .argument("<file>", "such as model.tflite or step.mlirbc, or - for standard input")
  .action(async (path) => (await import("./commands/print.ts")).print(path));

const lspCommand = program
  .command("lsp")
  .description("serve an editor, as a language server on standard input and output")
  .option("--stdio", "accepted, since editors pass it")
  .addOption(new Option("--clientProcessId <id>").hideHelp())
  .action(async (flags) => (await import("./commands/lsp.ts")).lsp(flags));

for (const option of checkCommand.options)
  if (SETTINGS_FLAGS.includes(option.attributeName())) lspCommand.addOption(option);

program.addHelpText("after", () => {
  const checkOptions = /^Options:\n([\s\S]*)\n {2}-h, --help/m.exec(checkCommand.helpInformation())?.[1];
  return `\nOptions of check:\n${checkOptions}\n${EXAMPLES}`;
});
