import { referrersOf } from "../../../../analysis/calls.ts";
import { resolveFunction } from "../../../../analysis/symbols.ts";
import { asString } from "../../../../ast/attribute-queries.ts";
import { entryBlock, parentOp, signatureOf, symbolName } from "../../../../ast/navigation.ts";
import type { Operation } from "../../../../ast/operation.ts";
import { memoize } from "../../../../collections/memoize.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule, type Finding } from "../../../rule.ts";
import { type Verifier, verifiersByOp } from "../../../verifiers.ts";
import * as saved from "./annotations.ts";

const inSavedModel = (op: Operation): boolean => parentOp(op)?.attributes.has(saved.SEMANTICS) ?? false;

const faultOn = (op: Operation, problem: string, help: string): Finding => ({
  op,
  message: `@${symbolName(op)} ${problem}`,
  help,
});

/** The first op that exports each name. */
const exportersIn = memoize((module: Operation) => {
  const ops = entryBlock(module)?.ops ?? [];
  return new Map(ops.flatMap((op) => saved.exportedNames(op).map((name) => [name, op] as const)).reverse());
});

const exportedNamesFault: Verifier = (op, { module: unit }) => {
  const module = parentOp(op);
  if (!module || !op.attributes.has(saved.EXPORTED_NAMES)) return undefined;
  if (!inSavedModel(op)) {
    if (unit.fragment || module.status !== "read") return undefined;
    return faultOn(op, "is exported, but is not in a saved model", `give its module the attribute ${saved.SEMANTICS}`);
  }
  const names = saved.exportedNames(op);
  return firstFault(names, (name, at) => {
    const first = exportersIn(module).get(name) ?? op;
    if (first === op && names.indexOf(name) === at) return undefined;
    const related = [{ op: first, message: "first exported here" }];
    return { ...faultOn(op, `is exported as "${name}", which is taken`, "export it under another name"), related };
  });
};

function signatureFault(func: Operation): Finding | undefined {
  const unfinished = parentOp(func)?.attributes.has(saved.UNDER_CONSTRUCTION);
  const bound = new Set<string>();
  const fault = (problem: string, help: string) => faultOn(func, `is exported, but ${problem}`, help);
  const unmarked = (what: string) =>
    fault(`its ${what} has no ${saved.INDEX_PATH}`, "say where it stands in the signature");
  return (
    firstFault(saved.attributesOfEach(func, "argument"), (attributes, at) => {
      const reference = attributes.get(saved.BOUND_INPUT);
      if (reference) {
        const name = reference.kind === "symbol" ? reference.path.join() : String(at);
        if (bound.has(name) && !unfinished)
          return fault(`binds @${name} twice`, "use the first such argument for both");
        bound.add(name);
        return undefined;
      }
      if (!attributes.has(saved.INDEX_PATH)) {
        return unfinished && attributes.has("tf.resource_name") ? undefined : unmarked(`argument #${at}`);
      }
      return bound.size > 0
        ? fault(`its argument #${at} follows a bound input`, "put the bound inputs last")
        : undefined;
    }) ??
    firstFault(saved.attributesOfEach(func, "result"), (attributes, at) =>
      attributes.has(saved.INDEX_PATH) ? undefined : unmarked(`result #${at}`),
    )
  );
}

function internalFunctionFault(func: Operation, isPublic: boolean): Finding | undefined {
  if (isPublic)
    return faultOn(func, "is public, but is not exported", `make it private, or give it ${saved.EXPORTED_NAMES}`);
  const marked = [...saved.attributesOfEach(func, "argument"), ...saved.attributesOfEach(func, "result")].some(
    (attributes) => attributes.has(saved.INDEX_PATH) || attributes.has(saved.BOUND_INPUT),
  );
  if (!marked) return undefined;
  return faultOn(
    func,
    "has tf_saved_model attributes in its signature, but is not exported",
    "remove them, or export it",
  );
}

