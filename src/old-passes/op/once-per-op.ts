import type { Operation } from "../../ast/operation.ts";
import type { Dialects } from "../../dialects/dialects.ts";

/** Lets the rules that share a check share its work. All rules see one op before any sees the next. */
export function oncePerOp<Subject extends { readonly op: Operation }, Result>(
  check: (subject: Subject, dialects: Dialects) => Result,
): (subject: Subject, dialects: Dialects) => Result {
  let last: { readonly op: Operation; readonly result: Result } | undefined;
  return (subject, dialects) => {
    if (last?.op !== subject.op) last = { op: subject.op, result: check(subject, dialects) };
    return last.result;
  };
}
