import { expect, test } from "vitest";
import { parseModule } from "../parser/parse-module.ts";
import { exampleOf } from "../passes/example.ts";
import { SourceText } from "../source/source-text.ts";
import { registeredOp, registeredOpNames } from "./tf-registry.ts";
import { boundValues, typeAttributes } from "./tf-registry-binding.ts";

function opOf(name, operands, results, attributes) {
  const tensors = (elements) => elements.map((element) => `tensor<${element}>`);
  const text = exampleOf(name, tensors(operands), tensors(results), attributes);
  return parseModule(new SourceText("test.mlir", text), {}).module.ops.find((op) => op.name === name);
}

const typesOf = (op) => Object.fromEntries([...typeAttributes(op)].map(([name, { types }]) => [name, types]));
const namesOf = (op) => boundValues(op).map(({ argument }) => argument.name);

test("an op has its arguments, allowed values and defaults", () => {
  const { inputs, attributes } = registeredOp("tf.ConcatV2");
  expect(inputs).toEqual([
    { name: "values", fixedType: undefined, typeAttribute: "T", countAttribute: "N" },
    { name: "axis", fixedType: undefined, typeAttribute: "Tidx", countAttribute: undefined },
  ]);
  expect(attributes.get("Tidx")).toEqual({ kind: "type", allowed: ["i32", "i64"], default: "i32" });
  expect(attributes.get("T").allowed).toBeUndefined();
});

test("a default may hold the characters that divide a row", () => {
  expect(registeredOp("tf.PrintV2").attributes.get("end").default).toBe("\n");
  expect(registeredOp("tf.StringFormat").attributes.get("template").default).toBe("%s");
  expect(registeredOp("tf.DecodeCSV").attributes.get("field_delim").default).toBe(",");
});

test("every argument names a type, or an attribute of its op", () => {
  const strays = registeredOpNames().flatMap((name) => {
    const { inputs, outputs, attributes } = registeredOp(name);
    return [...inputs, ...outputs].filter(
      ({ fixedType, countAttribute }) =>
        (fixedType && !/^(?:u?i\d|b?f\d|complex<|!tf_type\.)/.test(fixedType)) ||
        (countAttribute && !attributes.has(countAttribute)),
    );
  });
  expect(strays).toEqual([]);
});

test.each(["tf.A", "tf.constructor", "tf.", "tfl.Add"])("%s is not registered", (name) => {
  expect(registeredOp(name)).toBeUndefined();
});

test("type attributes come from the values, without refs, subtypes or a sign", () => {
  expect(typesOf(opOf("tf.Sum", ["!tf_type.f32ref", "si32"], ["f32"], "T = f16"))).toEqual({
    T: ["f32"],
    Tidx: ["i32"],
  });
  const values = ["!tf_type.resource<tensor<f32>>", "i1"];
  expect(typesOf(opOf("tf.IdentityN", values, values))).toEqual({ T: ["!tf_type.resource", "i1"] });
});

test("an attribute that no value carries is taken as written", () => {
  expect(typesOf(opOf("tf.VarHandleOp", [], ["!tf_type.resource"], "dtype = bf16"))).toEqual({ dtype: ["bf16"] });
  expect(typesOf(opOf("tf.VarHandleOp", [], ["!tf_type.resource"]))).toEqual({});
});

test("lists of one length share the operands equally", () => {
  const op = opOf("tf.DynamicStitch", ["i32", "i32", "f32", "f32"], ["f32"]);
  expect(namesOf(op)).toEqual(["indices", "indices", "data", "data", "merged"]);
});

test("lists of several lengths are bound only where the op says how", () => {
  const namesWith = (attributes) => namesOf(opOf("tf.MapDefun", ["f32", "i32", "i32"], ["f32"], attributes));
  const bound = ["arguments", "captured_inputs", "captured_inputs", "output"];
  expect(namesWith("Targuments = [f32], Tcaptured = [i32, i32]")).toEqual(bound);
  expect(namesWith("operandSegmentSizes = array<i32: 1, 2>")).toEqual(bound);
  expect(namesWith("Targuments = [f32], Tcaptured = []")).toEqual(["output"]);
  expect(namesWith("")).toEqual(["output"]);
});
