import type { Attribute, Attributes } from "../../../../ast/attributes.ts";
import type { Operation } from "../../../../ast/operation.ts";
import { bitWidth } from "../../../../ast/type-queries.ts";
import { didYouMean } from "../../../../diagnostics/suggest.ts";
import { firstFault } from "../../../first-fault.ts";
import { defineRule, type Finding } from "../../../rule.ts";
import * as saved from "./annotations.ts";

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
  [saved.SEMANTICS, { on: ["builtin.module"] }],
  [saved.UNDER_CONSTRUCTION, {}],
  [saved.EXPORTED_NAMES, { on: ["func.func", saved.GLOBAL_TENSOR], value: ["an array of strings", arrayOf(isString)] }],
  [saved.INITIALIZER_TYPE, { on: ["func.func"], value: ['"restore_op" or "init_op"', isInitializerType] }],
  [
    saved.INDEX_PATH,
    { on: ["argument", "result"], value: ["an array of strings and i64 integers", arrayOf(isPathStep)] },
  ],
  [
    saved.BOUND_INPUT,
    { on: ["argument"], value: ["a symbol", (value) => value.kind === "symbol" && value.path.length === 1] },
  ],
]);

function faultIn(op: Operation, attributes: Attributes, holder: string, index?: number): Finding | undefined {
  for (const [name, value] of attributes) {
    if (!name.startsWith(saved.PREFIX)) continue;
    const where = index === undefined ? op.name : `${holder} #${index} of ${op.name}`;
    const fault = (problem: string, help: string): Finding => ({
      op,
      part: { attribute: name },
      message: `attribute \`${name}\` on ${where} ${problem}`,
      help,
    });
    const form = FORMS.get(name);
    if (!form)
      return fault(`is not one of its dialect${didYouMean(name, FORMS.keys())}`, "correct its name, or remove it");
    if (form.on && !form.on.includes(holder))
      return fault(`belongs on ${form.on.join(" or ")}`, "move it, or remove it");
    const [description, fits] = form.value ?? [];
    if (fits && value.kind !== "unknown" && !fits(value)) return fault(`must be ${description}`, "correct its value");
  }
  return undefined;
}

const example = (path: string) =>
  saved.savedModelExample(`(%x: tensor<f32> {${saved.INDEX_PATH} = ${path}}) ${saved.EXPORTED_EXAMPLE}`);

export const savedModelAttribute = defineRule({
  id: "op/saved-model-attribute",
  severity: "error",
  verifier: true,
  local: true,
  summary: "A tf_saved_model attribute must be one that the dialect knows, in its place and of its form.",
  why: "The dialect verifies every attribute with its prefix, on any op and on the arguments and results of functions.",
  examples: { failing: example('"x"'), passing: example('["x"]') },
  check(op, { report }) {
    const sides = op.name === "func.func" ? (["argument", "result"] as const) : undefined;
    const fault =
      faultIn(op, op.attributes, op.name) ??
      firstFault(sides, (side) =>
        firstFault(saved.attributesOfEach(op, side), (each, at) => faultIn(op, each, side, at)),
      );
    if (fault) report(fault);
  },
});
