// Random programs are evaluated here, element by element, and every element must lie in the range of its value.
import fc from "fast-check";
import { expect, test } from "vitest";
import { floatFormat, roundToFormat } from "../../ast/float-formats.ts";
import { parseModule } from "../../parser/parse-module.ts";
import { SourceText } from "../../source/source-text.ts";
import { rangeOf } from "./numbers.ts";

const LENGTH = 6;
const FLOATS = ["f32", "f16", "bf16", "f8E5M2", "f8E4M3FN"];
const INTEGERS = { i8: [-128, 256], ui8: [0, 256], i32: [-(2 ** 31), 2 ** 32] };
const TYPES = [...FLOATS, ...Object.keys(INTEGERS)];
const NUMBERS = [0, 1, -1, 2, 3, 0.5, -2.5, 2.5, 0.1, 0.999, 1e-3, 1e-7, 7, -7, 100, 127, 255, 300, -3000, 6e4, 1e9];

/** NaN stands for an outcome that the ranges say nothing of. */
function stored(number, type) {
  if (INTEGERS[type]) {
    const [least, count] = INTEGERS[type];
    if (!(Math.abs(number) <= Number.MAX_SAFE_INTEGER)) return Number.NaN;
    return ((((Math.trunc(number) - least) % count) + count) % count) + least;
  }
  const format = floatFormat({ text: type });
  const rounded = roundToFormat(number, format);
  return format.hasInfinity || Number.isFinite(rounded) ? rounded : Number.NaN;
}

const awayFromZero = (x) => Math.sign(x) * Math.round(Math.abs(x));
const ANY_TYPE = {
  "stablehlo.add": (x, y) => x + y,
  "tf.Sub": (x, y) => x - y,
  "arith.mulf": (x, y) => x * y,
  "stablehlo.divide": (x, y) => x / y,
  "tf.FloorDiv": (x, y, store) => Math.floor(store(x / y)),
  "stablehlo.remainder": (x, y) => x % y,
  "stablehlo.maximum": Math.max,
  "tfl.minimum": Math.min,
  "tf.Neg": (x) => -x,
  "stablehlo.abs": (x) => Math.abs(x),
  "chlo.square": (x) => x * x,
  "tf.Sign": (x) => Math.sign(x),
  "tf.Relu6": (x) => Math.min(Math.max(x, 0), 6),
  "tf.SquaredDifference": (x, y, store) => store(x - y) ** 2,
};
const FLOAT_ONLY = {
  "stablehlo.power": (x, y) => (x === 1 ? 1 : x ** y),
  "stablehlo.sqrt": (x) => Math.sqrt(x),
  "stablehlo.rsqrt": (x) => 1 / Math.sqrt(x),
  "tf.Reciprocal": (x) => 1 / x,
  "stablehlo.exponential": (x) => Math.exp(x),
  "tf.Expm1": (x) => Math.expm1(x),
  "stablehlo.log": (x) => Math.log(x),
  "tf.Log1p": (x) => Math.log1p(x),
  "stablehlo.tanh": (x) => Math.tanh(x),
  "stablehlo.sine": (x) => Math.sin(x),
  "tf.Sigmoid": (x) => 1 / (1 + Math.exp(-x)),
  "stablehlo.floor": (x) => Math.floor(x),
  "tf.Ceil": (x) => Math.ceil(x),
  "stablehlo.round_nearest_afz": awayFromZero,
  "stablehlo.round_nearest_even": (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)),
};
const INTEGER_ONLY = {
  "stablehlo.and": (x, y) => x & y,
  "stablehlo.or": (x, y) => x | y,
  "tf.FloorMod": (x, y) => ((x % y) + y) % y,
  "arith.shrsi": (x, y) => (y >= 0 && y < 8 ? x >> y : Number.NaN),
};

/** Writes a program and runs it at once. Each value is `{ name, type, elements }`. */
class Program {
  lines = [];
  functions = [];
  args = [];
  /** The values in scope, and every run of a value, including those inside loops and functions. */
  values = [];
  seen = [];
  names = 0;

  tensor = (type) => `tensor<${LENGTH}x${type}>`;
  fresh = () => `%v${this.names++}`;

  note(name, type, elements) {
    const value = { name, type, elements: elements.map((each) => stored(each, type)) };
    this.seen.push(value);
    return value;
  }

