import { expect, test } from "vitest";
import { readDimensionNumbers } from "./dimension-numbers.ts";

const read = (body: string) => {
  const numbers = readDimensionNumbers({ kind: "dialect", name: "stablehlo.conv", body });
  return numbers && Object.fromEntries(numbers);
};

test("reads lists and single numbers", () => {
  expect(read("offset_dims = [1, 2],\n start_index_map = [], index_vector_dim = -1")).toEqual({
    offset_dims: [1, 2],
    start_index_map: [],
    index_vector_dim: [-1],
  });
});

test("turns the layouts of a convolution into positions", () => {
  expect(read("[b, f, 1, 0]x[o, i, 0, 1]->[0, b, 1, f]")).toEqual({
    input_batch_dimension: [0],
    input_feature_dimension: [1],
    input_spatial_dimensions: [3, 2],
    kernel_input_feature_dimension: [1],
    kernel_output_feature_dimension: [0],
    kernel_spatial_dimensions: [2, 3],
    output_batch_dimension: [1],
    output_feature_dimension: [3],
    output_spatial_dimensions: [0, 2],
  });
});

test("reads the raw form of a convolution's numbers", () => {
  expect(read("raw input_batch_dimension = 0, input_spatial_dimensions = [1]")).toEqual({
    input_batch_dimension: [0],
    input_spatial_dimensions: [1],
  });
});

test("an empty body has no fields, and one that it cannot read has no answer", () => {
  expect(read("")).toEqual({});
  expect(read("offset_dims = [0x1]")).toBeUndefined();
  expect(read("something else")).toBeUndefined();
});
