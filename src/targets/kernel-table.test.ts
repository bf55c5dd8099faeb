import { expect, test } from "vitest";
import { builtinNameOf, dataTypesOf, isAmong, kernelTable, newerKernels, newerRegistry } from "./kernel-table.ts";

const typed = (...types) => types.map((type, slot) => ({ slot, type }));

test("a box is a list of types, or all but some, for each slot", () => {
  const boxes = ["f32|qi8 *-i4-string", "i32 i32"];
  expect(isAmong(boxes, typed("qi8", "u16"))).toBe(true);
  expect(isAmong(boxes, typed("qi8", "i4"))).toBe(false);
  expect(isAmong(boxes, typed("i8", "i32"))).toBe(false);
  expect(isAmong(boxes, [{ slot: 1, type: "i32" }])).toBe(true);
});

test("an op's name gives its builtin", () => {
  const names = ["tfl.conv_2d", "stablehlo.shift_left", "tfl.basic_lstm"].map(builtinNameOf);
  expect(names).toEqual(["CONV_2D", "STABLEHLO_SHIFT_LEFT", "LSTM/basic"]);
});

test.each(["interpreter", "micro"])("every example ran on %s, so none refuses its op outright", (runtime) => {
  const unsound = Object.entries(kernelTable(runtime).ops).filter(([, row]) => !row.sound);
  expect(unsound.map(([name]) => name)).toEqual([]);
});

test("only these builtins of the interpreter have no measured types", () => {
  const { builtins, ops } = kernelTable("interpreter");
  const passesOn = /^(IF|WHILE|CALL_ONCE|VAR_HANDLE|\w+_VARIABLE|HASHTABLE(_FIND|_IMPORT|_SIZE)?|BITCAST)$/;
  const hasRegion = /^STABLEHLO_(CASE|COMPOSITE|REDUCE_WINDOW|SCATTER)$/;
  expect(Object.keys(builtins).filter((name) => !ops[name] && !passesOn.test(name) && !hasRegion.test(name))).toEqual(
    [],
  );
});

test("what is read from LiteRT's source names builtins that it has", () => {
  const { likeF32, ops } = newerKernels();
  const named = [...likeF32.flatMap((each) => each.ops), ...Object.keys(ops)];
  expect(named.filter((name) => !newerRegistry().builtins[name])).toEqual([]);
});

test("the types of a kernel's data leave out those that it misreads", () => {
  expect(dataTypesOf("interpreter", "TANH")).toEqual(["f32", "qi8", "qu8", "qi16"]);
  expect(dataTypesOf("micro", "TILE")).toBeUndefined();
});