  add(type, elements, text) {
    const value = this.note(this.fresh(), type, elements);
    this.lines.push(`${value.name} = ${text}`);
    this.values.push(value);
    return value;
  }

  apply(op, inputs, type, elements, attributes = "") {
    const types = inputs.map((input) => this.tensor(input.type));
    const text = `"${op}"(${inputs.map(({ name }) => name)}) ${attributes} : (${types}) -> ${this.tensor(type)}`;
    return this.add(type, elements, text);
  }

  cast = (value, type) => (value.type === type ? value : this.apply("tf.Cast", [value], type, value.elements));

  constant(type, numbers) {
    const elements = numbers.map((each) => stored(each, type)).map((each) => (Number.isFinite(each) ? each : 1));
    const literals = elements.map((each) => (INTEGERS[type] ? each : each.toExponential(17)));
    return this.add(type, elements, `arith.constant dense<[${literals}]> : ${this.tensor(type)}`);
  }

  /** A reduction, spread over the input's shape again. */
  reduce(input, combiner, initial, combine) {
    const [{ type }, start, total] = [input, this.fresh(), this.fresh()];
    const [one, all] = [`tensor<${type}>`, this.tensor(type)];
    const result = input.elements.reduce((sum, each) => stored(combine(sum, each), type), initial);
    this.lines.push(
      `${start} = arith.constant dense<${INTEGERS[type] ? initial : initial.toFixed(1)}> : ${one}`,
      `${total} = stablehlo.reduce(${input.name} init: ${start}) applies ${combiner} across dimensions = [0] : (${all}, ${one}) -> ${one}`,
    );
    const text = `stablehlo.broadcast_in_dim ${total}, dims = [] : (${one}) -> ${all}`;
    return this.add(type, new Array(LENGTH).fill(result), text);
  }
}

const zip = (a, b, combine) => a.elements.map((x, at) => combine(x, b.elements[at]));

function elementwise(program, a, b, { choice }) {
  const ops = Object.entries({ ...ANY_TYPE, ...(INTEGERS[a.type] ? INTEGER_ONLY : FLOAT_ONLY) });
  const [op, compute] = ops[choice % ops.length];
  // The steps inside a fused op are done in f64 here, so that each op rounds once.
  const elements = zip(a, b, (x, y) => (compute.length === 3 ? compute(x, y, (each) => each) : compute(x, y)));
  program.apply(op, compute.length === 1 ? [a] : [a, b], a.type, elements);
}

function loop(program, a, b, { choice }) {
  const trips = choice % 17 === 0 ? 300 : [0, 1, 2, 9][choice % 4];
  const op = ["stablehlo.add", "tf.Sub", "arith.mulf", "stablehlo.maximum"][(choice >> 2) % 4];
  const [zero, one, limit, carry, next, result] = Array.from({ length: 6 }, program.fresh);
  const [count, all] = ["tensor<i32>", program.tensor(a.type)];
  let state = a;
  for (let trip = 0; trip < trips; trip++) {
    program.note(carry, a.type, state.elements);
    state = program.note(next, a.type, zip(state, b, ANY_TYPE[op]));
  }
  program.lines.push(
    ...[zero, one, limit].map((name, at) => `${name} = arith.constant dense<${[0, 1, trips][at]}> : ${count}`),
    `${result}:2 = stablehlo.while(%i = ${zero}, ${carry} = ${a.name}) : ${count}, ${all} cond {`,
    `%more = stablehlo.compare LT, %i, ${limit} : (${count}, ${count}) -> tensor<i1>`,
    "stablehlo.return %more : tensor<i1> } do {",
    `%i1 = stablehlo.add %i, ${one} : ${count}`,
    `${next} = "${op}"(${carry}, ${b.name}) : (${all}, ${all}) -> ${all}`,
    `stablehlo.return %i1, ${next} : ${count}, ${all} }`,
  );
  program.add(a.type, state.elements, `"tf.Identity"(${result}#1) : (${all}) -> ${all}`);
}

/** One function that is called twice, the second time on its own result. */
function calls(program, a, b) {
  const [inner, all] = [program.fresh(), program.tensor(a.type)];
  const name = `@${inner.slice(1)}`;
  program.functions.push(
    `func.func private ${name}(%x: ${all}, %y: ${all}) -> ${all} {\n${inner} = stablehlo.add %x, %y : ${all}\nreturn ${inner} : ${all}\n}`,
  );
  const call = (x) => {
    const { elements } = program.note(inner, a.type, zip(x, b, ANY_TYPE["stablehlo.add"]));
    return program.apply("func.call", [x, b], a.type, elements, `{callee = ${name}}`);
  };
  call(call(a));
}

