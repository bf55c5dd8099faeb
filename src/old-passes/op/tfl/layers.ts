import { product } from "../../../ast/numbers.ts";
import { compatibleShapes, showShape } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import type { OpView, Tensor } from "../op-view.ts";
import { dilated, windowPlaces } from "../sizes.ts";
import { batchProduct, broadcastFault } from "../tensor-faults.ts";
import { type Fault, ofKind, operandFault, perAxisFault, rankFault, resultFault, type Verifier } from "./faults.ts";

export const batchMatmul: Verifier = (view) => {
  const [x, y] = [view.get("x"), view.get("y")];
  if ((x.rank ?? 0) < 2 || (y.rank ?? 0) < 2) return undefined;
  return ofKind("operand-shape", broadcastFault(x, y, 2)) ?? resultFault(view.get("output"), batchProduct(view));
};

export const fullyConnected: Verifier = (view) => {
  const [input, filter, output] = [view.get("input"), view.get("filter"), view.get("output")];
  const [inputs, outputs] = [input.count, output.count];
  const [units, depth] = filter.staticShape ?? [];
  const badRank = rankFault(filter, 2);
  if (badRank || inputs === undefined || !units || depth === undefined) return badRank;
  if (depth > 0 && inputs % depth !== 0) {
    const requirement = `must divide into the filter's rows of ${depth} elements`;
    return operandFault(input, requirement, "give the filter the shape [outputs, inputs]");
  }
  if (outputs === undefined || view.string("weights_format") !== "DEFAULT") return undefined;
  const rows = depth > 0 ? inputs / depth : Math.floor(outputs / units);
  if (outputs === rows * units) return undefined;
  const help = `give the result the shape [${rows}, ${units}], or correct the operands`;
  return ofKind("result-shape", output.fault(`must have ${rows} × ${units} elements`, help, `has ${outputs}`));
};

/** The size of a convolution's result along the height or the width, or the fault that leaves it without one. */
function convolvedSize(view: OpView, side: "h" | "w"): number | Fault {
  const [input, axis] = [view.get("input"), side === "h" ? 1 : 2];
  const [size, taps, padding] = [input.size(axis), view.get("filter").size(axis), view.string("padding")];
  const names = [`stride_${side}`, `dilation_${side}_factor`];
  const [stride, dilation] = names.map((name) => view.integer(name));
  if (size === DYNAMIC || taps === DYNAMIC || stride === undefined || dilation === undefined || !padding)
    return DYNAMIC;
  const attribute = names[[stride, dilation].findIndex((step) => step < 1)];
  if (attribute) {
    const found = `is ${view.integer(attribute)}`;
    return {
      kind: "operand-value",
      finding: view.attributeFault(attribute, "must be positive", "set it to 1 or more", found),
    };
  }
  if (padding === "SAME") return Math.ceil(size / stride);
  const extent = dilated(taps, dilation);
  const places = windowPlaces(size, extent, stride);
  if (places >= 0) return places;
  const requirement = `must hold the filter, which spans ${extent} along axis ${axis}`;
  return operandFault(input, requirement, 'pad the input, or use padding "SAME"');
}

export const conv2d: Verifier = (view) => {
  const [input, filter] = [view.get("input"), view.get("filter")];
  const badRank = rankFault(input, 4) ?? rankFault(filter, 4);
  if (badRank || !input.shape || !filter.shape) return badRank;
  const height = convolvedSize(view, "h");
  if (typeof height !== "number") return height;
  const width = convolvedSize(view, "w");
  if (typeof width !== "number") return width;
  return resultFault(view.get("output"), [input.size(0), height, width, filter.size(0)]);
};

export const transposeConv: Verifier = (view) => {
  const [sizes, output] = [view.get("output_shape"), view.get("output")];
  return perAxisFault(sizes, output) ?? resultFault(output, sizes.numbers);
};

export const prelu: Verifier = (view) => {
  const [input, alpha, output] = [view.get("input").staticShape, view.get("alpha"), view.get("output")];
  if (!input) return undefined;
  const sample = input.slice(1);
  const misfits = (sizes: Shape) =>
    sizes.length + 1 !== input.length || sizes.some((size, at) => size !== 1 && size !== sample[at]);
  if (alpha.staticShape && misfits(alpha.staticShape)) {
    const help = "give alpha the input's dimensions after the batch, each in full or as 1";
    return operandFault(alpha, `must have the axes of one sample of the input, ${showShape(sample)}`, help);
  }
  return output.staticShape && resultFault(output, input);
};

export const lstm: Verifier = (view) => {
  const input = view.get("input");
  if (!input.staticShape) return undefined;
  if (input.staticShape.length < 2) return operandFault(input, "must have rank 2 or more", "add a batch axis");
  const [weights, recurrent] = [view.get("input_to_output_weights"), view.get("recurrent_to_output_weights")];
  const [outputState, cellState] = [view.get("input_activation_state"), view.get("input_cell_state")];
  if (![weights, recurrent, outputState, cellState].every(({ staticShape }) => staticShape)) return undefined;
  const [batch, cells, outputs] = [input.size(input.rank === 2 ? 0 : 1), weights.size(0), recurrent.size(1)];
  const fault = (operand: Tensor, expected: Shape) => {
    const help = "use one batch size, cell count and output size throughout";
    return operandFault(operand, `must have the shape ${showShape(expected)} to fit the other operands`, help);
  };
  const shapeFault = (operand: Tensor, expected: Shape) =>
    compatibleShapes(operand.shape, expected) ? undefined : fault(operand, expected);
  const stateFault = (state: Tensor, expected: Shape) =>
    state.count === product(expected) ? undefined : fault(state, expected);
  return (
    shapeFault(weights, [cells, input.size(-1)]) ??
    shapeFault(recurrent, [cells, outputs]) ??
    stateFault(outputState, [batch, outputs]) ??
    stateFault(cellState, [batch, cells]) ??
    shapeFault(view.get("forget_layer_norm_coefficients"), [cells])
  );
};

export const sequenceLstm: Verifier = (view) => {
  const [input, state] = [view.get("input"), view.get("input_activation_state")];
  const badRank = rankFault(input, 3) ?? rankFault(state, 2);
  return badRank ?? resultFault(view.get("output"), state.shape && input.shape?.with(2, state.size(1)));
};
