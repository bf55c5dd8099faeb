import { XLA_CALL_MODULE } from "../../../dialects/embedding-ops.ts";
import { exampleOf } from "../../example.ts";
import { EXPORTED_NAMES, SEMANTICS } from "./saved-model.ts";

export const loopExample = (
  condition: string,
  element: string,
) => `func.func private @more(tensor<4xf32>) -> ${condition}
func.func private @step(tensor<4xf32>) -> tensor<4x${element}>
${exampleOf("tf.While", ["tensor<4xf32>"], "tensor<4xf32>", "cond = @more, body = @step, is_stateless = true")}`;

export const replicateExample = (
  element: string,
  devices = '"/TPU:0", "/TPU:1"',
) => `func.func @main(%a: tensor<f32>, %b: tensor<${element}>) {
  "tf_device.replicate"(%a, %b) ({
  ^bb0(%x: tensor<f32>):
    tf_device.return
  }) {n = 2 : i32, devices = {CORE = [${devices}]}, operandSegmentSizes = array<i32: 2, 0>} : (tensor<f32>, tensor<${element}>) -> ()
  return
}`;

export const graphExample = (node: string, result: string) => `func.func @main(%x: tensor<4xf32>) {
  %0 = "tf_executor.graph"() ({
    ${node} "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    tf_executor.fetch %y : tensor<4xf32>
  }) : () -> ${result}
  return
}`;

export const IN_ISLAND = "%y, %done = tf_executor.island wraps";

/** A saved model with one variable, and a function of these arguments. */
export const savedModelExample = (args: string, exported = true): string => `module attributes {${SEMANTICS}} {
  "tf_saved_model.global_tensor"() {sym_name = "w", is_mutable, type = tensor<4xf32>, value = dense<0.0> : tensor<4xf32>} : () -> ()
  func.func @serve(${args})${exported ? ` attributes {${EXPORTED_NAMES} = ["serve"]}` : ""} {
    return
  }
}`;

/** A module that gives back its argument. */
export const IDENTITY_MODULE = "func.func @main(%x: tensor<f32>) -> tensor<f32> { return %x : tensor<f32> }";

/** An op that calls an embedded module on a scalar. */
export const callingModule = (module: string, element: string): string =>
  exampleOf(
    XLA_CALL_MODULE,
    [`tensor<${element}>`],
    "tensor<f32>",
    `Sout = [#tf_type.shape<>], module = "${module}", platforms = ["CPU"], version = 9 : i64`,
  );
