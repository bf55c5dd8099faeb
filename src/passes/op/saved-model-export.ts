import { referrersOf } from "../../analysis/calls.ts";
import { entryBlock, isPublic, parentOp, symbolName } from "../../ast/navigation.ts";
import type { Operation } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { savedModelExample } from "../checks/tf/examples.ts";
import {
  attributesOfEach,
  BOUND_INPUT,
  EXPORTED_NAMES,
  exportedNames,
  INDEX_PATH,
  inSavedModel,
  SEMANTICS,
  UNDER_CONSTRUCTION,
  whileSavedModel,
} from "../checks/tf/saved-model.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const findingOn = (op: Operation, problem: string, help: string): Finding => ({
  message: `@${symbolName(op)} ${problem}`,
  help,
});

/** The first op that exports each name. */
const exportersIn = memoize((module: Operation) => {
  const ops = entryBlock(module)?.ops ?? [];
  return new Map(ops.flatMap((op) => exportedNames(op).map((name) => [name, op] as const)).reverse());
});

function namesAreFree({ node: op, module }: OpView): Finding | undefined {
  const parent = parentOp(op);
  if (!parent || !op.attributes.has(EXPORTED_NAMES)) return undefined;
  if (!inSavedModel(op)) {
    if (module.fragment || parent.status !== "read") return undefined;
    return findingOn(op, "is exported, but is not in a saved model", `give its module the attribute ${SEMANTICS}`);
  }
  const seen = new Set<string>();
  for (const name of exportedNames(op)) {
    const first = exportersIn(parent).get(name) ?? op;
    if (first !== op || seen.has(name)) {
      const related = [{ at: first, message: "first exported here" }];
      return { ...findingOn(op, `is exported as "${name}", which is taken`, "export it under another name"), related };
    }
    seen.add(name);
  }
  return undefined;
}

function describesSignature({ node: func }: OpView): Finding | undefined {
  if (!func.attributes.has(EXPORTED_NAMES) || !inSavedModel(func)) return undefined;
  const unfinished = parentOp(func)?.attributes.has(UNDER_CONSTRUCTION);
  const bound = new Set<string>();
  const but = (problem: string, help: string) => findingOn(func, `is exported, but ${problem}`, help);
  const unmarked = (what: string) => but(`its ${what} has no ${INDEX_PATH}`, "say where it stands in the signature");
  for (const [at, attributes] of attributesOfEach(func, "argument").entries()) {
    const reference = attributes.get(BOUND_INPUT);
    if (reference) {
      const name = reference.kind === "symbol" ? reference.path.join() : String(at);
      if (bound.has(name) && !unfinished) return but(`binds @${name} twice`, "use the first such argument for both");
      bound.add(name);
    } else if (attributes.has(INDEX_PATH)) {
      if (bound.size > 0) return but(`its argument #${at} follows a bound input`, "put the bound inputs last");
    } else if (!unfinished || !attributes.has("tf.resource_name")) return unmarked(`argument #${at}`);
  }
  const result = attributesOfEach(func, "result").findIndex((attributes) => !attributes.has(INDEX_PATH));
  return result < 0 ? undefined : unmarked(`result #${result}`);
}

function staysInternal(func: Operation): Finding | undefined {
  const but = (state: string, help: string) => findingOn(func, `${state}, but is not exported`, help);
  if (isPublic(func)) return but("is public", `make it private, or give it ${EXPORTED_NAMES}`);
  const signature = [...attributesOfEach(func, "argument"), ...attributesOfEach(func, "result")];
  const isMarked = signature.some((attributes) => attributes.has(INDEX_PATH) || attributes.has(BOUND_INPUT));
  return isMarked ? but("has tf_saved_model attributes in its signature", "remove them, or export it") : undefined;
}

function hasRightVisibility({ node: func }: OpView): Finding | undefined {
  if (!inSavedModel(func) || func.attributes.get(EXPORTED_NAMES)?.kind === "unknown") return undefined;
  if (exportedNames(func).length === 0) return staysInternal(func);
  if (!isPublic(func)) return findingOn(func, "is exported, but is not public", "make it public");
  const caller = referrersOf(func).find(({ name }) => name !== "tf_saved_model.session_initializer");
  if (!caller) return undefined;
  return {
    at: caller,
    message: `${caller.name} refers to @${symbolName(func)}, which is exported and so cannot be used inside the model`,
    related: [{ at: func, message: "exported here" }],
    help: "move its body to a private function, and call that from both",
  };
}

export const savedModelExport = defineRule({
  id: "op/saved-model-export",
  severity: "error",
  stage: "verifier",
  summary:
    "In a saved model, a function is public if and only if it is exported, and then it must describe its signature.",
  why: "An exported function is an entry point. TensorFlow's verifier wants its names unique, every argument either placed by an index path or bound once, the bound ones last, and no use of it inside the module.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_saved_model.cc"],
  examples: { failing: savedModelExample("", false), passing: savedModelExample("") },
  checks: {
    "func.func": [namesAreFree, describesSignature, hasRightVisibility].map(whileSavedModel),
    "tf_saved_model.global_tensor": namesAreFree,
  },
});
