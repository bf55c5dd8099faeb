import { opaqueType } from "../../ast/make-type.ts";
import type { Type } from "../../ast/types.ts";
import type { SyntaxElement, ValueGroup } from "../../dialects/syntax-elements.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { readDictionary, readKeywordDictionary, readProperties, segmentSizes } from "../custom/shared-forms.ts";
import type { CustomSyntax, OpReader } from "../op-reader.ts";
import { attributeReader } from "./attribute-spelling.ts";
import { directives } from "./directives.ts";
import type { Fills, OpDraft, Step } from "./draft.ts";
import { Groups } from "./groups.ts";
import { inferTypes } from "./inferred-types.ts";

type Elements = readonly SyntaxElement[];
type Test = (reader: OpReader) => boolean;

const atOperand: Test = (reader) => reader.peek().kind === "operand";
const atSuccessor: Test = (reader) => reader.peek().kind === "successor";
const atRegion: Test = (reader) => reader.at("{");
const atType: Test = (reader) => reader.atType();

/** Makes a test of whether this element comes next in the text. */
function startOf(element: SyntaxElement | undefined): Test {
  if (typeof element === "string") return (reader) => reader.at(element);
  switch (element?.kind) {
    case "values":
      return atOperand;
    case "types":
      return atType;
    case "attribute":
      return attributeReader(element.spelling).comesNext;
    case "region":
      return atRegion;
    case "successor":
      return atSuccessor;
    default:
      return (reader) => reader.giveUp();
  }
}

/** Reads as many items as a slot of that arity may hold. */
function itemsReader<Item>(arity: string | undefined, comesNext: Test, item: (reader: OpReader) => Item) {
  if (arity === undefined) return (reader: OpReader): Item[] => [item(reader)];
  if (arity === "optional") return (reader: OpReader): Item[] => (comesNext(reader) ? [item(reader)] : []);
  return (reader: OpReader): Item[] => (comesNext(reader) ? reader.list(() => item(reader)) : []);
}

function valuesStep(group: ValueGroup, groups: Groups): Step {
  const index = groups.index(group);
  const arity = groups.arity(group);
  const read =
    arity === "variadic"
      ? (reader: OpReader) => reader.operands()
      : itemsReader(arity, atOperand, (reader) => reader.operand());
  return ({ reader, uses }) => {
    uses[index] = read(reader);
  };
}

function typesStep(group: ValueGroup, dialectType: string | undefined, groups: Groups): Step {
  const index = groups.index(group);
  const readType = (reader: OpReader): Type => {
    if (dialectType === undefined || reader.atType()) return reader.type();
    return reader.at("<") ? opaqueType(dialectType, reader.balanced().trim()) : reader.giveUp();
  };
  const comesNext: Test = dialectType === undefined ? atType : (reader) => reader.atType() || reader.at("<");
  const arity = groups.arity(group);
  const read =
    arity === "variadic" && dialectType === undefined
      ? (reader: OpReader) => (reader.atType() ? reader.types() : [])
      : itemsReader(arity, comesNext, readType);
  return ({ reader, types }) => {
    types[index] = read(reader);
  };
}

/** The groups whose types these elements read. Where the elements are left out, those groups are empty. */
function typedGroups(elements: Elements, groups: Groups): number[] {
  return elements.flatMap((element) => {
    if (typeof element === "string") return [];
    if (element.kind === "types") return [groups.index(element.of)];
    if (element.kind === "signature") return [groups.index(element.inputs), groups.index(element.results)];
    if (element.kind === "directive") return typedGroups(element.fills, groups);
    if (element.kind === "optional") return typedGroups([...element.present, ...(element.absent ?? [])], groups);
    return element.kind === "clauses" ? typedGroups(element.clauses.flat(), groups) : [];
  });
}

function optionalStep(present: Elements, absent: Elements, groups: Groups): Step {
  const comesNext = startOf(present[0]);
  const readPresent = sequence(present, groups);
  const readAbsent = sequence(absent, groups);
  return (draft) => (comesNext(draft.reader) ? readPresent(draft) : readAbsent(draft));
}

