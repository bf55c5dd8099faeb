import type { Attribute } from "../../ast/attributes.ts";
import { denseArray, denseElements, integerAttribute } from "../../ast/make-attribute.ts";
import { tensorType, unknownType } from "../../ast/make-type.ts";
import { dialectOf } from "../../ast/navigation.ts";
import type { Region } from "../../ast/operation.ts";
import { elementOf } from "../../ast/type-queries.ts";
import type { Argument, CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";
import {
  expectKey,
  readArgument,
  readDictionary,
  readIntegers,
  readKeywordDictionary,
  readOperandsInParentheses,
  readSignature,
  segmentSizes,
  setOperandTypes,
  unquotedGenericForm,
} from "./shared-forms.ts";

const constant: CustomSyntax = (reader, parts) => {
  if (reader.at("(")) return unquotedGenericForm(reader, parts);
  readDictionary(reader, parts);
  const value = reader.attribute();
  if (value.kind !== "elements" && value.kind !== "unknown" && value.kind !== "dialect") {
    reader.reject(`the value of ${reader.opName} must be a tensor, such as dense<1.0> : tensor<f32>`);
  }
  parts.attributes.set("value", value);
  parts.resultTypes = [value.kind === "elements" ? value.type : unknownType];
};

/** Pairs are written side by side, but the op lists all first members before all second ones. */
const unzipped = <Item>(pairs: readonly (readonly [Item, Item])[]): Item[] => [
  ...pairs.map(([first]) => first),
  ...pairs.map(([, second]) => second),
];

function readReduceInputs(reader: OpReader): ValueName[] {
  const pairs: [ValueName, ValueName][] = [];
  do {
    // Upstream takes a spare comma before or after any pair.
    reader.accept(",");
    if (!reader.accept("(")) break;
    const input = reader.operand();
    reader.expect("init");
    reader.expect(":");
    pairs.push([input, reader.operand()]);
    reader.expect(")");
  } while (reader.accept(","));
  return unzipped(pairs);
}

function readReducer(reader: OpReader): Region {
  reader.expect("reducer");
  const pairs: [Argument, Argument][] = [];
  while (reader.accept("(")) {
    const first = readArgument(reader);
    reader.expect(",");
    pairs.push([first, readArgument(reader)]);
    reader.expect(")");
  }
  return reader.region(unzipped(pairs));
}

const COMMUTATIVE_OPS = ["add", "and", "maximum", "minimum", "multiply", "or", "xor"];

function readAppliedOp(reader: OpReader): string {
  const dialect = dialectOf(reader.opName);
  const { text } = reader.peek();
  if (!COMMUTATIVE_OPS.some((name) => text === `${dialect}.${name}`)) {
    reader.fail(`"applies" takes a commutative binary op of ${dialect} (${COMMUTATIVE_OPS.join(", ")}), not ${text}`);
  }
  return reader.keyword();
}

function appliedReducer(reader: OpReader, parts: OpParts, name: string): Region {
  const input = parts.operandTypes[0] ?? reader.reject(`${reader.opName} needs an input to apply ${name} to`);
  const scalar = input.kind === "unknown" ? input : tensorType([], elementOf(input));
  return reader.impliedRegion(
    [scalar, scalar],
    [
      { name, operands: [0, 1], resultTypes: [scalar] },
      { name: `${dialectOf(name)}.return`, operands: [2], resultTypes: [] },
    ],
  );
}

const reduce =
  (dimensionsAttribute: (dimensions: number[]) => Attribute): CustomSyntax =>
  (reader, parts) => {
    parts.operands = readReduceInputs(reader);
    const applied = reader.accept("applies") ? readAppliedOp(reader) : undefined;
    reader.expect("across");
    expectKey(reader, "dimensions");
    parts.attributes.set("dimensions", dimensionsAttribute(readIntegers(reader)));
    readDictionary(reader, parts);
    readSignature(reader, parts);
    parts.regions.push(applied === undefined ? readReducer(reader) : appliedReducer(reader, parts, applied));
  };

const whileLoop: CustomSyntax = (reader, parts) => {
  const names: ValueName[] = [];
  reader.expect("(");
  // The list may end in a comma.
  while (!reader.accept(")")) {
    names.push(reader.operand());
    reader.expect("=");
    parts.operands.push(reader.operand());
    if (!reader.at(")")) reader.expect(",");
  }
  if (names.length > 0) {
    reader.expect(":");
    parts.resultTypes = reader.types();
    setOperandTypes(reader, parts, parts.resultTypes);
  }
  const args = names.map((use, index) => ({ use, type: parts.resultTypes[index] ?? unknownType }));
  readKeywordDictionary(reader, parts);
  for (const keyword of ["cond", "do"]) {
    reader.expect(keyword);
    parts.regions.push(reader.region(args));
  }
};

const scan: CustomSyntax = (reader, parts) => {
  const inputs = readOperandsInParentheses(reader);
  reader.expect("inits");
  const carries = readOperandsInParentheses(reader);
  parts.operands = [...inputs, ...carries];
  expectKey(reader, "dimension");
  parts.attributes.set("dimension", integerAttribute(reader.integer()));
  readKeywordDictionary(reader, parts);
  parts.regions.push(reader.region());
  readSignature(reader, parts);
  const outputs = parts.resultTypes.length - carries.length;
  if (outputs < 0) reader.reject(`${reader.opName} needs a result for each of its inits`);
  parts.attributes.set("operandSegmentSizes", segmentSizes([inputs.length, carries.length]));
  parts.attributes.set("resultSegmentSizes", segmentSizes([outputs, carries.length]));
};

/** StableHLO, and the dialects that share its parsers. */
export const hloSyntax: Forms = {
  "stablehlo.constant": constant,
  "stablehlo.reduce": reduce(denseArray),
  "stablehlo.while": whileLoop,
  "mhlo.constant": constant,
  "mhlo.reduce": reduce(denseElements),
  "mhlo.while": whileLoop,
  "chlo.scan": scan,
  "sdy.constant": constant,
};
