// Shardy's faults are in its attributes, so its programs are legal texts with one word changed.
import type { Program } from "./programs.ts";
import { rewrites } from "./variations.ts";

const T = "tensor<8x16xf32>";
const MESHES = `sdy.mesh @m = <["a"=2, "b"=8, "c"=2]>
sdy.mesh @twin = <["a"=2, "b"=8, "c"=2]>
sdy.mesh @other = <["a"=2, "b"=2], device_ids=[3, 2, 1, 0]>
sdy.mesh @one = <[], device_ids=[1]>
sdy.mesh @none = <[]>
`;

const onOperand = (sharding: string, line: string) =>
  `func.func @main(%x: ${T}${sharding && ` {sdy.sharding = #sdy.sharding<@m, ${sharding}>}`}) {\n  ${line}\n  return\n}`;

const collective = (op: string, axes: string, from: string, to: string) =>
  [op, onOperand(from, `%0 = ${op} ${axes} %x out_sharding=<@m, ${to}> : ${T}`)] as const;

const unary = (op: string, rest: string) => [op, onOperand("", `%0 = ${op} %x ${rest} : ${T}`)] as const;

const negate = (attributes: string) => ["sdy.mesh", unary("stablehlo.negate", `{${attributes}}`)[1]] as const;

const manual = (shard: string, inside: string) =>
  onOperand(
    "",
    `%0 = sdy.manual_computation(%x) in_shardings=[<@m, [{"a", "c"}, {}]>] out_shardings=[<@m, [{"a"}, {?}]>]
      manual_axes={"a"} (%y: ${shard}) {
    %1 = ${inside}
    sdy.return %1 : ${shard}
  } : (${T}) -> ${T}`,
  );

const SHARD = "tensor<4x16xf32>";
const INNER = `sdy.manual_computation(%y) in_shardings=[<@m, [{}, {"b"}]>] out_shardings=[<@m, [{}, {"b"}]>]
      manual_axes={"b"} (%z: tensor<4x2xf32>) { sdy.return %z : tensor<4x2xf32> } : (${SHARD}) -> ${SHARD}`;

const SEEDS: readonly (readonly [op: string, text: string])[] = [
  ["sdy.mesh", 'sdy.mesh @own = <["a"=2, "b"=2], device_ids=[1, 0, 3, 2]>'],
  ["sdy.mesh", 'sdy.mesh @own = <["a"=2], device_ids=[0, 1]>'],
  ["sdy.mesh", "sdy.mesh @own = <[], device_ids=[3]>"],
  ["sdy.mesh", `func.func private @f() -> (${T} {sdy.sharding = #sdy.sharding<mesh<["a"=2, "b"=8]>, [{"b"}, {}]>})`],
  ["sdy.mesh", "func.func private @f(!stablehlo.token {sdy.sharding = #sdy.sharding<@m, []>})"],
  [
    "sdy.mesh",
    onOperand("", "stablehlo.custom_call @f() {sdy.sharding = #sdy.sharding_per_value<[<@one, []>]>} : () -> ()"),
  ],
  negate('sdy.sharding = #sdy.sharding_per_value<[<@m, [{"b":(1)2, ?}p1, {}], replicated={"a", "b":(4)2}>]>'),
  negate("sdy.sharding_rule = #sdy.op_sharding_rule<([i, jk])->([i, jk]) {i=8, j=2, k=8} permutation={i, k}>"),
  negate("sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, k]) {i=8, j=16, k=16} reduction={j}, custom>"),
  negate(
    'sdy.sharding = #sdy.sharding_per_value<[<@m, [{"a"}, {}]>]>, ' +
      'sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"a" = operand-0 -> [result-0]}]}, {step-2 = [{"b" = result-0 -> [operand-0]}]}]>',
  ),
  collective("sdy.all_gather", '[{"c"}, {"b":(2)4}]', '[{"a", "c"}, {"b"}]', '[{"a"}, {"b":(1)2}]'),
  collective("sdy.all_slice", '[{"c"}, {"b":(2)4}]', '[{"a"}, {"b":(1)2}]', '[{"a", "c"}, {"b"}]'),
  collective("sdy.all_slice", '[{"a"}, {}]', "", '[{"a"}, {}]'),
  collective(
    "sdy.all_reduce",
    '{"b":(1)2, "c"}',
    '[{"a"}, {}], unreduced={"b", "c"}',
    '[{"a"}, {}], unreduced={"b":(2)4}',
  ),
  collective("sdy.all_reduce", '{"b"}', '[{}, {}], replicated={"a"}', "[{}, {}]"),
  collective("sdy.reduce_scatter", '[{}, {"b"}]', '[{"a"}, {}]', '[{"a"}, {"b"}]'),
  collective("sdy.all_to_all", '[{"c"}: 0->1]', '[{"a", "c"}, {"b"}]', '[{"a"}, {"b", "c"}]'),
  collective("sdy.collective_permute", "", '[{"a"}, {"b"}]', '[{"c"}, {"a", "b":(2)4}]'),
  collective(
    "sdy.sharded_to_unreduced",
    '[{"a"}, {}]',
    '[{"a"}, {}], unreduced={"c"}',
    '[{}, {}], unreduced={"a", "c"}',
  ),
  collective("sdy.replicated_to_unreduced", '{"b", "c"}', '[{"a"}, {}]', '[{"a"}, {}], unreduced={"b", "c"}'),
  unary("sdy.sharding_constraint", '<@m, [{"a"}, {?}], unreduced={"b", "c"}>'),
  unary("sdy.reshard", '<@m, [{"b":(1)2, "a"}, {"b":(2)2}]>'),
  unary("sdy.data_flow_edge", 'sharding=<@m, [{"a"}, {}]>'),
  unary("sdy.func_data_flow_edge", ""),
  unary("sdy.propagation_barrier", "allowed_direction=NONE"),
  ["sdy.sharding_group", onOperand("", `sdy.sharding_group %x group_id=1 : ${T}`)],
  ["sdy.constant", onOperand("", `%0 = sdy.constant dense<"0x0000803F"> : ${T}`)],
  ["sdy.manual_computation", manual(SHARD, `sdy.sharding_constraint %y <@m, [{"c"}, {}]> : ${SHARD}`)],
  ["sdy.manual_computation", manual(SHARD, INNER)],
  [
    "sdy.named_computation",
    onOperand(
      "",
      `%0 = sdy.named_computation<"f">(%x) in_shardings=[<@m, [{"a"}, {}]>] (%y: ${T}) {
    %1 = sdy.all_gather [{"a"}, {}] %y out_sharding=<@m, [{}, {}]> : ${T}
    sdy.return %1 : ${T}
  } : (${T}) -> ${T}`,
    ),
  ],
];

const AXES = ['"a"', '"b"', '"c"', '"d"', '"b":(1)2', '"b":(2)2', '"b":(2)4', '"b":(4)2', '"b":(1)8'];

const CHANGES: readonly (readonly [RegExp, (match: string) => readonly (string | number)[]])[] = [
  [/"[abc]"(?::\(\d\)\d)?/g, (axis) => [...AXES, "", "?", `${axis}, "c"`, `"c", ${axis}`]],
  [/\{\??\}/g, () => ["{}", "{?}", "{}p0", "{?}p0", "{?}p01", "{}, {}", ...AXES.map((axis) => `{${axis}}`)]],
  [/, \{[^{}]*\}|, \w+=\{[^{}]*\}| \{sdy\.sharding = #sdy\.sharding<[^>]*>\}/g, () => [""]],
  [/@(?:m|one)\b/g, () => ["@m", "@twin", "@other", "@one", "@none", "@absent", 'mesh<["a"=2, "b"=8, "c"=2]>']],
  [/(?<![\w%])\d+(?![\dx])/g, (number) => [-1, 0, 1, 3, Number(number) * 2]],
  [/(?<=[<x])\d+(?=x)/g, (size) => [0, 1, 3, Number(size) * 2, "?"]],
  [/\b[ijk]{1,2}\b/g, () => ["i", "j", "k", "l", "ij", "a", "z_1"]],
  [/\b(?:replicated|unreduced)(?==)/g, () => ["replicated", "unreduced"]],
  [/\b(?:reduction|permutation)(?==)/g, () => ["reduction", "need_replication", "blocked_propagation"]],
  [/NONE/g, () => ["FORWARD", "BACKWARD", "BOTH"]],
  [/8x16x/g, () => ["*x", "", "8x16x1x"]],
];

const ELEMENTS = ["bf16", "i32", "i1", "complex<f32>"];

export function shardyPrograms(ops: readonly string[]): Program[] {
  return SEEDS.filter(([op]) => ops.includes(op)).flatMap(([op, seed]) => {
    const programs = (varies: Program["varies"], texts: readonly string[]) =>
      [...new Set(texts)].map((text) => ({ op, varies, text: `${MESHES}${text}\n` }));
    const retyped = [
      ...ELEMENTS.map((each) => seed.replaceAll("f32", each)),
      ...rewrites(seed, /f32/g, () => ELEMENTS),
    ];
    const reshaped = ["?x16x", "*x"].map((shape) => seed.replaceAll("8x16x", shape));
    const changed = CHANGES.flatMap(([pattern, replacements]) => rewrites(seed, pattern, replacements));
    return [...programs("elements", [seed, ...retyped]), ...programs("shapes", [...reshaped, ...changed])];
  });
}
