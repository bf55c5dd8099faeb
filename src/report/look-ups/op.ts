// What `mlir-lint op` prints.
import { orList } from "../../diagnostics/wording.ts";
import { allowedElements, describeConstraint } from "../../dialects/describe.ts";
import { builtinDialects } from "../../dialects/dialects.ts";
import type { ValueSlot } from "../../dialects/table.ts";
import { type RegistryArgument, registeredOp } from "../../dialects/tf-registry.ts";
import { allowedTypes } from "../../targets/choices.ts";
import { wayOutOf } from "../../targets/conversion-advice.ts";
import { builtinNameOf, dataTypesOf, kernelTable, type Runtime, showKernelType } from "../../targets/kernel-table.ts";
import { loweringOf } from "../../targets/lowerings.ts";
import { GRID_TARGETS, type Grid, gridOf, type Support } from "../../targets/op-grid.ts";
import { KERNEL_TARGETS, targetTable } from "../../targets/target-table.ts";
import { columns, paragraphs, section } from "../layout.ts";

interface DescribedValue {
  readonly name: string;
  readonly arity: "one" | "optional" | "variadic";
  /** Values that share a type attribute have the same element type. */
  readonly typeAttribute: string | null;
  /** Null if the allowed element types cannot be listed. */
  readonly elementTypes: readonly string[] | null;
  readonly description: string;
  /** The types that TFLite's runtime supports, if they are fewer than the verifier allows. */
  readonly runtime: string | null;
}

export interface DescribedOp {
  readonly name: string;
  readonly operands: readonly DescribedValue[];
  readonly results: readonly DescribedValue[];
  readonly grid: Grid | null;
  /** For a tf op, the TFLite builtins that it converts to. */
  readonly builtins: readonly string[] | null;
  /** For a tf op without a builtin, how to say the same with builtins. */
  readonly insteadOnTflite: string | null;
  /** For a tfl op, the types of data that its kernel takes in a finished model, by runtime. */
  readonly kernels: Readonly<Record<string, readonly string[]>> | null;
  readonly sources: Readonly<Record<string, { readonly upstream: string; readonly method: string }>>;
}

function fromRegistry(
  opName: string,
  { name, fixedType, typeAttribute, countAttribute }: RegistryArgument,
): DescribedValue {
  const isLimited = typeAttribute && registeredOp(opName)?.attributes.get(typeAttribute)?.allowed;
  const elementTypes = isLimited ? allowedTypes(opName, typeAttribute) : fixedType ? [fixedType] : null;
  return {
    name,
    arity: countAttribute ? "variadic" : "one",
    typeAttribute: typeAttribute ?? null,
    elementTypes,
    description: elementTypes ? orList(elementTypes) : "any TensorFlow type",
    runtime: null,
  };
}

const fromDialect = ({ name, arity, type, runtimeType }: ValueSlot, index: number): DescribedValue => ({
  name: name || `#${index}`,
  arity: arity ?? "one",
  typeAttribute: null,
  elementTypes: allowedElements(runtimeType ?? type) ?? null,
  description: describeConstraint(type),
  runtime: runtimeType ? describeConstraint(runtimeType) : null,
});

function kernelsOf(name: string): DescribedOp["kernels"] {
  const typesOn = (runtime: Runtime) => dataTypesOf(runtime, builtinNameOf(name))?.map(showKernelType);
  const types = name.startsWith("tfl.") && typesOn("interpreter");
  return types
    ? { [kernelTable("interpreter").upstream]: types, [kernelTable("micro").upstream]: typesOn("micro") ?? [] }
    : null;
}

/** Undefined for an op that is in no table. TensorFlow's registry comes first, since it also ties operands together. */
export function describeOp(name: string, dialects = builtinDialects): DescribedOp | undefined {
  const registered = registeredOp(name);
  const facts = dialects.op(name);
  const operands = registered?.inputs.map((each) => fromRegistry(name, each)) ?? facts?.operands.map(fromDialect);
  const results = registered?.outputs.map((each) => fromRegistry(name, each)) ?? facts?.results.map(fromDialect);
  if (!operands || !results) return undefined;
  const sources = (registered ? KERNEL_TARGETS : []).map((target) => {
    const { upstream, method } = targetTable(target);
    return [target, { upstream, method }];
  });
  return {
    name,
    operands,
    results,
    grid: gridOf(name, facts) ?? null,
    builtins: loweringOf(name) ?? null,
    insteadOnTflite: wayOutOf(name) ?? null,
    kernels: kernelsOf(name),
    sources: Object.fromEntries(sources),
  };
}

const ARITY_MARKS = { one: "", optional: "?", variadic: "..." } as const;

const MEANINGS: Partial<Record<Support, string>> = {
  cpu: "cpu: silently placed on the CPU",
  flex: "flex: needs SELECT_TF_OPS",
  custom: "custom: needs allow_custom_ops, or SELECT_TF_OPS",
  unknown: "?: not established",
};

function valueLines(values: readonly DescribedValue[], described: Set<string>): string[] {
  const rows = values.flatMap(({ name, arity, typeAttribute, description, runtime }) => {
    const known = typeAttribute !== null && described.has(typeAttribute);
    if (typeAttribute) described.add(typeAttribute);
    const types = known ? typeAttribute : `${typeAttribute ? `${typeAttribute}: ` : ""}${description}`;
    return [[name + ARITY_MARKS[arity], types], ...(runtime ? [["", `at run time, ${runtime}`]] : [])];
  });
  return columns(rows);
}

function gridSection({ varies, fixed, rows }: Grid): string[] {
  const settings = Object.entries(fixed).map(([name, value]) => `${name} = ${value}`);
  const cells = rows.map((row) => [
    row.type ?? "",
    ...GRID_TARGETS.map((target) => (row[target] === "unknown" ? "?" : row[target])),
  ]);
  const shown = new Set(rows.flatMap((row) => GRID_TARGETS.map((target) => row[target])));
  const legend = [...shown].sort().flatMap((support) => MEANINGS[support] ?? []);
  return section(`Targets${settings.length > 0 ? `, with ${settings.join(", ")}` : ""}`, [
    ...columns([[varies ?? "", ...GRID_TARGETS], ...cells]),
    ...(legend.length > 0 ? [`(${legend.join("; ")})`] : []),
  ]);
}

export function opText({
  name,
  operands,
  results,
  grid,
  builtins,
  insteadOnTflite,
  kernels,
  sources,
}: DescribedOp): string {
  const described = new Set<string>();
  const sourceRows = Object.entries(sources).map(([target, { upstream, method }]) => [
    target,
    `${upstream}, ${method}`,
  ]);
  return paragraphs([
    name,
    ...section("Operands", valueLines(operands, described)),
    ...section("Results", valueLines(results, described)),
    ...(grid ? gridSection(grid) : ["No target's table has this op."]),
    ...section("TFLite builtins", builtins ? [builtins.join(", ")] : []),
    ...section("Instead, on TFLite", insteadOnTflite ? [insteadOnTflite] : []),
    ...section(
      "Kernels",
      columns(Object.entries(kernels ?? {}).map(([runtime, types]) => [runtime, orList(types) || "none"])),
    ),
    ...section("Sources", columns(sourceRows)),
  ]);
}
