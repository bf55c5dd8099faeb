import { affineMap, integerAttribute } from "../../ast/make-attribute.ts";
import { indexType } from "../../ast/make-type.ts";
import { elementOf } from "../../ast/type-queries.ts";
import { atomicKinds } from "../../dialects/atomic-kinds.ts";
import { readEnumCase } from "../format/attribute-spelling.ts";
import type { CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";
import { dmaStart, prefetch } from "./memref.ts";
import { readDictionary } from "./shared-forms.ts";
import {
  after,
  allOfType,
  argumentsOf,
  type Group,
  IMPLIED,
  indices,
  NO_OPERANDS,
  operandAfter,
  readArrowTypes,
  readBody,
  readBranches,
  readCarried,
  readIndices,
  setOperands,
  setSegments,
  typeAfter,
} from "./structured-forms.ts";

const YIELD = "affine.yield";
const OPERATORS = new Set(["+", "-", "*", ",", "floordiv", "ceildiv", "mod", "min", "max"]);

/** Affine expressions of values, such as `[%i + 1, symbol(%n)]`. Gives each value once, the symbols last. */
function readExpressions(reader: OpReader, open: "(" | "[" = "["): Group {
  const [dimensions, symbols] = [new Map<string, ValueName>(), new Map<string, ValueName>()];
  const note = (use: ValueName, list: Map<string, ValueName>) => {
    if (!dimensions.has(use.key) && !symbols.has(use.key)) list.set(use.key, use);
  };
  reader.expect(open);
  for (let depth = 0; depth > 0 || !reader.accept(open === "(" ? ")" : "]"); ) {
    const { kind, text } = reader.peek();
    if (kind === "operand") note(reader.operand(), dimensions);
    else if (reader.accept("symbol")) for (const use of readIndices(reader, "(").uses) note(use, symbols);
    else if (reader.accept("(")) depth++;
    else if (depth > 0 && reader.accept(")")) depth--;
    else if (kind === "integer" || OPERATORS.has(text)) reader.expect(text);
    else reader.giveUp();
  }
  return indices([...dimensions.values(), ...symbols.values()]);
}

/** `#map(%dimensions)[%symbols]`. The map or set becomes the attribute of that name. */
function readApplied(reader: OpReader, parts: OpParts, name: string): Group {
  parts.attributes.set(name, reader.attribute());
  const { uses } = readIndices(reader, "(");
  return indices(reader.at("[") ? [...uses, ...readIndices(reader).uses] : uses);
}

/** A number, a value, or an applied map. `extreme` may stand before a map with several results. */
function readBound(reader: OpReader, parts: OpParts, name: string, extreme: string): Group {
  reader.accept(extreme);
  const { kind, text } = reader.peek();
  if (kind === "integer" || text === "-") {
    parts.attributes.set(name, affineMap(`() -> (${reader.integer()})`));
    return NO_OPERANDS;
  }
  if (kind !== "operand") return readApplied(reader, parts, name);
  parts.attributes.set(name, affineMap("()[s0] -> (s0)"));
  return indices([reader.operand()]);
}

const forLoop: CustomSyntax = (reader, parts) => {
  const counter = reader.operand();
  const lower = after(reader, "=", () => readBound(reader, parts, "lowerBoundMap", "max"));
  const upper = after(reader, "to", () => readBound(reader, parts, "upperBoundMap", "min"));
  parts.attributes.set("step", integerAttribute(reader.accept("step") ? reader.integer() : 1, indexType));
  const { args, inits } = readCarried(reader, parts, "iter_args");
  setSegments(parts, lower, upper, inits);
  readBody(reader, parts, [{ use: counter, type: indexType }, ...args], YIELD);
};

const parallel: CustomSyntax = (reader, parts) => {
  const counters = readIndices(reader, "(");
  setOperands(parts, ...["=", "to"].map((word) => after(reader, word, () => readExpressions(reader, "("))));
  if (reader.accept("step")) readExpressions(reader, "(");
  const readKind = () => integerAttribute(atomicKinds()[readEnumCase(reader, Object.keys(atomicKinds()))] ?? 0);
  const items = reader.accept("reduce") ? reader.bracketed("(", readKind) : [];
  parts.attributes.set("reductions", { kind: "array", items });
  for (const name of ["lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps"]) {
    parts.attributes.set(name, IMPLIED);
  }
  parts.resultTypes = readArrowTypes(reader);
  readBody(reader, parts, argumentsOf(counters), YIELD);
};

const application: CustomSyntax = (reader, parts) => {
  setOperands(parts, readApplied(reader, parts, "map"));
  readDictionary(reader, parts);
  parts.resultTypes = [indexType];
};

/** `%memref[…] : memref-type`, and for a vector its type too. Gives the operands, and the type of the data. */
function readAccess(reader: OpReader, parts: OpParts) {
  const memref = reader.operand();
  const subscripts = readExpressions(reader);
  parts.attributes.set("map", IMPLIED);
  readDictionary(reader, parts);
  const type = typeAfter(reader, ":");
  const data = reader.opName.includes("vector") ? typeAfter(reader, ",") : elementOf(type);
  return { groups: [allOfType([memref], type), subscripts], data };
}

const load: CustomSyntax = (reader, parts) => {
  const { groups, data } = readAccess(reader, parts);
  setOperands(parts, ...groups);
  parts.resultTypes = [data];
};

const store: CustomSyntax = (reader, parts) => {
  const value = reader.operand();
  const { groups, data } = after(reader, ",", () => readAccess(reader, parts));
  setOperands(parts, allOfType([value], data), ...groups);
};

export const affineSyntax: Forms = {
  "affine.for": forLoop,
  "affine.parallel": parallel,
  "affine.apply": application,
  "affine.min": application,
  "affine.max": application,
  "affine.load": load,
  "affine.vector_load": load,
  "affine.store": store,
  "affine.vector_store": store,
  "affine.dma_start": (reader, parts) => dmaStart(reader, parts, readExpressions),
  "affine.dma_wait": (reader, parts) => {
    const [tag, subscripts] = [reader.operand(), readExpressions(reader)];
    const count = operandAfter(reader, ",");
    setOperands(parts, allOfType([tag], typeAfter(reader, ":")), subscripts, indices([count]));
  },
  "affine.prefetch": (reader, parts) => {
    parts.attributes.set("map", IMPLIED);
    prefetch(reader, parts, readExpressions);
  },
  "affine.if": (reader, parts) => {
    setOperands(parts, readApplied(reader, parts, "condition"));
    parts.resultTypes = readArrowTypes(reader);
    readBranches(reader, parts, YIELD);
  },
};
