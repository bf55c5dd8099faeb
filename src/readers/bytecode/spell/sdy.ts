// Shardy's attributes. Inside another, each is written without its name.
import { FACTOR_ROLES, factorName } from "../../../dialects/sdy/propagation-attributes.ts";
import type { Entry } from "../entry.ts";
import type { Speller, Spelling, Spellings } from "../speller.ts";

const REDUCTIONS = ["", "max", "min"];

const factor = (index: bigint): string => (index < 0n ? String(index) : factorName(Number(index)));

/** `#sdy.mesh<…>` gives `<…>`, and `#sdy<axis_ref"x">` gives `"x"`. Any other attribute keeps its text. */
const withoutName = (text: string): string => text.replace(/^#sdy(?:\.\w+(<.*)|<[a-z_]+ ?(.*)>)$/, "$1$2");

const items = (entry: Entry, name: string, speller: Speller): string[] =>
  entry.list("entry", name).map((each) => withoutName(speller.of(each)));

const listed = (entry: Entry, name: string, speller: Speller): string => speller.text.list(items(entry, name, speller));

const nameOf = (entry: Entry, speller: Speller): string => speller.string(entry, entry.field("string", "name")) ?? "";

const sharding: Spelling = (entry, speller) => {
  const mesh = speller.field(entry, "mesh_or_ref").replace(/^#sdy\./, "");
  const [replicated, unreduced] = ["replicated_axes", "unreduced_axes"].map((name) => listed(entry, name, speller));
  const reduction = REDUCTIONS[Number(entry.optional("signed", "reduction_op") ?? 0)];
  if (reduction === undefined) return undefined;
  const rest = [replicated && `, replicated={${replicated}}`, unreduced && `, unreduced=${reduction}{${unreduced}}`];
  return `#sdy.sharding<${mesh}, [${listed(entry, "dim_shardings", speller)}]${rest.join("")}>`;
};

const shardingRule: Spelling = (entry, speller) => {
  const [operands, results] = ["operand_mappings", "result_mappings"].map((name) => listed(entry, name, speller));
  const sizes = entry.list("signed", "factor_sizes").map((size, at) => `${factorName(at)}=${size}`);
  const roles = FACTOR_ROLES.map((role) => {
    const factors = entry.list("signed", `${role}_factors`).map(factor);
    return factors.length > 0 ? ` ${role}={${factors.join(", ")}}` : "";
  });
  const end = `${sizes.length > 0 ? ` {${sizes.join(", ")}}` : ""}${roles.join("")}`;
  return `#sdy.op_sharding_rule<(${operands})->(${results})${end}${entry.field("byte", "is_custom_rule") ? ", custom" : ""}>`;
};

export const SDY: Spellings = {
  AllToAllParamAttr: (entry, speller) => {
    const move = `${entry.field("signed", "src_dim")}->${entry.field("signed", "tgt_dim")}`;
    return `#sdy<all_to_all_param{${listed(entry, "axes", speller)}}: ${move}>`;
  },
  AllToAllParamListAttr: (entry, speller) => `#sdy<all_to_all_param_list[${listed(entry, "value", speller)}]>`,
  AxisRefAttr: (entry, speller) => {
    const info = entry.optional("entry", "sub_axis_info");
    return `#sdy<axis_ref${nameOf(entry, speller)}${info ? `:${withoutName(speller.of(info))}` : ""}>`;
  },
  AxisRefListAttr: (entry, speller) => `#sdy<axis_ref_list{${listed(entry, "value", speller)}}>`,
  DimensionShardingAttr: (entry, speller) => {
    const axes = [...items(entry, "axes", speller), ...(entry.field("byte", "is_closed") ? [] : ["?"])];
    const priority = entry.optional("varint", "priority");
    return `#sdy<dimension_sharding{${speller.text.list(axes)}}${priority === undefined ? "" : `p${priority}`}>`;
  },
  DimMappingAttr: (entry) => `#sdy<dim_mapping ${entry.list("signed", "factor_indices").map(factor).join("")}>`,
  ListOfAxisRefListsAttr: (entry, speller) => `#sdy<list_of_axis_ref_lists[${listed(entry, "value", speller)}]>`,
  ManualAxesAttr: (entry, speller) => `#sdy<manual_axes{${listed(entry, "value", speller)}}>`,
  MeshAttr: (entry, speller) => {
    const ids = entry.list("signed", "device_ids");
    return `#sdy.mesh<[${listed(entry, "axes", speller)}]${ids.length > 0 ? `, device_ids=[${ids.join(", ")}]` : ""}>`;
  },
  MeshAxisAttr: (entry, speller) => `#sdy<mesh_axis${nameOf(entry, speller)}=${entry.field("signed", "size")}>`,
  OpShardingRuleAttr: shardingRule,
  SubAxisInfoAttr: (entry) =>
    `#sdy<sub_axis_info(${entry.field("signed", "pre_size")})${entry.field("signed", "size")}>`,
  TensorMappingAttr: (entry, speller) => `#sdy<tensor_mapping[${listed(entry, "dim_mappings", speller)}]>`,
  TensorShardingAttr: sharding,
  TensorShardingPerValueAttr: (entry, speller) => `#sdy.sharding_per_value<[${listed(entry, "shardings", speller)}]>`,
};
