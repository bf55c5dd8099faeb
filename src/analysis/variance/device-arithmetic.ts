// JAX derives `axis_index` from the partition id by division. Only its value on each device tells along what it varies.
import { storageRange } from "../../ast/make-type.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf } from "../../ast/type-queries.ts";
import { hlo } from "../../dialects/op-names.ts";
import { keepsNumbers } from "../flow.ts";
import { COPIES } from "../op-classes.ts";

type Compute = (a: number, b: number, c: number) => number;

const COMPUTE: Readonly<Record<string, Compute>> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => Math.trunc(a / b),
  remainder: (a, b) => a % b,
  negate: (a) => -a,
  abs: Math.abs,
  sign: Math.sign,
  minimum: (a, b) => Math.min(a, b),
  maximum: (a, b) => Math.max(a, b),
  clamp: (least, a, most) => Math.min(Math.max(a, least), most),
  select: (condition, a, b) => (condition ? a : b),
  and: (a, b) => Number(BigInt(a) & BigInt(b)),
  or: (a, b) => Number(BigInt(a) | BigInt(b)),
  xor: (a, b) => Number(BigInt(a) ^ BigInt(b)),
  shift_left: (a, b) => a * 2 ** b,
  shift_right_arithmetic: (a, b) => Math.floor(a / 2 ** b),
  shift_right_logical: (a, b) => (a < 0 ? Number.NaN : Math.floor(a / 2 ** b)),
};

const BY_OP = new Map(Object.entries(COMPUTE).flatMap(([name, compute]) => hlo(name).map((op) => [op, compute])));

/** The signs of a - b for which each comparison holds. */
const DIRECTIONS = new Map(Object.entries({ EQ: [0], NE: [-1, 1], LT: [-1], LE: [-1, 0], GT: [1], GE: [0, 1] }));

function computeOf(op: Operation, isBoolean: boolean): Compute | undefined {
  const direction = op.attributes.get("comparison_direction");
  const signs = direction?.kind === "dialect" && DIRECTIONS.get(direction.body.trim());
  if (signs) return (a, b) => Number(signs.includes(Math.sign(a - b)));
  if (isBoolean && op.name.endsWith("hlo.not")) return (a) => 1 - a;
  if (keepsNumbers({ op, operand: 0 }) || COPIES.has(op.name)) return isBoolean ? (a) => Number(a !== 0) : (a) => a;
  return BY_OP.get(op.name);
}

/** An op's result on each device, from that of its operands. Undefined unless all are known, and nothing wraps. */
export function resultTable(op: Operation, tables: readonly (readonly number[] | undefined)[]): number[] | undefined {
  const type = dataTypeOf(op.results[0]);
  if (type?.kind !== "integer" || tables.length === 0 || !tables.every((table) => table !== undefined))
    return undefined;
  const compute = computeOf(op, type.width === 1);
  if (!compute) return undefined;
  const entry = (operand: number, at: number) => tables[operand]?.[at] ?? tables[operand]?.[0] ?? 0;
  const length = Math.max(...tables.map((table) => table.length));
  const result = Array.from({ length }, (_, at) => compute(entry(0, at), entry(1, at), entry(2, at)));
  const { min, max } = storageRange(type.signedness !== "unsigned" && type.width > 1, type.width);
  const fits = (each: number) => Number.isSafeInteger(each) && each >= min && each <= max;
  return result.every(fits) ? result : undefined;
}
