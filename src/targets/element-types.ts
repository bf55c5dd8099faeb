import { complexType, f32, keywordType, quantizedType, storageRange, tfType } from "../ast/make-type.ts";
import type { Type } from "../ast/types.ts";
import { cached } from "../collections/memoize.ts";
import { registryTypeOf } from "../dialects/tf-registry-binding.ts";
import { builtinTable } from "../tables/read-table.ts";

export interface Enumerant {
  readonly name: string;
  readonly code: number;
}

/**
 * One element type, with its name in each system (TensorFlow, TFLite and so on). A system that lacks it has no field.
 */
export interface ElementType {
  readonly mlir: string;
  readonly tf?: Enumerant;
  /** The MLIR name of its TensorFlow reference type, whose DataType number is `REF_OFFSET` higher. */
  readonly ref?: string;
  /** `newer`: LiteRT has the type, and TensorFlow 2.19's interpreter does not. */
  readonly tflite?: Enumerant & { readonly newer?: true };
  /** How TFLite stores it, in words, if that depends on the type's parameters. */
  readonly tfliteStoresAs?: string;
  readonly dlpack?: Enumerant & { readonly bits: number };
  readonly xla?: Enumerant;
  readonly numpy?: string;
  /** NumPy knows it only through the ml_dtypes package. */
  readonly mlDtypes?: true;
  /** TensorFlow takes gradients with respect to it. */
  readonly trainable?: true;
  /** TensorFlow's weight quantizer takes constants of it. */
  readonly quantizable?: true;
  readonly note?: string;
}

const REF_OFFSET = 100;

export const elementTypes = () => builtinTable<{ types: readonly ElementType[] }>("curated/element-types").types;

const rowNamed = cached((name) => elementTypes().find(({ mlir }) => mlir === name));

/** The table row for a type's element type. A ref counts as the type that it refers to, and siN as iN. */
export function elementTypeFacts(type: Type): ElementType | undefined {
  const name = registryTypeOf(type) ?? "";
  return rowNamed(name.startsWith("!quant.") ? name.slice(0, name.indexOf("<")) : name);
}

/** An example of the row's type, for testing against a constraint. */
export function sampleOf({ mlir }: ElementType): Type | undefined {
  const [, wrapper, inner = mlir] = /^(complex<|!tf_type\.)(\w+)/.exec(mlir) ?? [];
  if (wrapper === "!tf_type.") return tfType(inner);
  if (mlir === "!quant.uniform") {
    return quantizedType({
      scheme: "per-tensor",
      storage: storageRange(true, 8),
      expressed: f32,
      scales: [1],
      zeroPoints: [0],
    });
  }
  const plain = keywordType(inner);
  return plain && wrapper ? complexType(plain) : plain;
}

export const refDataType = ({ tf }: ElementType): Enumerant | undefined =>
  tf && { name: `${tf.name}_REF`, code: tf.code + REF_OFFSET };

const withoutDialect = (name: string | undefined): string | undefined => name?.replace(/^!\w+\./, "");

// If two types share a name, the earlier entry here wins. So `int8` is read as NumPy's name for i8 rather than as part
// of another name, and `14` as TensorFlow's number.
const SPELLINGS: readonly ((row: ElementType) => string | number | undefined)[] = [
  (row) => row.mlir,
  (row) => row.tf?.name,
  (row) => (row.numpy?.includes(" ") ? undefined : row.numpy),
  (row) => row.tf?.name.replace("DT_", ""),
  (row) => row.tf?.code,
  (row) => row.ref,
  (row) => withoutDialect(row.ref),
  (row) => withoutDialect(row.mlir),
  (row) => refDataType(row)?.name,
  (row) => refDataType(row)?.code,
  (row) => row.tflite?.name,
  (row) => row.xla?.name,
  (row) => (/^i\d+$/.test(row.mlir) ? `s${row.mlir}` : undefined),
];

/** Every name and number that stands for an element type. */
export function elementTypeSpellings(): ReadonlyMap<string, ElementType> {
  const spellings = new Map<string, ElementType>();
  for (const spell of SPELLINGS) {
    for (const row of elementTypes()) {
      const spelling = spell(row)?.toString();
      if (spelling !== undefined && !spellings.has(spelling)) spellings.set(spelling, row);
    }
  }
  return spellings;
}

let byLowerCase: ReadonlyMap<string, ElementType> | undefined;

const LIBRARY_PREFIX = /^(?:tf|np|jnp|numpy|torch|ml_dtypes|tensortype|!tf)\.|^ktflite/;

/** Finds a type by any spelling, in any case: `bf16`, `DT_BFLOAT16`, `tf.bfloat16`, or TensorFlow's number `14`. */
export function findElementType(spelling: string): ElementType | undefined {
  const whole = spelling.toLowerCase().replace(/\s/g, "");
  const bare = whole.replace(LIBRARY_PREFIX, "").replace(/^(![\w.]+)<.*>$/, "$1");
  byLowerCase ??= new Map([...elementTypeSpellings()].reverse().map(([name, row]) => [name.toLowerCase(), row]));
  return byLowerCase.get(bare);
}
