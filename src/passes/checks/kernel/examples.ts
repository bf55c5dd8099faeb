import { exampleOf } from "../../example.ts";

/** As in a dump of a .tflite file. */
export const finished = (functions: string): string =>
  `module attributes {tfl.schema_version = 3 : i32} {\n${functions.replace(/^/gm, "  ")}\n}`;

export const finishedUnary = (name: string, element: string, result = element): string =>
  finished(exampleOf(name, [`tensor<4x${element}>`], `tensor<4x${result}>`));

export const quantizedTo = (storage: string, parameters = "0.5"): string =>
  `!quant.uniform<${storage}:f32, ${parameters}>`;

export const customExample = (code: string): string =>
  finished(
    exampleOf(
      "tfl.custom",
      ["tensor<4xf32>"],
      "tensor<4xf32>",
      `custom_code = "${code}", custom_option = #tfl<const_bytes : "0x">`,
    ),
  );
