// The operands of the layers that have weights.
import { product } from "../../../ast/numbers.ts";
import { showShape } from "../../../ast/type-queries.ts";
import type { Shape } from "../../../ast/types.ts";
import type { Part } from "../../../dialects/part.ts";
import { hasRank, orMore } from "../../checks/rank.ts";
import { unmet, withHelp } from "../../checks/requirement.ts";
import { hasShape } from "../../checks/shape.ts";
import { convolutionWindows } from "../../checks/tfl/ops.ts";
import type { Check } from "../../rule.ts";

export const fullyConnected: Check = (op) => {
  const [input, filter] = [op.operand("input"), op.operand("filter")];
  const [units, depth] = filter.staticShape ?? [];
  if (filter.rank !== 2 || !units || !depth || (input.count ?? 0) % depth === 0) return hasRank(filter, 2);
  return unmet(
    input,
    `must divide into the filter's rows of ${depth} elements`,
    "give the filter the shape [outputs, inputs]",
  );
};

export const conv2d: Check = (op) => {
  const input = op.operand("input");
  const tooWide = convolutionWindows(op)?.find((window) => window && (window.places ?? -1) < 0);
  if (tooWide?.places === undefined) return hasRank(input, 4) ?? hasRank(op.operand("filter"), 4);
  const requirement = `must hold the filter, which spans ${tooWide.extent} along axis ${tooWide.axis}`;
  return unmet(input, requirement, 'pad the input, or use padding "SAME"');
};

export const prelu: Check = (op) => {
  const [input, alpha] = [op.operand("input").staticShape, op.operand("alpha")];
  const sizes = alpha.staticShape;
  if (!input || !sizes) return undefined;
  if (sizes.length + 1 === input.length && sizes.every((size, at) => size === 1 || size === input[at + 1]))
    return undefined;
  const help = "give alpha the input's dimensions after the batch, each in full or as 1";
  return unmet(alpha, `must have the axes of one sample of the input, ${showShape(input.slice(1))}`, help);
};

export const lstm: Check = (op) => {
  const input = op.operand("input");
  if (!input.staticShape) return undefined;
  if (input.staticShape.length < 2) return withHelp(hasRank(input, orMore(2)), "add a batch axis");
  const [weights, recurrent] = [op.operand("input_to_output_weights"), op.operand("recurrent_to_output_weights")];
  const [outputState, cellState] = [op.operand("input_activation_state"), op.operand("input_cell_state")];
  if (![weights, recurrent, outputState, cellState].every(({ staticShape }) => staticShape)) return undefined;
  const [batch, cells, outputs] = [input.size(input.rank === 2 ? 0 : 1), weights.size(0), recurrent.size(1)];
  const fits = (operand: Part, expected: Shape) =>
    withHelp(
      hasShape(operand, expected, "to fit the other operands"),
      "use one batch size, cell count and output size throughout",
    );
  // A state may have any shape with the right number of elements.
  const stateFits = (state: Part, expected: Shape) =>
    state.count === product(expected) ? undefined : fits(state, expected);
  return (
    fits(weights, [cells, input.size(-1)]) ??
    fits(recurrent, [cells, outputs]) ??
    stateFits(outputState, [batch, outputs]) ??
    stateFits(cellState, [batch, cells]) ??
    fits(op.operand("forget_layer_norm_coefficients"), [cells])
  );
};
