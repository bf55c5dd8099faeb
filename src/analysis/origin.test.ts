import { expect, test } from "vitest";
import { parseModule } from "../parser/parse-module.ts";
import { SourceText } from "../source/source-text.ts";
import { originOf } from "./origin.ts";

function origin(location, aliases = "") {
  const { module } = parseModule(new SourceText("a.mlir", `"a.op"() : () -> () loc(${location})\n${aliases}`), {});
  return originOf(module.ops[0], module);
}

const stack = (...frames) => frames.reduceRight((caller, callee) => `callsite(${callee} at ${caller})`);
const KERAS = '"/env/lib/python3.11/site-packages/keras/src/layers/layer.py":9:1';
const OP_BUILT = '"/env/lib/python3.11/site-packages/tensorflow/python/framework/ops.py":7:1';

test("TensorFlow's stacks run from the outermost frame in", () => {
  const frames = stack('"net/dense/MatMul"("train.py":90:1)', KERAS, '"layers.py":12:1', KERAS, OP_BUILT);
  expect(origin(`fused["MatMul:", ${frames}]`)).toEqual({ name: "net/dense/MatMul", file: "layers.py", line: 12 });
});

test("so do a SavedModel's, which have no frame of TensorFlow's", () => {
  const frames = stack('"Exp@__inference_call_7"("save.py":9:1)', '"save.py":7:1', '"save.py":3:1');
  expect(origin(`fused["Exp:", ${frames}]`)).toEqual({ name: "Exp", file: "save.py", line: 3 });
});

test("other stacks run from the innermost frame out", () => {
  const frames = stack(
    '"dot"("/x/jax/_src/lax/lax.py":5:1)',
    '"loss"("model.py":38:13 to :66)',
    '"<module>"("run.py":76:7)',
  );
  expect(origin("#a", `#a = loc("jit(step)/dot"(#b))\n#b = loc(${frames})`)).toEqual({
    name: "jit(step)/dot",
    file: "model.py",
    line: 38,
  });
});

test("an inlined op belongs to the callee", () => {
  const callee = `fused["Exp:", ${stack('"inner/Exp@__inference_f_12"("main.py":1:1)', '"inner.py":4:1', OP_BUILT)}]`;
  const caller = `fused["PartitionedCall:", ${stack('"call"("main.py":1:1)', OP_BUILT)}]`;
  expect(origin(`callsite(${callee} at ${caller})`)).toEqual({ name: "inner/Exp", file: "inner.py", line: 4 });
});

test.each([
  KERAS,
  '"C:\\\\Python311\\\\Lib\\\\site-packages\\\\keras\\\\layer.py":3:1',
  '"/tmp/__autograph_generated_fileab12.py":3:1',
  '"<frozen runpy>":3:1',
])("the layer's name stands in for the framework's frame %s", (frame) => {
  expect(origin(`"dense/BiasAdd"(${frame})`)).toEqual({ name: "dense/BiasAdd" });
});

test("a location that says nothing gives no origin", () => {
  expect([origin("unknown"), origin('"Const:"'), origin("#missing")]).toEqual([undefined, undefined, undefined]);
});

test("aliases that are circular, or that double 60 times, end", () => {
  expect(origin("#a", '#a = loc("n"(#b))\n#b = loc(callsite(#a at #a))')).toEqual({ name: "n" });
  const doubling = Array.from({ length: 60 }, (_, n) => `#l${n + 1} = loc(fused[#l${n}, #l${n}])`).join("\n");
  expect(origin("#l60", `#l0 = loc("m.py":2:1)\n${doubling}`)).toEqual({ file: "m.py", line: 2 });
});