function clausesStep(clauses: readonly Elements[], groups: Groups): Step {
  const choices = clauses.map((clause) => ({ comesNext: startOf(clause[0]), read: sequence(clause, groups) }));
  return (draft) => {
    const { reader } = draft;
    const seen = new Set<Step>();
    const upcoming = () => choices.find(({ comesNext }) => comesNext(reader))?.read;
    for (let read = upcoming(); read; read = upcoming()) {
      if (seen.has(read)) reader.fail(`${reader.opName} takes the clause "${reader.peek().text}" only once`);
      seen.add(read);
      read(draft);
    }
  };
}

function fillsOf(elements: Elements, groups: Groups): Fills {
  const parts = elements.filter((element) => typeof element !== "string");
  return {
    uses: parts.filter((part) => part.kind === "values").map((part) => groups.index(part.of)),
    types: typedGroups(elements, groups),
    attributes: parts.filter((part) => part.kind === "attribute"),
  };
}

function stepOf(element: SyntaxElement, groups: Groups): Step {
  if (typeof element === "string") return ({ reader }) => reader.expect(element);
  switch (element.kind) {
    case "values":
      return valuesStep(element.of, groups);
    case "types":
      return typesStep(element.of, element.dialectType, groups);
    case "signature": {
      const inputs = groups.index(element.inputs);
      const results = groups.index(element.results);
      return ({ reader, types }) => {
        const signature = reader.functionType();
        types[inputs] = signature.inputs;
        types[results] = signature.results;
      };
    }
    case "attribute": {
      const { read } = attributeReader(element.spelling);
      return ({ reader, parts }) => parts.attributes.set(element.name, read(reader));
    }
    case "dictionary":
      return ({ reader, parts }) => readDictionary(reader, parts);
    case "keyword-dictionary":
      return ({ reader, parts }) => readKeywordDictionary(reader, parts);
    case "properties":
      return ({ reader, parts }) => readProperties(reader, parts);
    case "region": {
      const { many, terminator } = element;
      const read = itemsReader(many && "variadic", atRegion, (reader) =>
        groups.hasSingleBlocks && !terminator ? reader.singleBlockRegion() : reader.region([], terminator),
      );
      return ({ reader, parts }) => parts.regions.push(...read(reader));
    }
    case "successor": {
      const read = itemsReader(element.many && "variadic", atSuccessor, (reader) => reader.successor());
      return ({ reader, parts }) => parts.successors.push(...read(reader));
    }
    case "optional":
      return optionalStep(element.present, element.absent ?? [], groups);
    case "clauses":
      return clausesStep(element.clauses, groups);
    case "directive": {
      const directive = directives[element.name];
      const fills = fillsOf(element.fills, groups);
      return (draft) => directive(draft, fills);
    }
    case "flag":
      return ({ parts }) => parts.attributes.set(element.name, { kind: "unit" });
    case "empty-region":
      return ({ reader, parts }) => parts.regions.push(reader.emptyRegion());
    case "infer":
      return inferTypes(element.of, element.from, groups);
    case "segment-sizes": {
      const name = element.of === "operands" ? "operandSegmentSizes" : "resultSegmentSizes";
      return (draft) => {
        const sizes = groups.segmentSizes(draft, element.of);
        if (sizes) draft.parts.attributes.set(name, segmentSizes(sizes));
      };
    }
  }
}

function sequence(elements: Elements, groups: Groups): Step {
  const steps = elements.map((element) => stepOf(element, groups));
  return (draft) => {
    for (const step of steps) step(draft);
  };
}

/** Turns the syntax in an op's facts into a reader. Each element becomes a closure, once per op name. */
export function compileSyntax(elements: Elements, facts: OpFacts): CustomSyntax {
  const groups = new Groups(facts);
  const read = sequence(elements, groups);
  const noTypesYet: OpDraft["types"] = [];
  for (const index of typedGroups(elements, groups)) noTypesYet[index] = [];
  return (reader, parts) => {
    const draft: OpDraft = { reader, parts, uses: [], types: noTypesYet.slice() };
    read(draft);
    groups.finish(draft);
  };
}