const STEPS = [
  ...new Array(8).fill(elementwise),
  (program, a, _, { type }) => program.cast(a, type),
  (program, a, _, { numbers }) => program.constant(a.type, numbers),
  (program, a, _, { numbers }) => program.constant(a.type, new Array(LENGTH).fill(numbers[0])),
  (program, _, __, { type }) =>
    program.apply("stablehlo.iota", [], type, [0, 1, 2, 3, 4, 5], "{iota_dimension = 0 : i64}"),
  (program, a, b) =>
    program.apply(
      "stablehlo.clamp",
      [b, a, program.values.findLast(({ type }) => type === a.type)],
      a.type,
      zip(a, b, Math.max).map((x, at) =>
        Math.min(x, program.values.findLast(({ type }) => type === a.type).elements[at]),
      ),
    ),
  (program, a, b) =>
    program.apply(
      "tfl.add",
      [a, b],
      a.type,
      zip(a, b, (x, y) => (INTEGERS[a.type] ? Math.max(0, x + y) : Math.max(0, stored(x + y, a.type)))),
      '{fused_activation_function = "RELU"}',
    ),
  (program, a) => {
    const total = program.reduce(a, "stablehlo.add", 0, ANY_TYPE["stablehlo.add"]);
    program.apply("stablehlo.divide", [a, total], a.type, zip(a, total, ANY_TYPE["stablehlo.divide"]));
  },
  (program, a) => {
    const peak = program.reduce(a, "stablehlo.maximum", 1, Math.max);
    program.apply("tf.Sub", [a, peak], a.type, zip(a, peak, ANY_TYPE["tf.Sub"]));
  },
  loop,
  calls,
];

const numbers = fc.array(fc.constantFrom(...NUMBERS), { minLength: LENGTH, maxLength: LENGTH });
const type = fc.constantFrom(...TYPES);
const index = fc.noBias(fc.nat(9999));
const step = fc.record({ kind: index, a: index, b: index, choice: index, type, numbers });

function written(first, steps) {
  const program = new Program();
  const argument = program.note("%arg", first.type, first.numbers);
  program.values.push(argument);
  program.constant(first.type, first.numbers.toReversed());
  for (const each of steps) {
    const pick = (at) => program.values.at(-1 - (at % Math.min(4, program.values.length)));
    const a = pick(each.a);
    STEPS[each.kind % STEPS.length](program, a, program.cast(pick(each.b), a.type), each);
  }
  const main = `func.func @main(%arg: ${program.tensor(first.type)}) {\n${program.lines.join("\n")}\nreturn\n}`;
  return { text: [main, ...program.functions].join("\n"), seen: program.seen };
}

test("no element of a random program lies outside the range of its value", () => {
  let [checked, bounded] = [0, 0];
  const holds = (first, steps) => {
    const { text, seen } = written(first, steps);
    const { module, findings } = parseModule(new SourceText("random.mlir", text));
    expect(findings).toEqual([]);
    const defined = module.ops.flatMap((op) => [...op.results, ...(op.regions.at(-1)?.blocks[0]?.args ?? [])]);
    const ranges = new Map(defined.map((value) => [value.name, rangeOf(value)]));
    for (const { name, elements } of seen) {
      if (elements.some(Number.isNaN)) return;
      const range = ranges.get(name);
      const fits = (x) =>
        x >= range.least && x <= range.greatest && (!Number.isFinite(x) || x === 0 || !(x % range.grain));
      if (!elements.every(fits))
        throw new Error(`${name} is ${elements}, outside ${JSON.stringify(range)}, in\n${text}`);
    }
    checked += ranges.size;
    bounded += [...ranges.values()].filter((range) => range.greatest - range.least < 255).length;
  };
  fc.assert(fc.property(step, fc.array(step, { maxLength: 10, size: "max" }), holds), {
    seed: 14,
    numRuns: 500,
  });
  // An analysis that knew nothing would be sound too.
  expect(bounded / checked).toBeGreaterThan(0.25);
}, 60_000);
