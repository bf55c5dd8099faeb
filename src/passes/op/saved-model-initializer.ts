import { resolveFunction } from "../../analysis/symbols.ts";
import { asString } from "../../ast/attribute-queries.ts";
import { signatureOf, symbolName } from "../../ast/navigation.ts";
import type { Block } from "../../ast/operation.ts";
import { memoize } from "../../collections/memoize.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { EXPORTED_NAMES, exportedNames, INITIALIZER_TYPE, inSavedModel, SEMANTICS } from "../checks/tf/saved-model.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

const firstListIn = memoize(({ ops }: Block) => ops.find(({ name }) => name === "tf_saved_model.session_initializer"));

function isOnlyList({ node }: OpView): Finding | undefined {
  const first = node.parent && firstListIn(node.parent);
  if (!inSavedModel(node) || !first || first === node) return undefined;
  const related = [{ at: first, message: "the first is here" }];
  return {
    message: `a saved model can have only one ${node.name}`,
    related,
    help: "list all initializers in the first",
  };
}

function listsInitializers(op: OpView): Finding | undefined {
  const kinds = new Set<string>();
  return firstFinding(op.attribute("initializers").items, (reference) => {
    const func = resolveFunction(op.node, reference);
    if (!func) return undefined;
    const wrong = (problem: string, help: string): Finding => ({
      message: `initializer @${symbolName(func)} ${problem}`,
      related: [{ at: func, message: "defined here" }],
      help,
    });
    const [names, kind] = [exportedNames(func).length, asString(func.attributes.get(INITIALIZER_TYPE))];
    if (signatureOf(func)?.results.length) return wrong("must have no result", "remove its results");
    if (names !== 1) {
      const problem = `must be exported under one name, but has ${counted(names, "name")}`;
      return wrong(problem, `give it one item in ${EXPORTED_NAMES}`);
    }
    if (kind === undefined || !inSavedModel(op.node)) return undefined;
    if (kinds.has(kind)) return wrong(`is a second "${kind}"`, "merge the two functions");
    kinds.add(kind);
    return undefined;
  });
}

const exportedAs = (names: string) => `module attributes {${SEMANTICS}} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {${EXPORTED_NAMES} = [${names}]} {
    return
  }
}`;

export const savedModelInitializer = defineRule({
  id: "op/saved-model-initializer",
  severity: "error",
  stage: "verifier",
  summary:
    "A saved model has one list of initializers, each of its own kind, exported under one name and without results.",
  why: "The loader runs these functions by name before any other, and takes no result from them. TensorFlow's verifier rejects one that does not suit that.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_saved_model.cc"],
  examples: examplePair(exportedAs, '"init", "start"', '"init"'),
  checks: { "tf_saved_model.session_initializer": [isOnlyList, listsInitializers] },
});
