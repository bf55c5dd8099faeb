import { denseArray } from "../../ast/make-attribute.ts";
import { shapedType, unknownType } from "../../ast/make-type.ts";
import { elementOf, shapeOf } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import type { CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import { readTraits } from "./linalg.ts";
import { readDictionary, readIntegers } from "./shared-forms.ts";
import {
  allOfType,
  furtherOperand,
  IMPLIED,
  operandAfter,
  readArrowTypes,
  readIndices,
  setOperands,
  setSegments,
  typeAfter,
  typed,
} from "./structured-forms.ts";

/** The attributes, and then `: type, type`. */
function readTwoTypes(reader: OpReader, parts: OpParts): [Type, Type] {
  readDictionary(reader, parts);
  return [typeAfter(reader, ":"), typeAfter(reader, ",")];
}

/** A transfer's form may leave out its map and its bounds. */
function readTransferTypes(reader: OpReader, parts: OpParts): [Type, Type] {
  parts.attributes.set("permutation_map", IMPLIED).set("in_bounds", IMPLIED);
  return readTwoTypes(reader, parts);
}

const transferRead: CustomSyntax = (reader, parts) => {
  const [base, subscripts] = [reader.operand(), readIndices(reader)];
  const padding = operandAfter(reader, ",");
  const mask = furtherOperand(reader);
  const [source, vector] = readTransferTypes(reader, parts);
  setSegments(parts, allOfType([base], source), subscripts, allOfType([padding], elementOf(source)), allOfType(mask));
  parts.resultTypes = [vector];
};

const transferWrite: CustomSyntax = (reader, parts) => {
  const value = reader.operand();
  const base = operandAfter(reader, ",");
  const [subscripts, mask] = [readIndices(reader), furtherOperand(reader)];
  const [vector, target] = readTransferTypes(reader, parts);
  if (target.kind === "unknown") reader.giveUp();
  setSegments(parts, allOfType([value], vector), allOfType([base], target), subscripts, allOfType(mask));
  if (target.kind === "tensor") parts.resultTypes = [target];
};

/** A scalar on the right scales the vector. The product of scalable vectors is left unknown. */
function outerProductOf(left: Type, right: Type): Type {
  if (left.kind !== "vector" || right.kind === "unknown") return unknownType;
  if (right.kind !== "vector") return left;
  if (left.encoding || right.encoding) return unknownType;
  return shapedType("vector", [...(left.shape ?? []), ...(right.shape ?? [])], left.element);
}

export const vectorSyntax: Forms = {
  "vector.transfer_read": transferRead,
  "vector.transfer_write": transferWrite,
  "vector.contract": (reader, parts) => {
    readTraits(reader, parts, "vector.iterator_type");
    const uses = reader.operands();
    const factors = readTwoTypes(reader, parts);
    parts.resultTypes = [typeAfter(reader, "into")];
    setOperands(parts, typed(reader, uses, [...factors, ...parts.resultTypes]));
  },
  "vector.outerproduct": (reader, parts) => {
    const uses = reader.operands();
    const factors = readTwoTypes(reader, parts);
    parts.resultTypes = [outerProductOf(...factors)];
    setOperands(parts, typed(reader, uses, uses.length > 2 ? [...factors, ...parts.resultTypes] : factors));
  },
  "vector.shuffle": (reader, parts) => {
    const [uses, mask] = [reader.operands(), readIntegers(reader)];
    parts.attributes.set("mask", denseArray(mask));
    const [first, second] = readTwoTypes(reader, parts);
    setOperands(parts, typed(reader, uses, [first, second]));
    const shape = [mask.length, ...(shapeOf(first)?.slice(1) ?? [])];
    parts.resultTypes = [first.kind === "vector" ? shapedType("vector", shape, first.element) : unknownType];
  },
  "vector.mask": (reader, parts) => {
    const [mask, passedThrough] = [reader.operand(), furtherOperand(reader)];
    parts.regions.push(reader.yieldingRegion("vector.yield"));
    readDictionary(reader, parts);
    const maskType = typeAfter(reader, ":");
    parts.resultTypes = readArrowTypes(reader);
    setOperands(parts, allOfType([mask], maskType), allOfType(passedThrough, parts.resultTypes[0]));
  },
};
