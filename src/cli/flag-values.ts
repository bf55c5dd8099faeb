import { InvalidArgumentError } from "commander";
import { LEVELS, type RuleSetting } from "../config/overrides.ts";
import { rulesMatching, unknownRule } from "../config/rule-patterns.ts";
import { EXTENSION } from "../config/settings.ts";
import { didYouMean } from "../diagnostics/suggest.ts";

/** Makes a flag repeatable, given the parser of one value. */
export const repeatable =
  <Value>(parse: (text: string) => Value) =>
  (text: string, earlier: Value[] = []): Value[] => [...earlier, parse(text)];

export const oneOf =
  <Choice extends string>(choices: readonly Choice[]) =>
  (text: string): Choice => {
    const choice = choices.find((each) => each === text);
    if (choice) return choice;
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}${didYouMean(text, choices) || "."}`);
  };

export function ruleSetting(text: string): RuleSetting {
  const [pattern = "", level, ...rest] = text.split("=");
  if (level === undefined || rest.length > 0) throw new InvalidArgumentError(`Write it as ID=${LEVELS.join("|")}.`);
  if (rulesMatching(pattern).length === 0) throw new InvalidArgumentError(unknownRule(pattern).replace(/^t/, "T"));
  return { pattern, severity: oneOf(LEVELS)(level) };
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, such as 0.");
  return Number(text);
}

export function extensionList(text: string, earlier: string[] = []): string[] {
  const extensions = text.split(",").map((each) => each.trim());
  if (extensions.every((each) => EXTENSION.test(each))) return [...earlier, ...extensions];
  throw new InvalidArgumentError("Give endings with commas between them, such as mlir,tflite.");
}
