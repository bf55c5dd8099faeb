import { exampleOf } from "../../example.ts";

/** A function that casts its argument through these element types in turn. */
export function castsExample(first: string, ...rest: string[]): string {
  const types = [first, ...rest].map((element) => `tensor<8x${element}>`);
  const casts = rest.map((_, at) => `  %${at + 1} = "tf.Cast"(%${at}) : (${types[at]}) -> ${types[at + 1]}`);
  const result = types.at(-1);
  return `func.func @convert(%0: ${types[0]}) -> ${result} {\n${casts.join("\n")}\n  return %${rest.length} : ${result}\n}`;
}

export const castConstantExample = (value: string, from: string, to: string): string =>
  exampleOf("tf.Cast", [`dense<${value}> : tensor<${from}>`], `tensor<${to}>`);
