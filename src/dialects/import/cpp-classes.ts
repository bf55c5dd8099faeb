// Maps the C++ classes that ODS predicates name to constraints.
import { keywordType } from "../../ast/make-type.ts";
import type { AttributeConstraint, TypeConstraint } from "../constraints.ts";
import { bareCpp } from "./cpp-condition.ts";
import type { OdsRecord, OdsRecords } from "./records.ts";

const named = (name: string): TypeConstraint => ({ oneOf: [name] });

const BUILTIN_TYPES = new Map<string, TypeConstraint>([
  ["Type", "any"],
  ["IntegerType", "integer"],
  ["FloatType", "float"],
  ["IndexType", named("index")],
  ["NoneType", named("none")],
  ["BFloat16Type", named("bf16")],
  ["FloatTF32Type", named("tf32")],
  ["ComplexType", "complex"],
  ["ShapedType", "shaped"],
  ["TensorType", "tensor"],
  ["RankedTensorType", { allOf: ["tensor", "ranked"] }],
  ["UnrankedTensorType", { allOf: ["tensor", { not: "ranked" }] }],
  ["VectorType", "vector"],
  // Whether a vector is scalable cannot be tested.
  ["FixedVectorType", { allOf: ["vector", "unknown"] }],
  ["ScalableVectorType", { allOf: ["vector", "unknown"] }],
  ["BaseMemRefType", "memref"],
  ["MemRefType", { allOf: ["memref", "ranked"] }],
  ["UnrankedMemRefType", { allOf: ["memref", { not: "ranked" }] }],
  ["TupleType", "tuple"],
  ["FunctionType", "function"],
  ["quant::QuantizedType", "quantized"],
  ["quant::UniformQuantizedType", "per-tensor"],
  ["quant::UniformQuantizedPerAxisType", "per-axis"],
  ["TF::TensorFlowType", "tf"],
  ["TF::FloatRefType", named("!tf_type.f32ref")],
  ["TF::DoubleRefType", named("!tf_type.f64ref")],
  // These dialects define their types in C++ alone.
  ["tf_executor::ControlType", named("!tf_executor.control")],
  ["tf_executor::TokenType", named("!tf_executor.token")],
  ["TFL::ControlType", named("!tfl.control")],
  ["stablehlo::TokenType", named("!stablehlo.token")],
]);

const denseArray = (element: string): AttributeConstraint => ({ allOf: ["dense-array", { type: named(element) }] });
const denseOf = (element: TypeConstraint): AttributeConstraint => ({
  allOf: ["dense-elements", { type: { element } }],
});

const BUILTIN_ATTRIBUTES = new Map<string, AttributeConstraint>([
  ["Attribute", "any"],
  ["TypedAttr", { anyOf: ["integer", "float", "string", "elements", "dialect"] }],
  ["BoolAttr", "bool"],
  ["IntegerAttr", "integer"],
  ["FloatAttr", "float"],
  ["StringAttr", "string"],
  ["UnitAttr", "unit"],
  ["TypeAttr", "type"],
  ["ArrayAttr", "array"],
  ["DictionaryAttr", "dictionary"],
  ["SymbolRefAttr", "symbol"],
  ["FlatSymbolRefAttr", "flat-symbol"],
  ["ElementsAttr", "elements"],
  ["DenseElementsAttr", "dense-elements"],
  ["DenseIntOrFPElementsAttr", "dense-elements"],
  ["DenseIntElementsAttr", denseOf({ anyOf: ["integer", named("index")] })],
  ["DenseFPElementsAttr", denseOf("float")],
  ["DenseArrayAttr", "dense-array"],
  ["DenseBoolArrayAttr", denseArray("i1")],
  ...["I8", "I16", "I32", "I64", "F32", "F64"].map(
    (element) => [`Dense${element}ArrayAttr`, denseArray(element.toLowerCase())] as const,
  ),
  ["AffineMapAttr", { dialect: "builtin.affine_map" }],
  ["IntegerSetAttr", { dialect: "builtin.affine_set" }],
  ["TF::ShapeAttr", { dialect: "tf_type.shape" }],
  ["dtensor::LayoutAttr", { dialect: "dtensor.layout" }],
  ["dtensor::MeshAttr", { dialect: "dtensor.mesh" }],
]);

