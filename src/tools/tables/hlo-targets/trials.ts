// One-op programs that XLA can compile and run, for each op and element type.
import { mapSlots, names, parameters, type Signature, type Specimen, slotsOf } from "../../differential/specimen.ts";

const SMALL_FLOATS = ["f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ", "f8E4M3B11FNUZ", "f8E4M3", "f8E3M4"];

const TYPES = [
  ...["f32", "f64", "f16", "bf16", "complex<f32>", "complex<f64>", ...SMALL_FLOATS, "f8E8M0FNU", "f4E2M1FN"],
  ...["i1", "i2", "i4", "i8", "i16", "i32", "i64", "ui2", "ui4", "ui8", "ui16", "ui32", "ui64"],
];

/** The programs that differ only in their types. One of them must run before the failure of another counts. */
export type Family = readonly string[];

function zeroOf(type: string): string {
  if (type.includes("complex")) return "(0.0, 0.0)";
  return /f\d/.test(type) ? "1.0" : /\bi1>|xi1>/.test(type) ? "false" : "0";
}

/** A reducer combines its arguments, a comparator compares them, and any other body returns what it has. */
function body({ inputs, results }: Signature, prefix: string, combiner: string, terminator: string): string {
  const lines = results.map((type, at) => {
    const [name, own, other] = [`%${prefix}r${at}`, `%${prefix}${at}`, `%${prefix}${at + results.length}`];
    if (inputs[at] === type && inputs[at + results.length] === type) {
      return `${name} = stablehlo.${combiner} ${own}, ${other} : ${type}`;
    }
    if (type === "tensor<i1>" && inputs.length > 1) {
      return `${name} = stablehlo.compare ${combiner === "add" ? "GE" : "NE"}, %${prefix}0, %${prefix}1 : (${inputs[0]}, ${inputs[1]}) -> ${type}`;
    }
    return inputs[at] === type
      ? `${name} = stablehlo.optimization_barrier ${own} : ${type}`
      : `${name} = stablehlo.constant dense<${zeroOf(type)}> : ${type}`;
  });
  return [...lines, `${terminator} ${names(`${prefix}r`, results)} : ${results}`].join("\n");
}

const mainAround = ({ inputs, results }: Signature, op: string): string =>
  `func.func @main(${parameters("a", inputs)}) -> (${results}) {
${names("r", results)} = ${op} : (${inputs}) -> (${results})
return ${names("r", results)} : ${results}
}`;

function runnable(specimen: Specimen, combiner: string): string {
  const { op, inputs, attributes, regions, callees, constant } = specimen;
  const functions = callees.map(
    (callee, at) =>
      `func.func private @f${at}(${parameters("x", callee.inputs)}) -> (${callee.results}) {\n${body(callee, "x", combiner, "return")}\n}\n`,
  );
  const blocks = regions.map(
    (region) => `{\n^bb0(${parameters("x", region.inputs)}):\n${body(region, "x", combiner, "stablehlo.return")}\n}`,
  );
  const entries = [attributes, constant && `value = dense<${zeroOf(constant)}> : ${constant}`].filter(Boolean);
  const applied = `"${op}"(${names("a", inputs)}) ${blocks.length > 0 ? `(${blocks})` : ""} {${entries}}`;
  return functions.join("") + mainAround(specimen, applied);
}

const withTypes = (seed: Specimen, types: readonly string[]): Specimen =>
  mapSlots(seed, (slot, at) => ({ ...slot, element: types[at] ?? slot.element }));

function mixtures(op: string): string[][] {
  if (op.endsWith(".convert")) return TYPES.flatMap((from) => TYPES.map((to) => [from, to]));
  if (!/\.(?:dot_general|convolution)$/.test(op)) return [];
  const pairs = [
    ...TYPES.map((type) => [type, type]),
    ...["f8E4M3FN f8E5M2", "bf16 f32", "f16 f32", "i8 bf16"].flatMap((pair) => [
      pair.split(" "),
      pair.split(" ").reverse(),
    ]),
  ];
  const resultsOf = (pair: readonly string[]) =>
    pair.every((type) => /^u?i/.test(type)) ? ["i32"] : ["f32", "bf16", "f16"];
  return pairs
    .filter(([type]) => !type?.startsWith("complex"))
    .flatMap((pair) => resultsOf(pair).map((to) => [...pair, to]));
}

/** A failure must not depend on what a reducer or a comparator computes, so an op with regions is tried with two. */
export function familiesOf(seed: Specimen): Family[] {
  const elements = slotsOf(seed).map(({ element }) => element);
  const varied = elements.some((each) => each.includes("f32")) ? "f32" : (elements[0] ?? "");
  const retyped = TYPES.map((type) =>
    mapSlots(seed, ({ shape, element }) => ({
      shape: shape.replace(/^0x/, "2x"),
      element: element.replace(varied, type),
    })),
  );
  const all = [...retyped, ...mixtures(seed.op).map((types) => withTypes(seed, types))];
  const combiners = seed.regions.some(({ inputs }) => inputs.length > 1) ? ["add", "maximum"] : ["add"];
  return combiners.map((combiner) => all.map((specimen) => runnable(specimen, combiner)));
}

const TENSOR = /tensor<(?:[^<>]|<[^<>]*>)*>/g;

/** `line` is a custom call as JAX prints it. */
export function customCallFamily(line: string): Family {
  const [, target, attributes, ...sides] = /(@\w+)\(.*?\) (\{.*\}) : (.*) -> (.*)/.exec(line) ?? [];
  const own = /complex<\w+>|f\d+/.exec(sides[0] ?? "")?.[0] ?? "";
  return ["f16", "bf16", "f32", "f64", "complex<f32>", "complex<f64>", "i32"].map((type) => {
    const [inputs = [], results = []] = sides.map((side) => side.replaceAll(own, type).match(TENSOR) ?? []);
    return mainAround({ inputs, results }, `stablehlo.custom_call ${target}(${names("a", inputs)}) ${attributes}`);
  });
}
