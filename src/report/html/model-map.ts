import { collectiveOf } from "../../analysis/collectives.ts";
import { insideWrapper } from "../../analysis/copies.ts";
import { CALLS, isComputation } from "../../analysis/op-classes.ts";
import { originOf } from "../../analysis/origin.ts";
import { definingOp, enclosing, isPublic, symbolName } from "../../ast/navigation.ts";
import type { Module, Operation } from "../../ast/operation.ts";
import { showType } from "../../ast/type-queries.ts";
import type { SourceText } from "../../source/source-text.ts";
import { changesType, mainType, storedType } from "../precision/op-types.ts";
import { firstName } from "../precision/places.ts";
import { typeName } from "../precision/type-sizes.ts";
import type { MapData } from "./page-data.ts";

/** Deeper parts of a name stay together, so that no name can make the tree too deep to walk. */
const DEEPEST_SCOPE = 24;

/** Numbers each distinct text in the order in which it is first seen. */
class Numbering {
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    const number = this.numbers.get(text) ?? this.numbers.size;
    this.numbers.set(text, number);
    return number;
  }

  get texts(): string[] {
    return [...this.numbers.keys()];
  }
}

function partsOf(layer: string | undefined): string[] {
  const parts = layer === undefined ? [] : firstName(layer).split("/").filter(Boolean);
  return parts.length > DEEPEST_SCOPE
    ? [...parts.slice(0, DEEPEST_SCOPE), parts.slice(DEEPEST_SCOPE).join("/")]
    : parts;
}

/** Constants would outnumber the layers, so one is shown only where a finding points to it. */
const isShown = (op: Operation, hasFinding: boolean): boolean =>
  (isComputation(op.name) || CALLS.has(op.name)) && (hasFinding || !(storedType(op) || op.name === "tfl.no_value"));

/** MLIR prints a value before its uses, so the order of the text is one of the data flow. Entry points come first. */
export function mapOf(modules: readonly Module[], source: SourceText, findingLines: ReadonlySet<number>): MapData {
  const shown = modules.flatMap((module) =>
    module.ops.flatMap((op) => {
      const line = source.lineOf(op.start);
      return isShown(op, findingLines.has(line)) ? { op, module, line, func: enclosing(op, "func.func") } : [];
    }),
  );
  const isEntry = ({ func }: (typeof shown)[number]) => !func || isPublic(func);
  const entries = [...shown.filter(isEntry), ...shown.filter((each) => !isEntry(each))];
  const ops = entries.map(({ op }) => op);
  const places = new Map(ops.map((op, at) => [op, at]));

  const [scopes, opNames, elementTypes, resultTypes] = [
    new Numbering(),
    new Numbering(),
    new Numbering(),
    new Numbering(),
  ];
  const scope = entries.map(({ op, module, func }) => {
    const path = [func ? `@${symbolName(func)}` : "top level", ...partsOf(originOf(op, module)?.name)];
    return path.reduce((parent, name) => scopes.of(`${parent} ${name}`), -1);
  });
  const inputsOf = (op: Operation, at: number) => {
    const producers = op.operands.flatMap((value) => places.get(definingOp(insideWrapper(value)) ?? op) ?? at);
    return [...new Set(producers)].flatMap((producer) => (producer === at ? [] : at - producer));
  };
  const placesWhere = (test: (op: Operation) => unknown) => ops.flatMap((op, at) => (test(op) ? at : []));
  return {
    scope,
    opName: ops.map(({ name }) => opNames.of(name)),
    elementType: ops.map((op) => elementTypes.of(typeName(mainType(op) ?? op.results[0]?.type) ?? "other")),
    resultType: ops.map(({ results: [first] }) => resultTypes.of(first ? showType(first.type) : "")),
    line: entries.map(({ line }) => line),
    inputs: ops.map(inputsOf),
    casts: placesWhere(changesType),
    collectives: placesWhere(collectiveOf),
    scopeNames: scopes.texts.map((key) => key.slice(key.indexOf(" ") + 1)),
    scopeParents: scopes.texts.map((key) => Number.parseInt(key, 10)),
    opNames: opNames.texts,
    elementTypes: elementTypes.texts,
    resultTypes: resultTypes.texts,
  };
}
