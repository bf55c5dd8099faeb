// What each op computes, in words common to all dialects. The rows are in tables/curated/computations.json.
import { dialectOf } from "../ast/navigation.ts";
import type { Operation } from "../ast/operation.ts";
import { cached } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";
import { CASTS, CONSTANTS, REARRANGEMENTS, RESHAPES } from "./op-classes.ts";

type Binary = "add" | "subtract" | "multiply" | "divide" | "power" | "maximum" | "minimum" | "squaredDifference";
/** The two `…OrZero` give 0 in place of NaN. The two `floor…` round the quotient down, not toward zero. */
type RareBinary = "multiplyOrZero" | "divideOrZero" | "floorDivide" | "remainder" | "floorRemainder";
type Logical = "compare" | "and" | "or" | "shiftRight";
type Algebraic = "negate" | "abs" | "sign" | "square" | "sqrt" | "rsqrt" | "reciprocal" | "round" | "floor" | "ceil";
/** `wave` is a sine or a cosine, and `squash` any other function into [-1, 1]. */
type Transcendental = "exp" | "expm1" | "log" | "log1p" | "wave" | "tanh" | "squash" | "erfc";
type Activation = "relu" | "relu6" | "softplus" | "sigmoid" | "softmax" | "logSoftmax" | "crossEntropy";
/** Each takes (data, axes). `average` is a mean over a window, or any other weighted one. */
type Reducing = "sum" | "mean" | "max" | "min" | "runningSum" | "argmax" | "average" | "norm" | "halfSquaredNorm";
/** `uniform` is random in [0, 1), and `noise` has any other distribution. `size` gives sizes of its input. */
type Source = "constant" | "zeros" | "ones" | "iota" | "size" | "uniform" | "noise";
/** `convertUnsigned` reads a signless integer as unsigned. `requantize` goes to or from a quantized type. */
type Conversion = "convert" | "convertUnsigned" | "requantize" | "bitcast";
/** All but `variable` take (variable, data, indices), as far as they need them. */
type Access = "variable" | "read" | "readRows" | "assign" | "assignAdd" | "assignSubtract" | "assignRows";

export type Operator =
  | Binary
  | RareBinary
  | Logical
  | Algebraic
  | Transcendental
  | Activation
  | Reducing
  | Source
  | Conversion
  | Access
  | "addAll"
  /** (condition, then, else) */
  | "select"
  /** (value, lower, upper) */
  | "clamp"
  /** (start, limit, step) */
  | "range"
  /** (indices, on, off) */
  | "oneHot"
  /** A reshape, a broadcast or a transpose of the first input. */
  | "move"
  /** All the elements of the first input, in another order. */
  | "reorder"
  /** Some of the elements of the first input. */
  | "slice"
  /** (table, indices…) */
  | "gather"
  /** Elements of any of the inputs. */
  | "join"
  | "padWithZero"
  /** Sums of products of the two inputs. A `convolution` is any other linear layer, and may add a bias. */
  | "dot"
  | "convolution"
  /** (updates, indices, table). A missing table is one of zeros. */
  | "scatterAdd"
  /** The same, where a region tells how updates combine. */
  | "scatter"
  /** (inputs…, initial values…), where a region tells how they combine. */
  | "reduce"
  /** Its region runs once, takes the operands or parts of them, and yields the results. */
  | "scope"
  /** (lower, upper, step, initial values…). Its region takes the counter and the carried values. */
  | "countedLoop"
  /** (inputs…, outputs…) of linalg. Its region takes an element of each, and may add to the outputs many times. */
  | "loopNest"
  /** A fused update of variables. See `optimizerOf`. */
  | "optimizer";

export interface Computation {
  readonly operator: Operator;
  /** Picks the inputs from the op's operands. Without it they are the operands, in order. */
  readonly inputsOf?: <Operand>(operands: readonly Operand[]) => readonly Operand[];
}

/** The positions of a fused optimizer's operands. The first is always the variable that it trains. */
export interface Optimizer {
  readonly rate: number;
  readonly decays?: Readonly<Record<string, number>>;
  readonly epsilon?: number;
  /** It keeps a moving average of the squared gradient. */
  readonly averagesSquares?: true;
}

interface Table {
  readonly dialects: Readonly<Record<string, Partial<Record<Operator, readonly string[]>>>>;
  readonly optimizers: Readonly<Record<string, Optimizer>>;
}

const table = () => builtinTable<Table>("curated/computations");

function picking(list: string): Computation["inputsOf"] {
  const [from, to] = list.split("..");
  if (to !== undefined) return (operands) => operands.slice(Number(from), to ? Number(to) : undefined);
  const positions = list.split(",").map(Number);
  return (operands) => positions.flatMap((at) => operands[at] ?? []);
}

const rowsOf = cached((dialect): ReadonlyMap<string, Computation> => {
  const rows = new Map<string, Computation>();
  const operators = table().dialects[dialect === "mhlo" ? "stablehlo" : dialect] ?? {};
  for (const [operator, ops] of Object.entries(operators) as [Operator, string[]][]) {
    for (const [name, list] of ops.map((row) => row.split(/[()]/))) {
      rows.set(`${dialect}.${name}`, { operator, inputsOf: list ? picking(list) : undefined });
    }
  }
  return rows;
});

export const optimizerOf = (name: string): Optimizer | undefined =>
  Object.hasOwn(table().optimizers, name) ? table().optimizers[name] : undefined;

/** What the ops of a name compute. Undefined where no row has them. */
export const computationOf = cached((name): Computation | undefined => {
  if (CONSTANTS.has(name)) return { operator: "constant" };
  if (CASTS.has(name)) return { operator: "convert" };
  const moved = RESHAPES.has(name) ? 0 : REARRANGEMENTS.get(name);
  if (moved !== undefined) {
    return {
      operator: "move",
      inputsOf: (operands) => (operands.length === 1 ? operands : operands.slice(moved, moved + 1)),
    };
  }
  return optimizerOf(name) ? { operator: "optimizer" } : rowsOf(dialectOf(name)).get(name);
});

export const operatorOf = (op: Operation | undefined): Operator | undefined =>
  op?.status === "read" ? computationOf(op.name)?.operator : undefined;
