import { exampleOf, inFunction } from "../../example.ts";

/** A function that casts its argument through these element types in turn. */
export function castsExample(first: string, ...rest: string[]): string {
  const types = [first, ...rest].map((element) => `tensor<8x${element}>`);
  const casts = rest.map((_, at) => `  %${at + 1} = "tf.Cast"(%${at}) : (${types[at]}) -> ${types[at + 1]}`);
  const result = types.at(-1);
  return `func.func @convert(%0: ${types[0]}) -> ${result} {\n${casts.join("\n")}\n  return %${rest.length} : ${result}\n}`;
}

export const castConstantExample = (value: string, from: string, to: string): string =>
  exampleOf("tf.Cast", [`dense<${value}> : tensor<${from}>`], `tensor<${to}>`);

/**
 * A function of `%x` and `%y` whose lines are StableHLO ops, written as `%0 = add %x, %y`. Each has the given type
 * unless it names its own.
 */
export const hloExample = (type: string, ...lines: string[]): string =>
  inFunction(
    ["%x", "%y"].flatMap((name) => (lines.some((line) => line.includes(name)) ? `${name}: ${type}` : [])).join(", "),
    ...lines.map((line) => line.replace(" = ", " = stablehlo.") + (line.includes(" : ") ? "" : ` : ${type}`)),
  );

/** `state = decay × state + rate × data`, for a rule's examples. */
export function averageExample(element: string, decay: string, rate: string, data = "%data"): string {
  const type = `tensor<8x${element}>`;
  const lines = [
    `%decay = stablehlo.constant dense<${decay}> : ${type}`,
    `%rate = stablehlo.constant dense<${rate}> : ${type}`,
    ...(data === "%data" ? [] : [`${data} = stablehlo.multiply %data, %data : ${type}`]),
    `%old = stablehlo.multiply %decay, %state : ${type}`,
    `%new = stablehlo.multiply %rate, ${data} : ${type}`,
    `%sum = stablehlo.add %old, %new : ${type}`,
    `return %sum : ${type}`,
  ];
  return `func.func @step(%state: ${type}, %data: ${type}) -> ${type} {\n  ${lines.join("\n  ")}\n}`;
}
