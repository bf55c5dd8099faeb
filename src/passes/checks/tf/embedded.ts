// The function that an op calls in the module that it holds.
import { symbolTable } from "../../../analysis/symbols.ts";
import { entryBlock, isUndecoded, signatureOf } from "../../../ast/navigation.ts";
import type { Operation } from "../../../ast/operation.ts";
import { EMBEDDINGS } from "../../../dialects/embedding-ops.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Check, RuleContext } from "../../rule.ts";
import type { Callable } from "../type-lists.ts";

/** The op whose symbols are the embedded module's. Text need not have a module op around its functions. */
function moduleIn(op: OpView, { embeddedIn }: RuleContext): Operation | undefined {
  const root = embeddedIn(op)?.root;
  const [first, ...others] = (root && entryBlock(root)?.ops) ?? [];
  return first?.name === "builtin.module" && others.length === 0 ? first : root;
}

export const entryExists: Check = (op, context) => {
  const [module, embedding] = [moduleIn(op, context), EMBEDDINGS.get(op.name)];
  if (!module || !embedding || symbolTable(module).has(embedding.entry)) return undefined;
  if (module.status !== "read" || entryBlock(module)?.ops.some((each) => each.status !== "read" || isUndecoded(each))) {
    return undefined;
  }
  return {
    at: op.attribute(embedding.attribute),
    message: `the module of ${op.name} has no function @${embedding.entry}`,
    help: `name the function that the op should call @${embedding.entry}`,
  };
};

/** What the embedded function takes and gives. Findings point at the attribute, since the function is inside a string. */
export function entryLists(op: OpView, context: RuleContext): Callable {
  const [module, embedding] = [moduleIn(op, context), EMBEDDINGS.get(op.name)];
  const func = module && embedding && symbolTable(module).get(embedding.entry);
  const signature = func?.name === "func.func" && func.status === "read" ? signatureOf(func) : undefined;
  if (!embedding || !signature) return {};
  const [owner, at] = [`its @${embedding.entry}`, op.attribute(embedding.attribute)];
  return {
    takes: { owner, noun: "argument", types: signature.inputs, at },
    gives: { owner, noun: "result", types: signature.results, at },
  };
}