function dialectAttribute(definition: OdsRecord): AttributeConstraint {
  const mnemonic = definition.text("mnemonic");
  if (!mnemonic) return "unknown";
  const dialect = `${definition.record("dialect")?.text("name")}.${mnemonic}`;
  const enumeration = definition.record("enum");
  if (!enumeration || enumeration.isA("BitEnumBase") || enumeration.text("separator")) return { dialect };
  return { dialect, cases: enumeration.records("enumerants").map((each) => each.text("str") ?? "") };
}

/** An enum that is stored as a plain integer. */
function integerEnum(enumeration: OdsRecord): AttributeConstraint {
  const values = enumeration.records("enumerants").map((each) => each.number("value") ?? 0);
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const gapless = new Set(values).size === max - min + 1;
  const listed: AttributeConstraint = gapless
    ? { value: { min, max } }
    : { anyOf: values.map((value) => ({ value: { min: value, max: value } })) };
  const type = named(`i${enumeration.number("bitwidth")}`);
  return { allOf: ["integer", { type }, enumeration.text("separator") ? "any" : listed] };
}

/** Finds classes by the name that a predicate gives them, inside one dialect's C++ namespace. */
export class CppClasses {
  readonly #types = new Map(BUILTIN_TYPES);
  readonly #attributes = new Map(BUILTIN_ATTRIBUTES);
  readonly #namespace: string;

  constructor(records: OdsRecords, namespace: string) {
    this.#namespace = bareCpp(namespace);
    for (const type of records.instancesOf("TypeDef")) {
      const dialect = type.record("dialect")?.text("name");
      const mnemonic = type.text("mnemonic");
      if (dialect === "builtin" || !mnemonic) continue;
      this.#types.set(bareCpp(type.text("cppType") ?? ""), named(`!${dialect}.${mnemonic}`));
    }
    for (const enumeration of records.instancesOf("EnumAttrInfo")) {
      if (!enumeration.flag("genSpecializedAttr")) continue;
      this.#attributes.set(bareCpp(enumeration.text("storageType") ?? ""), integerEnum(enumeration));
    }
    for (const attribute of records.instancesOf("AttrDef")) {
      if (attribute.record("dialect")?.text("name") === "builtin") continue;
      this.#attributes.set(bareCpp(attribute.text("cppType") ?? ""), dialectAttribute(attribute));
    }
  }

  type(name: string): TypeConstraint | undefined {
    const float = keywordType(name.replace(/^Float(\d\w*)Type$/, "f$1"));
    if (float) return named(float.text);
    const tf = /^(?:TF|tf_type)::((?!TensorFlow)\w+)Type$/.exec(name)?.[1];
    return this.#find(this.#types, name) ?? (tf === undefined ? undefined : named(`!tf_type.${tf.toLowerCase()}`));
  }

  attribute(name: string): AttributeConstraint | undefined {
    return this.#find(this.#attributes, name);
  }

  /** The attribute of a dialect's enum that holds one case. */
  enumCase(enumeration: string, symbol: string): AttributeConstraint | undefined {
    const attribute = this.attribute(`${enumeration}Attr`);
    if (typeof attribute !== "object" || !("dialect" in attribute) || !attribute.cases?.includes(symbol))
      return undefined;
    return { dialect: attribute.dialect, cases: [symbol] };
  }

  #find<Meaning>(classes: ReadonlyMap<string, Meaning>, name: string): Meaning | undefined {
    return classes.get(`${this.#namespace}::${name}`) ?? classes.get(name);
  }
}