function visibilityFault(func: Operation): Finding | undefined {
  if (!inSavedModel(func) || func.attributes.get(saved.EXPORTED_NAMES)?.kind === "unknown") return undefined;
  const isPublic = (asString(func.attributes.get("sym_visibility")) ?? "public") === "public";
  if (saved.exportedNames(func).length === 0) return internalFunctionFault(func, isPublic);
  if (!isPublic) return faultOn(func, "is exported, but is not public", "make it public");
  const caller = referrersOf(func).find(({ name }) => name !== saved.SESSION_INITIALIZER);
  return (
    caller && {
      op: caller,
      message: `${caller.name} refers to @${symbolName(func)}, which is exported and so cannot be used inside the model`,
      related: [{ op: func, message: "exported here" }],
      help: "move its body to a private function, and call that from both",
    }
  );
}

const functionFault: Verifier = (func, context) =>
  exportedNamesFault(func, context) ??
  (func.attributes.has(saved.EXPORTED_NAMES) && inSavedModel(func) ? signatureFault(func) : undefined) ??
  visibilityFault(func);

export const savedModelExport = defineRule({
  id: "op/saved-model-export",
  severity: "error",
  verifier: true,
  summary:
    "In a saved model, just the exported functions are public, and each describes all its arguments and results.",
  why: "An exported function is an entry point. TensorFlow's verifier wants its names unique, every argument either placed by an index path or bound once, the bound ones last, and no use of it inside the module.",
  examples: {
    failing: saved.savedModelExample("()"),
    passing: saved.savedModelExample(`() ${saved.EXPORTED_EXAMPLE}`),
  },
  ...verifiersByOp({ "func.func": functionFault, [saved.GLOBAL_TENSOR]: exportedNamesFault }),
});

const initializerFault: Verifier = (op) => {
  const first = op.parent?.ops.find(({ name }) => name === op.name);
  if (inSavedModel(op) && first && first !== op) {
    const related = [{ op: first, message: "the first is here" }];
    return {
      op,
      message: `a saved model can have only one ${op.name}`,
      related,
      help: "list all initializers in the first",
    };
  }
  const written = op.attributes.get("initializers");
  const kinds = new Set<string>();
  return firstFault(written?.kind === "array" ? written.items : [], (reference) => {
    const func = resolveFunction(op, reference);
    if (!func) return undefined;
    const fault = (problem: string, help: string): Finding => ({
      op,
      message: `initializer @${symbolName(func)} ${problem}`,
      related: [{ op: func, message: "defined here" }],
      help,
    });
    const [names, kind] = [saved.exportedNames(func).length, asString(func.attributes.get(saved.INITIALIZER_TYPE))];
    if (signatureOf(func)?.results.length) return fault("must have no result", "remove its results");
    if (names !== 1)
      return fault(
        `must be exported under one name, but has ${counted(names, "name")}`,
        `give it one item in ${saved.EXPORTED_NAMES}`,
      );
    if (kind === undefined || !inSavedModel(op)) return undefined;
    if (kinds.has(kind)) return fault(`is a second "${kind}"`, "merge the two functions");
    kinds.add(kind);
    return undefined;
  });
};

const initializerExample = (names: string) => `module attributes {${saved.SEMANTICS}} {
  "${saved.SESSION_INITIALIZER}"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {${saved.EXPORTED_NAMES} = [${names}]} {
    return
  }
}`;

export const savedModelInitializer = defineRule({
  id: "op/saved-model-initializer",
  severity: "error",
  verifier: true,
  summary:
    "A saved model has one list of initializers, each of its own kind, exported under one name and without results.",
  why: "The loader runs these functions by name before any other, and TensorFlow's verifier rejects one that it could not run so.",
  examples: { failing: initializerExample('"init", "start"'), passing: initializerExample('"init"') },
  ...verifiersByOp({ [saved.SESSION_INITIALIZER]: initializerFault }),
});
