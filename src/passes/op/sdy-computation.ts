import { manualAxesOf, manualOwnerOf, meshesOf, meshOf } from "../../analysis/sharding/declared.ts";
import { hasAxis, partsOf, type Sharding, showAxes, showAxis, showMesh } from "../../ast/sharding.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { showShape } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { SHARDINGS } from "../../dialects/sdy/attributes.ts";
import { firstFinding } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { unknownAxis } from "../checks/sdy/axes.ts";
import { manualExample } from "../checks/sdy/examples.ts";
import { faultFinding, firstFault } from "../checks/sdy/fault.ts";
import { lengthMismatch, listMismatch, operandList, regionLists, resultList } from "../checks/type-lists.ts";
import { examplePair } from "../example.ts";
import type { Findings } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

const bodyPairsUp =
  (mismatch: typeof lengthMismatch): Check =>
  (op) => {
    const { takes, gives } = regionLists(op, 0, "its body", "sdy.return");
    return mismatch(op, operandList(op), takes) ?? mismatch(op, resultList(op), gives);
  };

const notManualYet: Check = (op) =>
  firstFinding(manualAxesOf(op.node), (name) => {
    const owner = manualOwnerOf(op.node, name);
    return (
      owner && {
        at: op.attribute("manual_axes"),
        message: `${op.name} makes the axis "${name}" manual, which it already is`,
        related: [{ at: owner, message: `"${name}" becomes manual here` }],
        help: "leave it out of the inner manual_axes",
      }
    );
  });

const onOneMesh: Check = (op) => {
  const [[mesh, ...others] = [], names = []] = [meshesOf(op.node), manualAxesOf(op.node)];
  if (!mesh || names.length === 0) return undefined;
  const other = others.find((each) => each !== mesh && showMesh(each) !== showMesh(mesh));
  if (other) {
    const message = `the shardings of ${op.name} must share one mesh, but use ${showMesh(mesh)} and ${showMesh(other)}`;
    return { message, help: "reshard the operands onto one mesh first" };
  }
  const fault = firstFault(names, (name) => unknownAxis(mesh, { name }));
  return faultFinding(op.attribute("manual_axes"), `\`manual_axes\` of ${op.name}`, fault);
};

/** Each device sees its shard: the whole tensor, divided along the manual axes. */
function isShardOf(op: OpView, whole: Part, shard: Part | undefined, sharding: Sharding | undefined): Findings {
  const [manual, mesh, { shape }] = [manualAxesOf(op.node), sharding && meshOf(op.node, sharding.mesh), whole];
  if (!manual || !mesh || !shape || !shard || sharding?.dimensions.length !== shape.length) return undefined;
  const expected: number[] = [];
  for (const [at, { axes }] of sharding.dimensions.entries()) {
    const [own, size = DYNAMIC] = [axes.filter(({ name }) => manual.includes(name)), shape[at]];
    const [late, parts] = [own.find((axis, index) => axes[index] !== axis), partsOf(mesh, own)];
    if (!own.every((axis) => hasAxis(mesh, axis))) return undefined;
    if (late) {
      const message = `dimension ${at} of ${whole.name} of ${op.name} is split along ${showAxes(axes)}, with the manual axis ${showAxis(late)} after a free one`;
      return { at: whole, message, help: "list the manual axes first" };
    }
    if (size !== DYNAMIC && size % parts !== 0) {
      const requirement = `must divide into ${parts} shards along dimension ${at}, for ${showAxes(own)}`;
      return unmet(whole, requirement, `pad that dimension to a multiple of ${parts}`);
    }
    expected.push(size === DYNAMIC ? size : size / parts);
  }
  if (!shard.element || !whole.element) return undefined;
  const fits = String(shard.shape) === String(expected) && !typesDiffer(shard.element, whole.element);
  const requirement = `must be a shard of ${whole.described}, of shape ${showShape(expected)}`;
  return fits ? undefined : unmet(shard, requirement, "correct its type, or the sharding");
}

const seesShards: Check = (op) => {
  const { args, returned } = op.region();
  const pairUp = (name: string, wholes: readonly Part[], shards: readonly Part[] | undefined) => {
    const shardings = SHARDINGS.read(op.attributes.get(name));
    return firstFinding(wholes, (whole, at) => isShardOf(op, whole, shards?.[at], shardings?.[at]));
  };
  return pairUp("in_shardings", op.operands, args) ?? pairUp("out_shardings", op.results, returned);
};

const negated = (type: string) => manualExample('{"data"}', type, "%out = stablehlo.negate %part : tensor<1xf32>");

export const sdyComputation = defineRule({
  id: "op/sdy-computation",
  severity: "error",
  stage: "verifier",
  summary: "The body of a Shardy computation must take and return its op's values: in a manual one, their shards.",
  why: "Inside `sdy.manual_computation` (JAX's `shard_map`) each tensor is divided by the sizes of the manual axes that split it. Shardy's verifier rejects a body that expects another type.",
  references: ["shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair(negated, "tensor<4xf32>", "tensor<2xf32>"),
  checks: {
    "sdy.manual_computation": [notManualYet, bodyPairsUp(lengthMismatch), onOneMesh, seesShards],
    "sdy.named_computation": bodyPairsUp(listMismatch),
  },
});
