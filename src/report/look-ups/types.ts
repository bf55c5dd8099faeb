// What `mlir-lint types` prints.
import { COLLECTIVES } from "../../analysis/collective-table.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import { allowsElement } from "../../dialects/evaluate-type.ts";
import { registeredOp } from "../../dialects/tf-registry.ts";
import { type ElementType, type Enumerant, refDataType, sampleOf } from "../../targets/element-types.ts";
import { columns, paragraphs, section } from "../layout.ts";

const NONE = "-";

/** MHLO's ops are left out, since they duplicate StableHLO's. */
const allReduceOps = (): string[] =>
  [...COLLECTIVES]
    .filter(([name, { kind }]) => kind === "all-reduce" && /^(tf\.|stablehlo\.all)/.test(name))
    .map(([name]) => name);

function takes(opName: string, type: ElementType): boolean {
  const registered = registeredOp(opName);
  const attribute = registered?.attributes.get(registered.inputs[0]?.typeAttribute ?? "");
  if (attribute) return attribute.allowed?.includes(type.mlir) ?? type.ref !== undefined;
  const constraint = builtinDialects.op(opName)?.operands[0]?.type;
  const sample = sampleOf(type);
  return constraint !== undefined && sample !== undefined && allowsElement(constraint, sample);
}

export function describeType(type: ElementType) {
  const ref = refDataType(type);
  return {
    mlir: type.mlir,
    tensorflow: type.tf ?? null,
    ref: ref && type.ref ? { mlir: type.ref, ...ref } : null,
    tflite: type.tflite ?? null,
    tfliteStoresAs: type.tfliteStoresAs ?? null,
    dlpack: type.dlpack ?? null,
    xla: type.xla ?? null,
    numpy: type.numpy ?? null,
    needsMlDtypes: type.mlDtypes === true,
    trainable: type.trainable === true,
    quantizable: type.quantizable === true,
    allReduce: allReduceOps().filter((opName) => takes(opName, type)),
    note: type.note ?? null,
  };
}

type Described = ReturnType<typeof describeType>;

const coded = (enumerant: Enumerant | null): string => (enumerant ? `${enumerant.name} = ${enumerant.code}` : NONE);
const dlpackText = ({ dlpack }: Described): string => (dlpack ? `${coded(dlpack)}, ${dlpack.bits} bits` : NONE);
const yesOrNo = (holds: boolean): string => (holds ? "yes" : "no");

function card(type: Described): string[] {
  const allReduce = type.allReduce.length > 0 ? type.allReduce : [NONE];
  return section(
    type.mlir,
    columns([
      ["TensorFlow", coded(type.tensorflow)],
      ["Ref type", type.ref ? `${type.ref.mlir}, ${coded(type.ref)}` : NONE],
      ["TFLite", `${type.tfliteStoresAs ?? coded(type.tflite)}${type.tflite?.newer ? ", only in LiteRT" : ""}`],
      ["DLPack", dlpackText(type)],
      ["XLA", coded(type.xla)],
      ["NumPy", `${type.numpy ?? NONE}${type.needsMlDtypes ? ", from ml_dtypes" : ""}`],
      ["Trainable", yesOrNo(type.trainable)],
      ["Quantizable", yesOrNo(type.quantizable)],
      ...allReduce.map((opName, at) => [at === 0 ? "All-reduce" : "", opName]),
      ...(type.note ? [["Note", type.note]] : []),
    ]),
  );
}

export const typeCards = (types: readonly Described[]): string => paragraphs(types.flatMap(card));

/** Prints the table in two halves, so that each fits the width of a terminal. */
export function typeTable(types: readonly Described[]): string {
  const ops = allReduceOps();
  const letter = (at: number) => String.fromCharCode("a".charCodeAt(0) + at);
  const names = types.map((type) => [
    type.mlir,
    coded(type.tensorflow),
    type.ref?.mlir.replace("!tf_type.", "") ?? NONE,
    `${type.numpy ?? NONE}${type.needsMlDtypes ? "*" : ""}`,
    coded(type.xla),
  ]);
  const uses = types.map((type) => [
    type.mlir,
    type.tfliteStoresAs ?? coded(type.tflite),
    dlpackText(type),
    yesOrNo(type.trainable),
    yesOrNo(type.quantizable),
    ops.map((opName, at) => (type.allReduce.includes(opName) ? letter(at) : ".")).join(""),
  ]);
  return paragraphs([
    columns([["MLIR", "TensorFlow", "Ref type", "NumPy", "XLA"], ...names]).join("\n"),
    columns([["MLIR", "TFLite", "DLPack", "Trainable", "Quantizable", "All-reduce"], ...uses]).join("\n"),
    ...section(
      "All-reduce",
      ops.map((opName, at) => `${letter(at)}  ${opName}`),
    ),
    "A ref type is written !tf_type.NAME, and its DataType is 100 higher. *: from ml_dtypes.",
  ]);
}
