import { denseArray } from "../../ast/make-attribute.ts";
import { i1, indexType } from "../../ast/make-type.ts";
import type { Region } from "../../ast/operation.ts";
import type { CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import { readDictionary, readKeywordDictionary, readMixedIndices, readOperandsInParentheses } from "./shared-forms.ts";
import {
  after,
  allOfType,
  argumentsOf,
  indices,
  operandAfter,
  readArrowTypes,
  readAssignments,
  readBody,
  readBranches,
  readCarried,
  readIndices,
  setOperands,
  setSegments,
  typed,
} from "./structured-forms.ts";

const YIELD = "scf.yield";

const forLoop: CustomSyntax = (reader, parts) => {
  if (reader.accept("unsigned")) parts.attributes.set("unsignedCmp", { kind: "unit" });
  const counter = reader.operand();
  const bounds = ["=", "to", "step"].map((word) => operandAfter(reader, word));
  const { args, inits } = readCarried(reader, parts, "iter_args");
  const type = reader.accept(":") ? reader.type() : indexType;
  setOperands(parts, allOfType(bounds, type), inits);
  readBody(reader, parts, [{ use: counter, type }, ...args], YIELD);
};

/** Also the form of tosa.while_loop. */
export const whileLoop: CustomSyntax = (reader, parts) => {
  const { names, uses } = readAssignments(reader, reader.at("("));
  const { inputs, results } = after(reader, ":", () => reader.functionType());
  setOperands(parts, typed(reader, uses, inputs));
  parts.resultTypes = [...results];
  parts.regions.push(reader.region(argumentsOf({ uses: names, types: inputs })));
  parts.regions.push(after(reader, "do", () => reader.region()));
  readKeywordDictionary(reader, parts);
};

const parallel: CustomSyntax = (reader, parts) => {
  const counters = readIndices(reader, "(");
  const bounds = ["=", "to", "step"].map((word) => after(reader, word, () => readIndices(reader, "(")));
  const inits = reader.accept("init") ? readOperandsInParentheses(reader) : [];
  parts.resultTypes = readArrowTypes(reader);
  setSegments(parts, ...bounds, typed(reader, inits, parts.resultTypes));
  readBody(reader, parts, argumentsOf(counters), "scf.reduce");
};

const forall: CustomSyntax = (reader, parts) => {
  const counters = readIndices(reader, "(");
  const listAfter = (word: string) => after(reader, word, () => readMixedIndices(reader, "("));
  const constant = (value: number) => ({ uses: [], numbers: counters.uses.map(() => value) });
  const [lower, upper, step] = reader.at("in")
    ? [constant(0), listAfter("in"), constant(1)]
    : [listAfter("="), listAfter("to"), listAfter("step")];
  parts.attributes.set("staticLowerBound", denseArray(lower.numbers));
  parts.attributes.set("staticUpperBound", denseArray(upper.numbers));
  parts.attributes.set("staticStep", denseArray(step.numbers));
  const { args, inits } = readCarried(reader, parts, "shared_outs");
  setSegments(parts, indices(lower.uses), indices(upper.uses), indices(step.uses), inits);
  readBody(reader, parts, [...argumentsOf(counters), ...args], "scf.forall.in_parallel");
};

/** The default comes last in the text, but is the first region. */
function indexSwitch(reader: OpReader, parts: OpParts): void {
  setOperands(parts, indices([reader.operand()]));
  readDictionary(reader, parts);
  if (reader.accept("->")) parts.resultTypes = reader.types();
  const values: number[] = [];
  const cases: Region[] = [];
  while (reader.accept("case")) {
    values.push(reader.integer());
    cases.push(reader.region([], YIELD));
  }
  parts.attributes.set("cases", denseArray(values));
  parts.regions = [after(reader, "default", () => reader.region([], YIELD)), ...cases];
}

export const scfSyntax: Forms = {
  "scf.for": forLoop,
  "scf.while": whileLoop,
  "scf.parallel": parallel,
  "scf.forall": forall,
  "scf.index_switch": indexSwitch,
  "scf.if": (reader, parts) => {
    setOperands(parts, allOfType([reader.operand()], i1));
    parts.resultTypes = readArrowTypes(reader);
    readBranches(reader, parts, YIELD);
  },
  "scf.execute_region": (reader, parts) => {
    parts.resultTypes = readArrowTypes(reader);
    if (reader.accept("no_inline")) parts.attributes.set("no_inline", { kind: "unit" });
    readBody(reader, parts, []);
  },
  "scf.forall.in_parallel": (reader, parts) => {
    parts.regions.push(reader.singleBlockRegion());
    readDictionary(reader, parts);
  },
};
