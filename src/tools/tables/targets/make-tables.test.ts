import { expect, test } from "vitest";
import { mergeKernels } from "./kernels.ts";
import { makeTables } from "./make-tables.ts";

const kernel = (op, device, types = {}) => ({ op, device, types });
const trial = (name, T, outcome, offers) => ({ trial: name, op: "Op", types: { T }, attributes: {}, outcome, offers });

function tables(kernels, trials, source = {}) {
  const empty = { version: "2", kernels: [], xlaOps: [], bridgeOps: [], xlaTypes: [], tpuTypes: [] };
  return makeTables({ version: "1", ops: ["Op", "Other"], kernels, trials }, { ...empty, ...source });
}

test("kernels merge only where the choices stay the same", () => {
  const pairs = [
    ["f32", "i32"],
    ["f32", "i64"],
    ["f16", "i32"],
    ["f16", "i64"],
    ["f64", "i32"],
  ];
  const merged = mergeKernels(pairs.map(([T, I]) => kernel("Op", "CPU", { T: [T], I: [I] })));
  expect(merged.map(({ types }) => `${types.T} by ${types.I}`).sort()).toEqual(["f16,f32 by i32,i64", "f64 by i32"]);
});

test("only the trials that contradict the kernels are kept", () => {
  const trials = [
    trial("cpu", "f32", "passed"),
    trial("cpu", "f16", "failed"),
    trial("cpu", "f64", "crashed"),
    trial("cpu", "i8", "failed"),
    trial("cpu", "i32", "passed"),
  ];
  const { works, fails, unknown } = tables([kernel("Op", "CPU", { T: ["f16", "f32", "f64"] })], trials).cpu.ops.Op;
  expect({ works, fails, unknown }).toEqual({ works: "i32", fails: "f16", unknown: "f64" });
});

test("an example that never runs proves nothing", () => {
  const trials = [trial("cpu", "f32", "failed"), trial("tflite", "f32", "failed", ["Custom ops:"])];
  const { cpu, tflite } = tables([kernel("Op", "CPU")], trials);
  expect(cpu.ops.Op.unknown).toBe("f32");
  expect(tflite.ops).toEqual({});
});

test("the converter's error tells Flex from impossible", () => {
  const trials = [
    trial("tflite", "f32", "passed"),
    trial("tflite", "f16", "failed", ["TF Select ops:"]),
    trial("tflite", "f64", "failed", ["TF Select ops:", "Custom ops:"]),
    trial("tflite", "i32", "failed", ["TF Select ops:"]),
    trial("tflite-constant-weights", "i32", "passed"),
  ];
  expect(tables([], trials).tflite.ops.Op).toEqual({
    by: ["T"],
    works: "f32",
    flex: "f16",
    fails: "f64",
    "constant-weights": "i32",
  });
});

test("an op without a kernel fails only where it is known to need one", () => {
  const { cpu, gpu } = tables([], [], { kernels: [kernel("Op", "GPU")] });
  expect(cpu.ops).toEqual({ Op: { kernels: [] } });
  expect(gpu.ops).toEqual({ Op: { kernels: [{}] } });
});

test("an op that the bridge may lower by itself is left out of the TPU's table", () => {
  const { tpu } = tables([kernel("Op", "CPU"), kernel("Other", "CPU")], [], { bridgeOps: ["Other"] });
  expect(tpu.ops).toEqual({ Op: { kernels: [] } });
});
