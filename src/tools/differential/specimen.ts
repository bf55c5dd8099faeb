export interface Signature {
  readonly inputs: readonly string[];
  readonly results: readonly string[];
}

/** One op with everything that it needs around it, and its types as text. */
export interface Specimen extends Signature {
  readonly op: string;
  readonly attributes: string;
  readonly regions: readonly Signature[];
  /** The functions `@f0`, `@f1` and so on. */
  readonly callees: readonly Signature[];
  /** The type of a `value` attribute, which varies like that of an operand. */
  readonly constant?: string;
}

/** One tensor type of a specimen. `shape` is the text before the element type, such as `2x?x`. */
export interface Slot {
  readonly shape: string;
  readonly element: string;
}

const TENSOR = /tensor<((?:[\d?*]+x)*)((?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)+)>/g;

/** Replaces each tensor type, those inside tuples too. They are numbered the same way on every call. */
export function mapSlots(specimen: Specimen, change: (slot: Slot, index: number) => Slot): Specimen {
  let index = 0;
  const type = (text: string) =>
    text.replace(TENSOR, (_, shape: string, element: string) => {
      const slot = change({ shape, element }, index++);
      return `tensor<${slot.shape}${slot.element}>`;
    });
  const signature = ({ inputs, results }: Signature) => ({ inputs: inputs.map(type), results: results.map(type) });
  return {
    ...specimen,
    ...signature(specimen),
    regions: specimen.regions.map(signature),
    callees: specimen.callees.map(signature),
    constant: specimen.constant && type(specimen.constant),
  };
}

export function slotsOf(specimen: Specimen): Slot[] {
  const slots: Slot[] = [];
  mapSlots(specimen, (slot) => {
    slots.push(slot);
    return slot;
  });
  return slots;
}

export const names = (prefix: string, types: readonly string[]) => types.map((_, at) => `%${prefix}${at}`).join(", ");
export const parameters = (prefix: string, types: readonly string[]) =>
  types.map((type, at) => `%${prefix}${at}: ${type}`).join(", ");
const defining = (prefix: string, types: readonly string[]) => (types.length > 0 ? `${names(prefix, types)} = ` : "");

/** Makes values of any types out of nothing, and ends the block with them. */
function blockEnd(prefix: string, terminator: string, types: readonly string[]): string {
  const source = `${defining(prefix, types)}"builtin.unrealized_conversion_cast"() : () -> (${types.join(", ")})`;
  const end = `"${terminator}"(${names(prefix, types)}) : (${types.join(", ")}) -> ()`;
  return types.length > 0 ? `    ${source}\n    ${end}\n` : `    ${end}\n`;
}

function regionText(op: string, { inputs, results }: Signature, at: number): string {
  const terminator = op.startsWith("tf.") ? "tf.Yield" : op.startsWith("mhlo.") ? "mhlo.return" : "stablehlo.return";
  return `{\n  ^bb0(${parameters(`in${at}_`, inputs)}):\n${blockEnd(`out${at}_`, terminator, results)}  }`;
}

export function programText({ op, inputs, results, attributes, regions, callees, constant }: Specimen): string {
  const functions = callees.map(
    (callee, at) =>
      `func.func private @f${at}(${parameters("a", callee.inputs)}) -> (${callee.results.join(", ")}) {\n` +
      `${blockEnd("r", "func.return", callee.results)}}\n`,
  );
  const body = regions.length > 0 ? ` (${regions.map((region, at) => regionText(op, region, at)).join(", ")})` : "";
  const entries = [attributes, constant && `value = dense<> : ${constant}`].filter(Boolean).join(", ");
  return `${functions.join("")}func.func @main(${parameters("a", inputs)}) {
  ${defining("r", results)}"${op}"(${names("a", inputs)})${body} {${entries}} : (${inputs.join(", ")}) -> (${results.join(", ")})
  func.return
}
`;
}
