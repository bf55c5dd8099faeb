import { exampleOf, inFunction } from "../../example.ts";

/** An op that takes a matrix and gives one of the same element type. */
export const matrixExample = (name: string, type: string): string =>
  exampleOf(name, [`tensor<4x4x${type}>`], `tensor<4x4x${type}>`);

/** An op that multiplies an argument by a weight of 1,024 elements. */
export function weightExample(name: string, type: string): string {
  const tensor = `tensor<32x32x${type}>`;
  return inFunction(
    `%x: ${tensor}`,
    `%w = "tf.Const"() {value = dense<0.25> : ${tensor}} : () -> ${tensor}`,
    `%0 = "${name}"(%x, %w) : (${tensor}, ${tensor}) -> ${tensor}`,
  );
}

/** A replicated cluster that uses a value from outside. */
export const clusterExample = (
  type: string,
  attributes = 'num_cores_per_replica = 1 : i64, topology = "", device_assignment = []',
) =>
  `func.func @main(%weights: tensor<512x512x${type}>) {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %0 = "tf.Neg"(%weights) : (tensor<512x512x${type}>) -> tensor<512x512x${type}>
      tf_device.return
    }) {${attributes}} : () -> ()
    tf_device.return
  }
  func.return
}`;

/** Two all-reduces in a row. The first has the group key `%one`. */
export function twoReducesExample(secondKey: string, mergeOp: string): string {
  const reduce = (name: string, input: string, key: string) =>
    `${name} = "tf.CollectiveReduceV2"(${input}, %size, ${key}, ${key}) {merge_op = "${mergeOp}", final_op = "Id"}
    : (tensor<8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<8xf32>`;
  const constants = Object.entries({ size: 4, one: 1, two: 2 }).map(
    ([name, value]) => `%${name} = "tf.Const"() {value = dense<${value}> : tensor<i32>} : () -> tensor<i32>`,
  );
  return inFunction("%x: tensor<8xf32>", ...constants, reduce("%0", "%x", "%one"), reduce("%1", "%0", secondKey));
}
