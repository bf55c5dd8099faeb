import { exactIntegerLimit } from "../../analysis/conversion-loss.ts";
import { magnitudeOf } from "../../analysis/numbers/interval.ts";
import { lostPositionsIn } from "../../analysis/numbers/positions.ts";
import { findUser, isAny, sourcesOf } from "../../analysis/numbers/search.ts";
import type { Term } from "../../analysis/numbers/term.ts";
import { typeCauseOf } from "../../analysis/type-origin.ts";
import { dialectOf } from "../../ast/navigation.ts";
import { shapeOf } from "../../ast/type-queries.ts";
import { DYNAMIC } from "../../ast/types.ts";
import { grouped } from "../../diagnostics/wording.ts";
import { forTerms } from "../checks/precision/terms.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { defineRule } from "../rule.ts";

/** JAX counts negative indices from the end, and clamps them, on the way to a gather. */
const adjustsIndex = isAny(
  "move",
  "convert",
  "slice",
  "join",
  "add",
  "select",
  "clamp",
  "maximum",
  "minimum",
  "round",
  "floor",
);

function isIndexOf({ operator, inputs }: Term, index: Term): boolean {
  if (operator === "oneHot") return inputs[0] === index;
  if (operator === "compare") return inputs.some(({ core }) => core.operator === "iota");
  if (operator === "gather" || operator === "readRows") return inputs.indexOf(index) > 0;
  return (operator === "scatterAdd" || operator === "crossEntropy") && inputs[1] === index;
}

/** How many rows or classes an op's indices choose from. */
function choicesOf(user: Term): number | undefined {
  const { operator, inputs, value } = user;
  const [table, indices] = inputs;
  if (operator === "gather" && table?.count && indices?.count && user.count)
    return Math.round((table.count * indices.count) / user.count);
  const shape = shapeOf((operator === "gather" || operator === "crossEntropy" ? table?.value : value)?.type);
  const size =
    operator === "readRows" ? undefined : shape?.at(operator === "gather" || operator === "scatterAdd" ? 0 : -1);
  return size === DYNAMIC ? undefined : size;
}

const keepsIds = isAny("move", "convert", "slice", "join", "reorder", "round", "floor");

function inexact(cast: Term): Finding | undefined {
  const [input] = cast.inputs;
  if (!input?.format || (cast.type?.kind !== "integer" && cast.type?.kind !== "index")) return undefined;
  const path = sourcesOf(input, keepsIds);
  const small = path.findLast((term) => term.isSmallFloat && term.constant === undefined);
  const limit = exactIntegerLimit(small?.type);
  if (!small || !limit || magnitudeOf(small.range) <= limit || path.some(lostPositionsIn)) return undefined;
  const user = findUser(cast, isIndexOf, adjustsIndex);
  const choices = user && choicesOf(user);
  // Where the table's size is not known, report only ids that were cast from a wider type.
  const wereWide = small.operator === "convert" && (small.core.operator === "argument" || !small.core.format);
  if (!user || (choices === undefined ? !wereWide : choices <= limit + 1)) return undefined;
  const among = choices === undefined ? "" : ` among ${grouped(choices)}`;
  return {
    message: `${cast.op.name} makes indices${among} from ${small.typeName}, which holds every integer only up to ${limit}`,
    related: [{ at: user.op, message: "they are used here" }],
    notes: [`index ${limit + 1} becomes ${limit}, so different ids fetch the same row`],
    help:
      dialectOf(cast.op.name) === "tf"
        ? 'keep ids in an integer type: in Keras, give their Input `dtype="int32"`, since a mixed policy narrows float inputs'
        : "keep ids in an integer type, and leave them out when you cast a batch",
    cause: typeCauseOf(small.value),
  };
}

const lookupExample = (element: string) =>
  inFunction(
    `%ids: tensor<8x${element}>, %table: tensor<5000x4xf32>`,
    `%0 = "tf.Cast"(%ids) : (tensor<8x${element}>) -> tensor<8xi32>`,
    '%1 = "tf.Gather"(%table, %0) : (tensor<5000x4xf32>, tensor<8xi32>) -> tensor<8x4xf32>',
  );

export const inexactIndex = defineRule({
  id: "precision/inexact-index",
  severity: "warning",
  stage: "advice",
  summary: "An index should not pass through a float that cannot tell its values apart.",
  why: "bf16 holds every integer only up to 256, and f16 up to 2048. Token ids or labels that are cast along with the rest of a batch come back rounded, so several ids fetch one row, and most rows are never fetched.",
  examples: examplePair(lookupExample, "bf16", "f32"),
  checkModule: forTerms({ convert: inexact }),
});
