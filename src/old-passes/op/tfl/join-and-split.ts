import { sum } from "../../../ast/numbers.ts";
import { compatibleShapes, compatibleSizes, showShape } from "../../../ast/type-queries.ts";
import { DYNAMIC, type Shape } from "../../../ast/types.ts";
import { refineShape } from "../../../dialects/shapes.ts";
import type { OpView } from "../op-view.ts";
import { fromFront } from "../sizes.ts";
import { CORRECT, numberBelowFault, splitSizesFault } from "../tensor-faults.ts";
import {
  axisFault,
  countFault,
  type Fault,
  ofKind,
  operandFault,
  resultFault,
  resultsFault,
  type Verifier,
} from "./faults.ts";

export const concatenation: Verifier = (view) => {
  const [values, output, written] = [view.all("values"), view.get("output"), view.integer("axis")];
  if (!output.shape || written === undefined) return undefined;
  const badAxis = axisFault(view, "axis", [written], output.shape.length);
  if (badAxis) return badAxis;
  const axis = fromFront(written, output.shape.length);
  let common: Shape = output.shape.with(axis, DYNAMIC);
  for (const value of values) {
    if (!compatibleShapes(value.shape, common)) {
      const requirement = `must have the shape ${showShape(common)}, like the result and the values before it`;
      return operandFault(value, requirement, `let the shapes differ along axis ${axis} only`);
    }
    common = refineShape(common, value.shape?.with(axis, DYNAMIC)) ?? common;
  }
  const lengths = values.map((value) => value.size(axis));
  return lengths.includes(DYNAMIC) ? undefined : resultFault(output, common.with(axis, sum(lengths)));
};

export const pack: Verifier = (view) => {
  const [first, ...others] = view.all("values");
  const badCount = countFault(view, "values_count", "operands");
  if (badCount || !first?.shape) return badCount;
  const odd = others.find(({ shape }) => !compatibleShapes(first.shape, shape));
  return (
    axisFault(view, "axis", [view.integer("axis") ?? 0], first.shape.length + 1) ??
    (odd && operandFault(odd, `must have the shape of ${first.described}`, "give all the values one shape"))
  );
};

export const unpack: Verifier = (view) => {
  const [input, written, count] = [view.get("input"), view.integer("axis"), view.op.results.length];
  const { shape } = input;
  const badCount = countFault(view, "num", "results");
  if (badCount || !shape || written === undefined) return badCount;
  if (input.count === 0) return operandFault(input, "must not be empty", "remove the op, which has nothing to unpack");
  const badAxis = axisFault(view, "axis", [written], shape.length);
  if (badAxis) return badAxis;
  const axis = fromFront(written, shape.length);
  if (compatibleSizes(input.size(axis), count)) return resultsFault(view, () => shape.toSpliced(axis, 1));
  const help = `set num to ${input.size(axis)}, with one result for each slice`;
  return operandFault(input, `must have the size ${count} along axis ${axis}, as \`num\` says`, help);
};

/** What split and split_v check before they come to the sizes of the pieces. */
const splitVerifier =
  (verifySizes: (view: OpView, shape: Shape, axis: number, length: number) => Fault | undefined): Verifier =>
  (view) => {
    const [written, ...more] = view.get("split_dim").numbers ?? [];
    const { shape } = view.get("value");
    const badCount = countFault(view, "num_splits", "results");
    if (badCount || !shape || written === undefined || more.length > 0) return badCount;
    const axis = fromFront(written, shape.length);
    const length = shape[axis] ?? DYNAMIC;
    return length === DYNAMIC
      ? axisFault(view, "split_dim", [written], shape.length)
      : verifySizes(view, shape, axis, length);
  };

export const split = splitVerifier((view, shape, axis, length) => {
  const count = view.op.results.length;
  if (length % count === 0) return resultsFault(view, () => shape.with(axis, length / count));
  const requirement = `must divide into ${count} equal pieces along axis ${axis}`;
  return operandFault(view.get("value"), requirement, "use tfl.split_v for pieces of different sizes");
});

export const splitV = splitVerifier((view, shape, axis, length) => {
  const [splits, count] = [view.get("size_splits"), view.op.results.length];
  const sizes = splits.numbers;
  if (!sizes) return undefined;
  const badSizes =
    sizes.length === count
      ? (numberBelowFault(splits, DYNAMIC) ?? splitSizesFault(splits, length))
      : splits.fault(`must have one size for each result (${count})`, CORRECT, `has ${sizes.length}`);
  const rest = length - sum(sizes.filter((size) => size !== DYNAMIC));
  const pieces = sizes.map((size) => (size === DYNAMIC ? rest : size));
  return (
    ofKind("operand-value", badSizes) ?? resultsFault(view, (result) => shape.with(axis, pieces[result] ?? DYNAMIC))
  );
});
