import { expect, test } from "vitest";
import { parseModule } from "../parser/parse-module.ts";
import { TextBuilder } from "../readers/mlir-text/text-builder.ts";
import { groupsOf } from "./groups.ts";

const T = "tensor<8xf32>";
const CHANNEL = "channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>";

function groupsIn(line) {
  const builder = new TextBuilder();
  builder.add(
    Buffer.from(`module attributes {mhlo.num_replicas = 2 : i32, mhlo.num_partitions = 3 : i32} {
      sdy.mesh @mesh = <["a"=2, "b"=4]>
      sdy.mesh @turned = <["a"=2, "b"=2], device_ids=[3, 1, 2, 0]>
      func.func @main(%x: ${T}) { %0 = ${line} }
    }`),
  );
  const groups = groupsOf(parseModule(builder.finish("a.mlir")).module.ops.at(-1));
  return groups && [groups.size, groups.of, JSON.stringify(groups.rows())];
}

const gather = (groups) => `"stablehlo.all_gather"(%x) {replica_groups = ${groups}} : (${T}) -> ${T}`;
const along = (mesh, axis) =>
  gather(`#stablehlo.replica_group_mesh_axes<mesh = ${mesh}, axes = [#stablehlo.axis_ref<name = ${axis}>]>`);

test.each([
  [gather("dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>"), [2, "replicas", "[[0,2],[1]]"]],
  [gather("dense<> : tensor<0x0xi64>"), [2, "replicas", "[[0,1]]"]],
  [gather(`dense<[[0], [1]]> : tensor<2x1xi64>, ${CHANNEL}`), [3, "devices", "[[0,1,2],[3,4,5]]"]],
  [gather("dense_resource<__elided__> : tensor<2x300xi64>"), [300, "replicas", undefined]],
  [along("@mesh", '"a"'), [2, "replicas", "[[0,4],[1,5],[2,6],[3,7]]"]],
  [along("@mesh", '"b", sub_axis_info = (1)2'), [2, "replicas", "[[0,2],[1,3],[4,6],[5,7]]"]],
  [along("@turned", '"b"'), [2, "replicas", "[[3,1],[2,0]]"]],
  [
    along('#stablehlo.mesh<axes=[<name = "x", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>', '"x"'),
    [2, "replicas", "[[1,0]]"],
  ],
  [along("@mesh", '"c"'), undefined],
  [`sdy.reduce_scatter [{"b"}] %x out_sharding=<@mesh, [{"b"}]> : ${T}`, [4, "partitions", "[[0,1,2,3],[4,5,6,7]]"]],
])("the groups of %s", (line, expected) => {
  expect(groupsIn(line)).toEqual(expected);
});

test("groups in a long hex payload are read whole", () => {
  const ids = BigInt64Array.from({ length: 1024 }, (_, id) => BigInt(1023 - id));
  const [size, , rows] = groupsIn(gather(`dense<"0x${Buffer.from(ids.buffer).toString("hex")}"> : tensor<2x512xi64>`));
  expect([size, JSON.parse(rows)[1][0]]).toEqual([512, 511]);
});
