// Which op an operator of the file becomes.
import { builtinDialects } from "../../dialects/dialects.ts";
import { hexLiteral, stringLiteral } from "../binary/literals.ts";
import { flexDictionary } from "./flex-attributes.ts";
import type { Operator, Tensor } from "./model.ts";
import { hasNewerOption, optionAttributes } from "./options.ts";
import { regionSubgraphs, stablehloAttributes } from "./stablehlo-ops.ts";
import { elementFor } from "./tensor-types.ts";

export interface OpForm {
  readonly name: string;
  readonly attributes: readonly string[];
  /** Undefined stands for `none`, and a list of numbers for a constant that the file keeps among the options. */
  readonly operands: readonly (Tensor | undefined | readonly number[])[];
  /** The subgraphs that its regions call. */
  readonly regions: readonly number[];
}

/** The text of what an op refers to elsewhere in its module. */
export interface ModuleNames {
  typeOf(tensor: Tensor): string;
  symbolOf(subgraph: number): string;
}

/** No table has this dialect, so its ops are counted as unchecked, by name. */
export const NEWER_THAN_SCHEMA = "tflite";

const LONGEST_CUSTOM_OPTIONS = 256;

const LSTM_INTERMEDIATES = [
  "input_to_input_intermediate",
  "input_to_forget_intermediate",
  "input_to_cell_intermediate",
  "input_to_output_intermediate",
  "effective_hidden_scale_intermediate",
];

function nameOf(operator: Operator): string {
  const { builtin, inputs, outputs, options } = operator;
  const isBasicLstm = builtin === "LSTM" && options?.enumName("kernel_type") === "BASIC";
  const lower = isBasicLstm ? "basic_lstm" : builtin.toLowerCase();
  const name = lower.startsWith("stablehlo_") ? lower.replace("_", ".") : `tfl.${lower}`;
  const isNewer = hasNewerOption(operator) || [...inputs, ...outputs].some((each) => each && !elementFor(each.type));
  return isNewer || builtin.startsWith("BUILTIN_") ? `${NEWER_THAN_SCHEMA}.${lower}` : name;
}

/** The file may end the list of inputs early, where the op's definition wants `none`. */
function padded(name: string, inputs: Operator["inputs"]): Operator["inputs"] {
  const missing = builtinDialects.op(name)?.operands.slice(inputs.length) ?? [];
  const mayBeNone = missing.every(({ type, arity }) => !arity && JSON.stringify(type).includes('"none"'));
  return mayBeNone ? [...inputs, ...missing.map(() => undefined)] : inputs;
}

function customAttributes({ customCode, customOptions }: Operator): string[] {
  const kept = customOptions.read(0, customOptions.length > LONGEST_CUSTOM_OPTIONS ? 0 : customOptions.length);
  const decoded = flexDictionary(customOptions);
  return [
    `custom_code = ${stringLiteral(customCode)}`,
    `custom_option = #tfl<const_bytes : ${hexLiteral(kept)}>`,
    ...(decoded ? [`tfl.custom_options = ${decoded}`] : []),
  ];
}

/** The kernel takes the shape from its options unless the second input is a vector of i32. */
function reshapeOperands({ inputs, options }: Operator): OpForm["operands"] {
  if ((inputs[1] && elementFor(inputs[1].type)?.mlir === "i32") || inputs.length > 2) return inputs;
  const sizes = options?.numbers("new_shape") ?? [];
  // Old converters wrote the shape of a scalar as [0].
  return [inputs[0], String(sizes) === "0" ? [] : sizes];
}

export function formOf(operator: Operator, { typeOf, symbolOf }: ModuleNames): OpForm {
  const { builtin, options, inputs, outputs, intermediates } = operator;
  const name = nameOf(operator);
  const form = { name, operands: padded(name, inputs), regions: [], attributes: [] };
  if (builtin.startsWith("STABLEHLO_")) {
    if (!options) return form;
    const attributes = stablehloAttributes(builtin.replace("STABLEHLO_", "").toLowerCase(), options, symbolOf);
    return { ...form, attributes, regions: builtin === "STABLEHLO_COMPOSITE" ? [] : regionSubgraphs(options) };
  }
  switch (builtin) {
    case "WHILE":
    case "IF":
      return { ...form, regions: options ? regionSubgraphs(options) : [] };
    case "CUSTOM":
      return { ...form, attributes: customAttributes(operator) };
    case "RESHAPE":
      return { ...form, operands: reshapeOperands(operator) };
    case "QUANTIZE":
      return { ...form, attributes: outputs.slice(0, 1).map((output) => `qtype = ${typeOf(output)}`) };
    case "CALL_ONCE": {
      const symbol = symbolOf(options?.number("init_subgraph_index") ?? 0);
      return { ...form, attributes: [`session_init_function = "${symbol.slice(1)}"`] };
    }
    default: {
      const named = builtin.endsWith("LSTM") && intermediates.length === LSTM_INTERMEDIATES.length ? intermediates : [];
      const types = named.map((tensor, at) => `${LSTM_INTERMEDIATES[at]} = ${typeOf(tensor)}`);
      return { ...form, attributes: [...optionAttributes(operator), ...types] };
    }
  }
}
