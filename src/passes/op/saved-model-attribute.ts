import type { Attribute, Attributes } from "../../ast/attributes.ts";
import { bitWidth } from "../../ast/type-queries.ts";
import { orList } from "../../diagnostics/wording.ts";
import type { OpView } from "../../dialects/op-view.ts";
import { firstFinding } from "../checks/combine.ts";
import { savedModelExample } from "../checks/tf/examples.ts";
import {
  attributeSlips,
  attributesOfEach,
  BOUND_INPUT,
  EXPORTED_NAMES,
  INDEX_PATH,
  INITIALIZER_TYPE,
  SEMANTICS,
  UNDER_CONSTRUCTION,
  whileSavedModel,
} from "../checks/tf/saved-model.ts";
import { examplePair } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

interface Form {
  /** The ops that may have it, or `argument` and `result` for those of a function. Anywhere when absent. */
  readonly on?: readonly string[];
  readonly value?: readonly [description: string, fits: (value: Attribute) => boolean];
}

const arrayOf = (fits: (item: Attribute) => boolean) => (value: Attribute) =>
  value.kind === "array" && value.items.every((item) => item.kind === "unknown" || fits(item));

const isString = ({ kind }: Attribute): boolean => kind === "string";
const isPathStep = (item: Attribute): boolean =>
  isString(item) || (item.kind === "integer" && bitWidth(item.type) === 64);
const isInitializerType = (value: Attribute): boolean =>
  value.kind === "string" && (value.value === "restore_op" || value.value === "init_op");

const FORMS = new Map<string, Form>([
  [SEMANTICS, { on: ["builtin.module"] }],
  [UNDER_CONSTRUCTION, {}],
  [
    EXPORTED_NAMES,
    { on: ["func.func", "tf_saved_model.global_tensor"], value: ["an array of strings", arrayOf(isString)] },
  ],
  [INITIALIZER_TYPE, { on: ["func.func"], value: ['"restore_op" or "init_op"', isInitializerType] }],
  [INDEX_PATH, { on: ["argument", "result"], value: ["an array of strings and i64 integers", arrayOf(isPathStep)] }],
  [
    BOUND_INPUT,
    { on: ["argument"], value: ["a symbol", (value) => value.kind === "symbol" && value.path.length === 1] },
  ],
]);

/** `holder` is the op's name, or else `argument` or `result` with an `index`. */
function wellFormed(op: OpView, attributes: Attributes, holder: string, index?: number): Finding | undefined {
  for (const [name, value] of attributes) {
    const meant = attributeSlips(name);
    if (!name.startsWith("tf_saved_model.") && meant.length === 0) continue;
    const where = index === undefined ? op.name : `${holder} #${index} of ${op.name}`;
    const wrong = (problem: string, help: string): Finding => ({
      at: op.attribute(name),
      message: `attribute \`${name}\` on ${where} ${problem}`,
      help,
    });
    const form = FORMS.get(name);
    if (!form) {
      if (meant.length === 0) return wrong("is not one of its dialect", "correct or remove it");
      return {
        ...wrong(`is not one of its dialect; did you mean ${orList(meant)}?`, "correct it"),
        severity: "warning",
      };
    }
    if (form.on?.includes(holder) === false) return wrong(`belongs on ${form.on.join(" or ")}`, "move or remove it");
    const [description, fits] = form.value ?? [];
    if (fits && value.kind !== "unknown" && !fits(value)) return wrong(`must be ${description}`, "correct its value");
  }
  return undefined;
}

const onOp = (op: OpView) => wellFormed(op, op.attributes, op.name);
const onEach = (side: "argument" | "result") => (op: OpView) =>
  firstFinding(attributesOfEach(op.node, side), (each, at) => wellFormed(op, each, side, at));

export const savedModelAttribute = defineRule({
  id: "op/saved-model-attribute",
  severity: "error",
  stage: "verifier",
  summary: "A tf_saved_model attribute must be one that the dialect knows, in its place and of its form.",
  why: "The dialect verifies every attribute with its prefix, on any op and on the arguments and results of functions. A name that is a slip away from a known one is a warning. No rule on saved models applies to a module that has been lowered out of TensorFlow: one with ops of other dialects, and none of its own.",
  references: ["tensorflow:tensorflow/compiler/mlir/tensorflow/ir/tf_saved_model.cc"],
  examples: examplePair((path) => savedModelExample(`%x: tensor<f32> {${INDEX_PATH} = ${path}}`), '"x"', '["x"]'),
  checks: (name) => (name === "func.func" ? [onOp, onEach("argument"), onEach("result")] : [onOp]).map(whileSavedModel),
});
