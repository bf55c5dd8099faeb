import { didYouMean } from "../../diagnostics/suggest.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { BUILTIN_DIALECTS, builtinDialects } from "../../dialects/dialects.ts";
import { registeredOpNames } from "../../dialects/tf-registry.ts";
import { describeOp, opText } from "../../report/look-ups/op.ts";
import { printAnswer } from "../output.ts";

/** People also know an op without its dialect, or as Python's `tf.raw_ops.Name`. */
const fullNames = (name: string): string[] =>
  name.includes(".")
    ? [name.replace(/^tf\.raw_ops\./, "tf.")]
    : ["tf", "tfl", "stablehlo"].map((dialect) => `${dialect}.${name}`);

export function showOp(name: string, flags: { format?: string }): void {
  const candidates = fullNames(name);
  const op = candidates.map((each) => describeOp(each)).find(Boolean);
  if (!op) {
    const known = [...registeredOpNames(), ...BUILTIN_DIALECTS.flatMap((dialect) => builtinDialects.opNames(dialect))];
    throw new UserError(`unknown op "${name}"${didYouMean(candidates[0] ?? name, known)}`);
  }
  printAnswer(flags, op, () => opText(op));
}
