import { parentOp } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";
import { cached } from "../collections/memoize.ts";
import { slipFinding } from "../diagnostics/slips.ts";
import type { Dialects } from "../dialects/dialects.ts";
import { opSlips } from "../dialects/name-slips.ts";
import { registeredOp } from "../dialects/tf-registry.ts";
import type { OpFinding, TreeBuilder } from "./build/tree.ts";
import { bareOpSlips } from "./op-names.ts";

/** The made-up ops of TensorFlow's own tests, such as `tf.F` and `tf.opA`. */
const PLACEHOLDER = /^tf\.(?:[oO]p\w?|\w)$/;

/** These are right in LLVM 19, though a slip away from today's names. */
const FORMER_NAMES = new Set(["tosa.int_div", "tosa.variable.read", "tosa.variable.write"]);

/** Inside other ops, a name without a prefix belongs to their own dialect. */
const takesBareNames = (op: Operation): boolean => ["func.func", "builtin.module"].includes(parentOp(op)?.name ?? "");

/** A warning for each op whose name is a slip. `genericNames` are the distinct names of the ops in generic form. */
export function misspeltOps(
  text: string,
  tree: TreeBuilder,
  genericNames: Iterable<string>,
  dialects: Dialects,
): OpFinding[] {
  const meantBy = cached((name) => {
    if (dialects.op(name) || registeredOp(name) || PLACEHOLDER.test(name) || FORMER_NAMES.has(name)) return [];
    return name.includes(".") ? opSlips(dialects)(name) : bareOpSlips(name);
  });
  if (!tree.hasUnreadOps && ![...genericNames].some((name) => meantBy(name).length > 0)) return [];
  const findings: OpFinding[] = [];
  for (const op of tree.ops) {
    const { name, nameStart } = op;
    const meant = meantBy(name);
    if (meant.length === 0 || op.status === "faulty") continue;
    const isGeneric = text[nameStart] === '"';
    if (!name.includes(".") && (isGeneric || !takesBareNames(op))) continue;
    const start = isGeneric ? nameStart + 1 : nameStart;
    // Of the dialects that we know, only tf lets the verifier pass an op that it lacks.
    const rule = isGeneric && name.startsWith("tf.") ? "op/misspelt-tf-op" : "syntax/misspelt-name";
    const slip = { span: { start, end: start + name.length }, written: name, meant };
    const finding = { rule, ...slipFinding("op", slip) } as const;
    // A name that is written with escapes is longer than the span.
    findings.push({
      op,
      isOfName: true,
      finding: text.startsWith(name, start) ? finding : { ...finding, fix: undefined },
    });
  }
  return findings;
}
