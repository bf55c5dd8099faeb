import { describe, expect, test } from "vitest";
import { parseModule } from "../../parser/parse-module.ts";
import { SourceText } from "../../source/source-text.ts";
import { profileOf } from "./profile.ts";
import { profileText } from "./text.ts";

const M = "tensor<8x8xbf16>";
const dot = (lhs, rhs, name = "%p") =>
  `${name} = stablehlo.dot_general ${lhs}, ${rhs}, contracting_dims = [1] x [0] : (${M}, ${M}) -> ${M}`;
const sumOf = (value, type, dimension, result) => `%zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %s = stablehlo.reduce(${value} init: %zero) applies stablehlo.add across dimensions = [${dimension}] : (${type}, tensor<bf16>) -> ${result}`;

/** The lines follow a function's head, which is line 2. */
function profile([x, w], ...lines) {
  const arg = (name, sharding) => `${name}: ${M} {sdy.sharding = #sdy.sharding<@mesh, ${sharding}>}`;
  const source = new SourceText(
    "a.mlir",
    `sdy.mesh @mesh = <["data"=2, "model"=4]>
    func.func @main(${arg("%x", x)}, ${arg("%w", w)}, %ids: tensor<8x1xi32>) {
      ${lines.join("\n")}
      return
    }
    func.func private @layer(%x: ${M}, %w: ${M}) -> ${M} {
      ${dot("%x", "%w")}
      return %p : ${M}
    }`,
  );
  const { module, findings } = parseModule(source);
  expect(findings).toEqual([]);
  return profileOf([module], source);
}

const expected = (...program) =>
  profile(...program).expectedAllReduces.map(({ axes, bytes, count }) => `${count} × ${bytes} over ${axes}`);

const WHOLE = "[{}, {}]";
const BATCH = '[{"data"}, {}]';
const ROWS = '[{"model"}, {}]';
const TENSOR_PARALLEL = ['[{"data"}, {"model"}]', ROWS];

describe("an all-reduce is expected", () => {
  test("after a product that contracts a split dimension, with the bytes of one shard", () => {
    const found = profile(TENSOR_PARALLEL, dot("%x", "%w"));
    expect(found.expectedAllReduces).toEqual([
      {
        line: 3,
        op: "stablehlo.dot_general",
        type: "bf16",
        reduction: "sum",
        axes: ["model"],
        groupSize: 4,
        bytes: 64,
        count: 1,
      },
    ]);
    expect(profileText("a.mlir", found)).toContain("stablehlo.dot_general  sum        bf16  group of 4 (model)   64 B");
  });

  test("for a weight's gradient, and not for the forward product", () => {
    const transposed = `%t = stablehlo.transpose %x, dims = [1, 0] : (${M}) -> ${M}`;
    expect(expected([BATCH, WHOLE], dot("%x", "%w", "%y"), transposed, dot("%t", "%y"))).toEqual(["1 × 128 over data"]);
  });

  test("not where the weights are gathered, since the batch has their axis", () => {
    expect(expected([BATCH, BATCH], dot("%x", "%w"))).toEqual([]);
  });

  test("once for each call", () => {
    const call = (name) => `${name} = func.call @layer(%x, %w) : (${M}, ${M}) -> ${M}`;
    expect(expected(TENSOR_PARALLEL, call("%0"), call("%1"))).toEqual(["2 × 64 over model"]);
  });

  test("in a loop whose carry becomes split", () => {
    const loop = `%0 = stablehlo.while(%v = %w) : ${M} cond {
      %go = stablehlo.constant dense<true> : tensor<i1>
      stablehlo.return %go : tensor<i1>
    } do {
      ${sumOf("%v", M, 0, "tensor<8xbf16>")}
      %next = stablehlo.add %v, %x : ${M}
      stablehlo.return %next : ${M}
    }`;
    expect(expected([BATCH, WHOLE], loop)).toEqual(["1 × 16 over data"]);
  });

  test("over the part of an axis that a reshape leaves in a dimension", () => {
    const split = "tensor<2x4x8xbf16>";
    const lines = [`%r = stablehlo.reshape %w : (${M}) -> ${split}`, sumOf("%r", split, 1, "tensor<2x8xbf16>")];
    expect(profile([WHOLE, ROWS], ...lines).expectedAllReduces).toMatchObject([{ groupSize: 2, bytes: 16 }]);
  });

  test("after a look-up in a split table, and after split updates of a whole one", () => {
    const gather = `%g = "stablehlo.gather"(%w, %ids) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 8>} : (${M}, tensor<8x1xi32>) -> ${M}`;
    const scatter = `%s = "stablehlo.scatter"(%g, %ids, %x) ({
    ^bb0(%a: tensor<bf16>, %b: tensor<bf16>):
      %c = stablehlo.add %a, %b : tensor<bf16>
      stablehlo.return %c : tensor<bf16>
    }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (${M}, tensor<8x1xi32>, ${M}) -> ${M}`;
    expect(expected([BATCH, ROWS], gather, scatter)).toEqual(["1 × 128 over model", "1 × 128 over data"]);
  });

  test("only where an unreduced result is resharded", () => {
    const kept = `%u = sdy.sharding_constraint %p <@mesh, ${BATCH}, unreduced={"model"}> : ${M}`;
    const found = profile(TENSOR_PARALLEL, dot("%x", "%w"), kept, `%r = sdy.reshard %u <@mesh, ${BATCH}> : ${M}`);
    expect(found.expectedAllReduces).toMatchObject([{ op: "sdy.reshard", groupSize: 4 }]);
  });
});

test("the report names the op at which shardings are lost", () => {
  const found = profile([BATCH, WHOLE], `%0 = stablehlo.custom_call @own(%x) : (${M}) -> ${M}`, dot("%w", "%0"));
  expect(found).toMatchObject({ expectedAllReduces: [], lostShardings: [{ line: 3, reductions: 1 }] });
  expect(profileText("a.mlir", found)).toContain("not known for 1 reduction");
});

test("every collective is listed, and `allReduces` keeps to its name", () => {
  const scatter = `%0 = sdy.reduce_scatter [{}, {"model"}] %w out_sharding=<@mesh, [{}, {"model"}]> : ${M}`;
  expect(profile([WHOLE, WHOLE], scatter)).toMatchObject({
    allReduces: [],
    collectives: [{ kind: "reduce-scatter", reduction: "sum", groupSize: 4 }],
  });
});
