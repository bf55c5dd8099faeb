// Maps the ops of every dialect to common operator names. A comment in brackets gives the order of the operands.
import type { Operation } from "../ast/operation.ts";
import { hlo, inDialect } from "../dialects/op-names.ts";

const tf = (...names: string[]) => inDialect("tf", ...names);
const tfl = (...names: string[]) => inDialect("tfl", ...names);

const OPS_BY_OPERATOR = {
  add: [...tf("Add", "AddV2"), ...tfl("add"), ...hlo("add"), "chlo.broadcast_add", "arith.addf"],
  subtract: [...tf("Sub"), ...tfl("sub"), ...hlo("subtract"), "chlo.broadcast_subtract", "arith.subf"],
  multiply: [...tf("Mul"), ...tfl("mul"), ...hlo("multiply"), "chlo.broadcast_multiply", "arith.mulf"],
  divide: [...tf("Div", "RealDiv"), ...tfl("div"), ...hlo("divide"), "chlo.broadcast_divide", "arith.divf"],
  power: [...tf("Pow"), ...tfl("pow"), ...hlo("power"), "chlo.broadcast_power"],
  maximum: [...tf("Maximum"), ...tfl("maximum"), ...hlo("maximum"), "chlo.broadcast_maximum", "arith.maximumf"],
  minimum: [...tf("Minimum"), ...tfl("minimum"), ...hlo("minimum"), "chlo.broadcast_minimum", "arith.minimumf"],
  and: [...tf("LogicalAnd"), ...hlo("and")],
  or: [...tf("LogicalOr"), ...hlo("or")],
  compare: [
    ...tf("Less", "LessEqual", "Greater", "GreaterEqual"),
    ...tfl("less", "less_equal", "greater", "greater_equal"),
    ...hlo("compare"),
    "chlo.broadcast_compare",
    "arith.cmpf",
  ],
  /** (condition, then, else) */
  select: [...tf("Select", "SelectV2"), ...tfl("select", "select_v2"), ...hlo("select"), "arith.select"],
  /** (value, lower, upper) */
  clip: tf("ClipByValue"),
  /** (lower, value, upper) */
  clamp: hlo("clamp"),
  negate: [...tf("Neg"), ...tfl("neg"), ...hlo("negate"), "arith.negf"],
  abs: [...tf("Abs"), ...tfl("abs"), ...hlo("abs")],
  square: [...tf("Square", "SquaredDifference"), ...tfl("square", "squared_difference"), "chlo.square"],
  sqrt: [...tf("Sqrt"), ...tfl("sqrt"), ...hlo("sqrt")],
  rsqrt: [...tf("Rsqrt"), ...tfl("rsqrt"), ...hlo("rsqrt")],
  reciprocal: tf("Reciprocal", "Inv"),
  exp: [...tf("Exp", "Expm1"), ...tfl("exp"), ...hlo("exponential", "exponential_minus_one")],
  log: [...tf("Log"), ...tfl("log"), ...hlo("log")],
  relu: [...tf("Relu"), ...tfl("relu")],
  relu6: [...tf("Relu6"), ...tfl("relu6")],
  /** The result lies in [-1, 1]. */
  wave: [
    ...tf("Tanh", "Sin", "Cos", "Erf"),
    ...tfl("tanh", "sin", "cos"),
    ...hlo("tanh", "sine", "cosine"),
    "chlo.erf",
  ],
  sigmoid: [...tf("Sigmoid"), ...tfl("logistic"), ...hlo("logistic")],
  softmax: [...tf("Softmax"), ...tfl("softmax")],
  logSoftmax: [...tf("LogSoftmax"), ...tfl("log_softmax")],
  /** These four take (input, axes). */
  sumOver: [...tf("Sum"), ...tfl("sum")],
  meanOver: [...tf("Mean"), ...tfl("mean")],
  maxOver: [...tf("Max"), ...tfl("reduce_max")],
  cumsum: [...tf("Cumsum"), ...tfl("cumsum")],
  /** These two take (inputs…, initial values…) and a region. */
  reduce: hlo("reduce"),
  reduceWindow: hlo("reduce_window"),
  iota: hlo("iota", "dynamic_iota"),
  /** (start, limit, step) */
  range: [...tf("Range"), ...tfl("range")],
};

export type Operator = keyof typeof OPS_BY_OPERATOR;

/** The names of the ops that compute any of these. */
export const opsComputing = (...operators: Operator[]): string[] => operators.flatMap((each) => OPS_BY_OPERATOR[each]);

const OPERATORS = new Map(
  Object.entries(OPS_BY_OPERATOR).flatMap(([operator, names]) => names.map((name) => [name, operator as Operator])),
);

export const operatorOf = (op: Operation | undefined): Operator | undefined =>
  op?.status === "read" ? OPERATORS.get(op.name) : undefined;
