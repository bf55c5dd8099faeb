// Holds an op to the conditions of tables/curated/tflite-conversion.json. Each test reports only what is certain.

import { constantNumbers, constantOf } from "../../../analysis/constants.ts";
import { knownShapeOf } from "../../../analysis/known-shape.ts";
import { dependsOnInput, hasDynamicSize, isDynamicInputAt } from "../../../analysis/run-time-values.ts";
import { fromFront, showNumbers } from "../../../ast/sizes.ts";
import { DYNAMIC } from "../../../ast/types.ts";
import { orList } from "../../../diagnostics/wording.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Requirement } from "../../../targets/conversion-advice.ts";
import { channelAxis } from "../tf/ops.ts";

/** What a part lacks, in words that follow "must" and "but". Undefined where it meets the requirement. */
export type Shortfall = readonly [must: string, found: string] | undefined;

const shapeOf = (part: Part) => knownShapeOf(part.value);
const shown = (numbers: readonly number[]) => (numbers.length === 1 ? String(numbers[0]) : showNumbers(numbers));

/** The converter turns an einsum into transposes and one matrix product or, with one operand, one sum. */
function einsumShortfall(equation: string | undefined): Shortfall {
  const [inputs = "", output] = equation?.replaceAll(/\s/g, "").split("->") ?? [];
  if (output === undefined) return undefined;
  const terms = inputs.split(",");
  const labelsOf = (term: string) => [...term.replace("...", "")];
  const found = `is "${equation}"`;
  if (terms.some((term) => new Set(labelsOf(term)).size < labelsOf(term).length)) {
    return ["not repeat an index within an operand", found];
  }
  if ([...terms, output].includes("")) return ["have no scalar operand or result", found];
  const isSummedAlone = (label: string) => [...terms, output].filter((term) => term.includes(label)).length === 1;
  return terms.length === 2 && terms.flatMap(labelsOf).some(isSummedAlone)
    ? ["sum only over indices that both operands have", found]
    : undefined;
}

const NAMED: Readonly<Record<string, (part: Part) => Shortfall>> = {
  constant: ({ value }) => (dependsOnInput(value) ? ["be a constant", "is computed from an input"] : undefined),
  static: ({ value }) => (hasDynamicSize(value) ? ["have a static shape", "has a dynamic one"] : undefined),
  "static-channels": (part) =>
    isDynamicInputAt(part.value, channelAxis(part.op)) ? ["have a static number of channels", "has any"] : undefined,
  "already-ensured": ({ op, value }) => {
    const ensured = op.result();
    const addsSize = ensured.shape?.some((size, axis) => size !== DYNAMIC && isDynamicInputAt(value, axis));
    return addsSize || (ensured.staticShape && hasDynamicSize(value))
      ? ["be known to have that shape already", "has a dynamic one"]
      : undefined;
  },
  spatial: (part) => {
    const { numbers } = part;
    return numbers?.length === 4 && (numbers[0] !== 1 || numbers.at(channelAxis(part.op)) !== 1)
      ? ["be 1 for the batch and the channels", `is ${shown(numbers)}`]
      : undefined;
  },
  ungrouped: (input) => {
    const channels = shapeOf(input)?.at(channelAxis(input.op)) ?? DYNAMIC;
    const read = shapeOf(input.op.operand("filter"))?.at(-2) ?? DYNAMIC;
    return channels !== DYNAMIC && read !== DYNAMIC && channels !== read
      ? [`have the ${read} channels of its filter, without groups`, `has ${channels}`]
      : undefined;
  },
  unbroadcast: (part) => {
    const [own, other] = [part.staticShape, part.op.operand(0).staticShape];
    return own && other && String(own) !== String(other)
      ? [`have the shape of ${part.op.operand(0).described}`, "would be broadcast"]
      : undefined;
  },
  "last-axis": ({ op, integer }) => {
    const { rank } = op.operand(0);
    return rank && integer !== undefined && integer !== -1 && integer !== rank - 1
      ? ["be the last axis", `is ${integer}`]
      : undefined;
  },
  "adjacent-axes": ({ op, value }) => {
    const [written = [], rank] = [constantNumbers(value), shapeOf(op.operand(0))?.length];
    const axes = written.map((axis) => fromFront(axis, rank ?? Number.NaN)).sort((a, b) => a - b);
    return (axes.at(-1) ?? 0) - (axes[0] ?? 0) >= Math.max(axes.length, 1) && !axes.includes(Number.NaN)
      ? ["name neighbouring axes", `is ${shown(written)}`]
      : undefined;
  },
  // With a constant matrix on the right it becomes a fully connected layer, which takes any rank.
  "few-batch-axes": (x) => {
    const y = x.op.operand("y");
    const mayBeWeights = !dependsOnInput(y.value) && (shapeOf(y)?.length ?? 2) === 2;
    return mayBeWeights ? undefined : rankAtMost(5, shapeOf(x)?.length);
  },
  "matrix-product": (part) => einsumShortfall(part.string),
};

export const NAMED_REQUIREMENTS = Object.keys(NAMED);

function rankAtMost(most: number, rank: number | undefined, counted = ""): Shortfall {
  return rank !== undefined && rank > most ? [`have a rank of at most ${most}${counted}`, `has ${rank}`] : undefined;
}

/** Where the data is unranked, the paddings or the sizes of a slice still have a row for each of its axes. */
function rankOf(part: Part): number | undefined {
  const { op } = part;
  return (
    shapeOf(part)?.length ??
    (op.name === "tf.Slice" || op.name.startsWith("tf.Pad") ? op.operand(1).size(0) : undefined)
  );
}

function rankWithNewAxes(part: Part): number | undefined {
  const bitsIn = (mask: string) => (part.op.attribute(mask).integer ?? 0).toString(2).replaceAll("0", "").length;
  const [rank, indices] = [shapeOf(part)?.length, part.op.operand("begin").count];
  // An unranked tensor has at least an axis for each index.
  return rank === undefined ? indices && indices - bitsIn("ellipsis_mask") : rank + bitsIn("new_axis_mask");
}

function outside(part: Part, [least, most]: readonly [number, number]): Shortfall {
  const numbers = part.attribute ? part.numbers : constantOf(part.value)?.values;
  return numbers?.some((each) => each < least || each > most)
    ? [least === most ? `be ${least}` : `be from ${least} to ${most}`, `is ${shown(numbers)}`]
    : undefined;
}

export function shortfallOf(requirement: Requirement, part: Part): Shortfall {
  if ("is" in requirement) return NAMED[requirement.is]?.(part);
  if ("within" in requirement) return outside(part, requirement.within);
  if ("mostAxes" in requirement) return rankAtMost(requirement.mostAxes, rankOf(part));
  if ("mostWithNewAxes" in requirement) {
    return rankAtMost(requirement.mostWithNewAxes, rankWithNewAxes(part), ", with the axes that the op adds");
  }
  if ("mostLongAxes" in requirement) {
    const long = shapeOf(part)?.filter((size) => size > 1);
    return rankAtMost(requirement.mostLongAxes, long?.length, ", without its axes of size 1");
  }
  const found = part.string ?? part.flag;
  return found === undefined || requirement.oneOf.includes(found)
    ? undefined
    : [`be ${orList(requirement.oneOf.map(String))}`, `is ${found}`];
}
