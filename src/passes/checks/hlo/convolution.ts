import { firstFinding } from "../combine.ts";
import type { Constraints } from "./constraints.ts";
import { atLeast, emptyOrLength, padsEachDimension } from "./dimensions.ts";
import { numbersOf } from "./inputs.ts";
import { noLess, type Quantity, sizeOf } from "./quantities.ts";

export const spatialRank: Quantity = {
  text: "the number of spatial dimensions",
  of: (op) => op.operand("lhs").shape?.slice(2).length,
};

export const convolutionWindow: Constraints = {
  C2: emptyOrLength("window_strides", spatialRank),
  C3: atLeast("window_strides", 1),
  C4: padsEachDimension(spatialRank),
  C5: emptyOrLength("lhs_dilation", spatialRank),
  C6: atLeast("lhs_dilation", 1),
  C7: emptyOrLength("rhs_dilation", spatialRank),
  C8: atLeast("rhs_dilation", 1),
  C9: emptyOrLength("window_reversal", spatialRank),
  unnumbered: (op) =>
    firstFinding(numbersOf(op, "kernel_spatial_dimensions"), (axis) => noLess(sizeOf("rhs", axis), 1)(op)),
};
