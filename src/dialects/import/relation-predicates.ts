import {
  COMPARISONS,
  type Derivation,
  type Likeness,
  type Measure,
  type Reference,
  type Relation,
  type RelationTest,
} from "../constraints.ts";
import type { CppClasses } from "./cpp-classes.ts";
import { parseCondition, type Reading, readWith, splitAt, withoutParentheses } from "./cpp-condition.ts";
import { readTypeClaim } from "./type-predicates.ts";

/** Reads the C++ for a value or for its type. */
function reference(code: string): Reference | undefined {
  const bare = code.replace(/^cast<\w+Type>\((.*)\)$/, "$1").replace(/\.getType\(\)$/, "");
  return readWith<Reference>(
    [
      [/^\$_op\.getOperand\((\d+)\)$/, (index) => ({ operand: Number(index) })],
      [/^\$_op\.getResult\((\d+)\)$/, (index) => ({ result: Number(index) })],
      [/^\$([a-zA-Z]\w*)$/, (named) => ({ named })],
    ],
    bare,
  );
}

function about<Result>(code: string, make: (target: Reference) => Result): Result | undefined {
  const target = reference(code);
  return target && make(target);
}

const MEASURES: readonly Reading<Measure>[] = [
  [/^(\d+)$/, Number],
  [/^(.*)\.getRank\(\)$/, (code) => about(code, (rank) => ({ rank }))],
  [/^(.*)\.getNumElements\(\)$/, (code) => about(code, (elements) => ({ elements }))],
  [/^(.*)\.getShape\(\)\[(\d+)\]$/, (code, axis) => about(code, (size) => ({ size, axis: Number(axis) }))],
  [
    /^cast<DenseElementsAttr>\(GetSqueezedShape\((.*)\)\)\.size\(\)$/,
    (code) => about(code, (squeezedRank) => ({ squeezedRank })),
  ],
];

const ASPECTS: readonly (readonly [RegExp, Likeness])[] = [
  [/^(.*)\.getType\(\)$/, "type"],
  [/^getElementTypeOrSelf\((.*)\)$/, "element"],
  [/^quant::QuantizedType::castToStorageType\(getElementTypeOrSelf\((.*)\)\)$/, "storage"],
  [/^isa<TensorType>\((.*)\)\?cast<TensorType>\(\1\)\.getShape\(\):ArrayRef<int64_t>\{\}$/, "tensor-shape"],
  [/^(.*)\.getShape\(\)$/, "shape"],
  [/^(.*)\.getRank\(\)$/, "rank"],
  [/^(.*)\.size\(\)$/, "length"],
];

function same(likeness: Likeness, codes: readonly (string | undefined)[]): Relation | undefined {
  const of = codes.map((code) => reference(code ?? ""));
  return of.every((each) => each !== undefined) ? { same: likeness, of } : undefined;
}

function comparison(code: string): Relation | undefined {
  const sides = splitAt(code, "==").map(withoutParentheses);
  for (const [pattern, likeness] of sides.length === 2 ? ASPECTS : []) {
    const found = same(
      likeness,
      sides.map((side) => pattern.exec(side)?.[1]),
    );
    if (found) return found;
  }
  const [, leftCode = "", written, rightCode = ""] = /^(.*[)\]])(==|[<>]=?)(.*)$/.exec(code) ?? [];
  const operator = COMPARISONS.find((each) => each === written);
  const [left, right] = [readWith(MEASURES, leftCode), readWith(MEASURES, rightCode)];
  return operator && left !== undefined && right !== undefined ? { compare: [left, operator, right] } : undefined;
}

function derived(derive: Derivation, source: string, target: string): Relation | undefined {
  const [from, to] = [reference(source), reference(target)];
  return from && to && { derive, from, to };
}

const operandsAt = (indices: string): Reference[] => indices.split(",").map((index) => ({ operand: Number(index) }));

const RELATIONS: readonly Reading<Relation>[] = [
  [/^\$_op\.getNumOperands\(\)>(\d+)$/, (index) => ({ present: { operand: Number(index) } })],
  [/^\$_op\.getNumResults\(\)>(\d+)$/, (index) => ({ present: { result: Number(index) } })],
  [/^tf_type::AreCastCompatible\(ArrayRef\(\{(.*)\}\)\)$/, (types) => same("tf-cast", splitAt(types, ","))],
  [/^tf_type::BroadcastCompatible\((.*)\)$/, (types) => same("tf-broadcast", splitAt(types, ","))],
  [
    /^all_equal\(map_range\(ArrayRef<unsigned>\(\{([\d,]+)\}\),\[this\]\(unsignedi\)\{returngetElementTypeOrSelf\(this->getOperand\(i\)\);\}\)\)$/,
    (indices) => ({ same: "element", of: operandsAt(indices) }),
  ],
  [
    /^TFL::VerifyOperandsHaveSameShapesOrBroadcastableShape\(&\$_op,ArrayRef<unsigned>\(\{([\d,]+)\}\),(\d+)\)$/,
    (indices, rank) => ({ broadcast: operandsAt(indices), maxRank: Number(rank) }),
  ],
  [/^std::equal_to<>\(\)\(getI1SameShape\((.*)\),(.*)\)$/, (from, to) => derived("i1", from, to)],
  [/^std::equal_to<>\(\)\((.*)\.getInputs\(\),(.*)\)$/, (from, to) => derived("inputs", from, to)],
  [/^std::equal_to<>\(\)\((.*)\.getResults\(\),(.*)\)$/, (from, to) => derived("results", from, to)],
  [
    /^std::equal_to<>\(\)\((?:SmallVector<.*\.getNumElements\(\),)?(cast<\w+>\([^,]*\))\.getElementType\(\)\)?,(\$\w+\.getType\(\))\)$/,
    (from, to) => derived("element", from, to),
  ],
  [
    /^all_of\((\$\w+)\.getTypes\(\),\[&\]\(Type(\w+)\)\{return\2==getElementTypeOrSelf\((\$\w+)\);\}\)$/,
    (to, _variable, from) => derived("element", from, to),
  ],
  [/^std::equal_to<>\(\)\((.*)\)$/, (sides) => comparison(splitAt(sides, ",").join("=="))],
  [
    /^ShapedType::isDynamic\((.*)\)$/,
    (code) => {
      const size = readWith(MEASURES, code);
      return size === undefined ? undefined : { compare: [size, "<", 0] };
    },
  ],
];

/** Translates the predicate of a trait. */
export function translateRelation(condition: string, classes: CppClasses): Relation {
  return parseCondition<RelationTest>(condition, (code) => {
    const claim = readTypeClaim(code, classes);
    const value = claim && reference(claim.subject);
    if (value) return { value, is: claim.constraint };
    return readWith(RELATIONS, code) ?? comparison(code) ?? "unknown";
  });
}
