import type { TypeConstraint, TypeTest } from "../constraints.ts";
import type { CppClasses } from "./cpp-classes.ts";
import { comparisonBounds, parseCondition, type Reading, readWith } from "./cpp-condition.ts";

/** A constraint, and the C++ expression for the type that it is about. */
export interface TypeClaim {
  readonly subject: string;
  readonly constraint: TypeConstraint;
}

const claim = (subject: string, constraint: TypeConstraint | undefined) => constraint && { subject, constraint };

const INTEGER_PREFIXES: Readonly<Record<string, readonly string[]>> = {
  Signless: ["i"],
  Signed: ["si"],
  Unsigned: ["ui"],
  "": ["i", "si", "ui"],
};

function integers(sign: string, width: string): TypeConstraint {
  if (width) return { oneOf: (INTEGER_PREFIXES[sign] ?? []).map((prefix) => prefix + width) };
  return sign === "Signless" ? "signless" : sign === "Signed" ? "signed" : sign === "Unsigned" ? "unsigned" : "integer";
}

const INDEX: TypeConstraint = { oneOf: ["index"] };

/** Methods and functions of one type that need no argument. */
const PLAIN_TESTS = new Map<string, TypeConstraint>([
  ["isIndex", INDEX],
  ["isSignlessIntOrIndex", { anyOf: ["signless", INDEX] }],
  ["isSignlessIntOrFloat", { anyOf: ["signless", "float"] }],
  ["isSignlessIntOrIndexOrFloat", { anyOf: ["signless", INDEX, "float"] }],
  ["isIntOrIndex", { anyOf: ["integer", INDEX] }],
  ["isIntOrFloat", { anyOf: ["integer", "float"] }],
  ["isIntOrIndexOrFloat", { anyOf: ["integer", INDEX, "float"] }],
  ["hasTrait<ValueSemantics>", { anyOf: ["tensor", "vector"] }],
  ["hasRank", "ranked"],
  ["hasStaticShape", "static"],
  ["tosa::isa_tosa_shape_type", { oneOf: ["!tosa.shape"] }],
  ["hlo::hasSingleBoundedDimension", "bounded"],
  ["hlo::isValidQuantizedDimension", "axis-fits"],
  ["hlo::isValidStablehloQuantizedElementType", "zero-points-fit"],
]);

function typeReadings(classes: CppClasses): Reading<TypeClaim>[] {
  const inner = (variable: string, body: string) => translateType(body, classes, variable);
  return [
    [
      /^\[&?\]\(Type(\w+)\)\{return(.*);\}\((.*?)\)$/,
      (variable, body, subject) => claim(subject, inner(variable, body)),
    ],
    [
      /^all_of\(getFlattenedTypes\((.*?)\),\[&?\]\(Type(\w+)\)\{return\2&&(.*);\}\)$/,
      (subject, variable, body) => claim(subject, { leaves: inner(variable, body) }),
    ],
    [
      /^all_of\((.*)\.getShape\(\),\[\]\(auto(\w+)\)\{return\2(==|!=)(\d+);\}\)$/,
      (subject, _variable, operator, size) => {
        if (operator === "==") return claim(subject, { sizes: comparisonBounds(operator, size) });
        return size === "0" ? claim(subject, "nonempty") : undefined;
      },
    ],
    [
      /^isa<([\w:,]+)>\((.*)\)$/,
      (names, subject) => claim(subject, { anyOf: names.split(",").map((name) => classes.type(name) ?? "unknown") }),
    ],
    // The text of a quantized type has `i8` and `u8`, and both are stored as a signless integer.
    [
      /^(?:cast<IntegerType>\()?(.*)\.getStorageType\(\)\)?\.isSignless(?:Integer)?\(\)$/,
      (subject) => claim(subject, "any"),
    ],
    [/^(.*)\.getStorageType\(\)\.isSignedInteger\(\)==[01]$/, (subject) => claim(subject, "any")],
    [/^(cast<quant::\w+>\(.*\))\.isSigned\(\)$/, (subject) => claim(subject, "signed-storage")],
    [
      /^(.*)\.getStorageTypeIntegralWidth\(\)==(\d+)$/,
      (subject, width) => claim(subject, { storage: [`i${width}`, `u${width}`] }),
    ],
    [
      /^(.*)\.is(Signless|Signed|Unsigned|)Integer\((\d*)\)$/,
      (subject, sign, width) => claim(subject, integers(sign, width)),
    ],
    [/^(.*)\.is((?:B|T)?F\d+)\(\)$/, (subject, name) => claim(subject, { oneOf: [name.toLowerCase()] })],
    [
      /^(.*)\.getRank\(\)(==|[<>]=?)(\d+)$/,
      (subject, operator, rank) => claim(subject, { rank: comparisonBounds(operator, rank) }),
    ],
    [/^(.*)\.([\w<>]+)\(\)$/, (subject, method) => claim(subject, PLAIN_TESTS.get(method))],
    [/^([\w:]+)\((.*)\)$/, (test, subject) => claim(subject, PLAIN_TESTS.get(test))],
  ];
}

/**
 * Rewrites a constraint on `f(x)` as one on `x`, repeatedly, while `f` takes a part of a type, such as its element
 * type.
 */
function peel({ subject, constraint }: TypeClaim): TypeClaim {
  const outer = readWith<TypeClaim>(
    [
      [/^cast<ComplexType>\((.*)\)\.getElementType\(\)$/, (whole) => claim(whole, { part: constraint })],
      [/^(.*)\.getElementType\(\)$/, (whole) => claim(whole, { element: constraint })],
      [/^getElementTypeOrSelf\((.*)\)$/, (whole) => claim(whole, { element: constraint })],
      // The methods of a dialect's own type may mean anything, so only casts to MLIR's types are looked through.
      [/^cast<(?:quant::)?\w*Type>\((.*)\)$/, (whole) => claim(whole, constraint)],
    ],
    subject,
  );
  return outer ? peel(outer) : { subject, constraint };
}

/** Reads one C++ test of a type. */
export function readTypeClaim(code: string, classes: CppClasses): TypeClaim | undefined {
  const found = readWith(typeReadings(classes), code);
  return found && peel(found);
}

export function translateType(condition: string, classes: CppClasses, variable = "$_self"): TypeConstraint {
  return parseCondition<TypeTest>(condition, (code) => {
    const found = readTypeClaim(code, classes);
    return found?.subject === variable ? found.constraint : "unknown";
  });
}
