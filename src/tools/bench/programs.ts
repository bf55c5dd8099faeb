// Generated programs for the benchmark, and for the tests of the same shapes at a small size.

const F32 = "tensor<4xf32>";
const BF16 = "tensor<4xbf16>";

export const times = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

const inMain = (body: string): string => `func.func @main(%v0: ${F32}) {\n${body}\n  return\n}\n`;
const negate = (at: number) => `  %v${at + 1} = "tf.Neg"(%v${at}) : (${F32}) -> ${F32}`;
const withAttribute = (value: string): string => `"acme.op"() {value = ${value}} : () -> ()\n`;

function collective(at: number): string {
  const keys = `group_key = 1, group_size = 4, instance_key = ${at}`;
  const reduction = 'merge_op = "Add", final_op = "Id", subdiv_offsets = [0]';
  return `  %v${at + 1} = "tf.CollectiveReduce"(%v${at}) {${keys}, ${reduction}} : (${F32}) -> ${F32}`;
}

function castChain(count: number): string {
  const typeAt = (at: number) => (at % 2 === 0 ? BF16 : F32);
  const start = `  %c0 = "tf.Const"() {value = dense<1.0> : ${BF16}} : () -> ${BF16}`;
  const casts = times(count, (at) => `  %c${at + 1} = "tf.Cast"(%c${at}) : (${typeAt(at)}) -> ${typeAt(at + 1)}`);
  return inMain(`${start}\n${casts}`);
}

/** Each function casts its argument and calls the next; the last calls the first. */
function callRing(count: number): string {
  return times(count, (at) =>
    [
      `func.func private @f${at}(%x: ${F32}) -> ${F32} {`,
      `  %half = "tf.Cast"(%x) : (${F32}) -> tensor<4xf16>`,
      `  %y = call @f${(at + 1) % count}(%x) : (${F32}) -> ${F32}`,
      `  return %y : ${F32}`,
      "}",
    ].join("\n"),
  );
}

const faultyOps = (count: number) =>
  inMain(times(count, (at) => `  %r${at} = "tf.LogicalNot"(%v0) : (${F32}) -> tensor<4xi1>`));

/** Programs that grow in one direction each, by the number of their parts. */
export const GROWING: Readonly<Record<string, (count: number) => string>> = {
  "more functions": (count) => times(count / 10, (at) => inMain(times(10, negate)).replace("@main", `@f${at}`)),
  "one longer function": (count) => inMain(times(count, negate)),
  "more collectives": (count) => inMain(times(count, collective)),
  "a longer chain of casts": castChain,
  "a longer chain of calls": (count) => callRing(count / 4),
  "more findings": faultyOps,
};

/** A graph dump with the location that TensorFlow gives each op: its name, and one of a few call stacks. */
export function withLocations(dump: string): { aliased: string; inline: string } {
  const STACKS = 200;
  const stack = (at: number) =>
    `callsite("layers.py":${(at % STACKS) + 1}:0 at callsite("model.py":40:0 at "train.py":12:0))`;
  const located = (locate: (op: string, at: number) => string) => {
    let at = 0;
    return dump.replace(/^.* wraps "tf\.(\w+)".*$/gm, (line, op) => `${line} loc(${locate(op, at++)})`);
  };
  const definitions = [times(STACKS, (at) => `#loc${at + 1} = loc(${stack(at)})`)];
  const define = (content: string) => {
    const alias = `#loc${STACKS + definitions.length}`;
    definitions.push(`${alias} = loc(${content})`);
    return alias;
  };
  const aliased = located((op, at) => define(`"model/${op}_${at}"(#loc${(at % STACKS) + 1})`));
  return {
    aliased: aliased + definitions.join("\n"),
    inline: located((op, at) => `"model/${op}_${at}"(${stack(at)})`),
  };
}

export interface ExtremeProgram {
  /** `scale` is 1 for the full size. */
  readonly text: (scale: number) => string;
  /** The rules of the errors that are right for it. */
  readonly errors: readonly string[];
}

const nest = (open: string, core: string, close: string, scale: number) =>
  open.repeat(100_000 * scale) + core + close.repeat(100_000 * scale);

const doubling = (sigil: string, base: string, pair: (name: string) => string) =>
  `${sigil}a0 = ${base}\n${times(60, (at) => `${sigil}a${at + 1} = ${pair(`${sigil}a${at}`)}`)}\n`;

const LIMIT = ["syntax/limit"];

/** Inputs that must get an answer, not a crash. */
export const EXTREMES: Readonly<Record<string, ExtremeProgram>> = {
  "100,000 nested regions": { text: (scale) => nest('"acme.op"() ({\n', "", "}) : () -> ()\n", scale), errors: LIMIT },
  "100,000 nested modules": { text: (scale) => nest("module {\n", "", "}\n", scale), errors: LIMIT },
  "100,000 nested unknown ops": { text: (scale) => nest("acme.op {\n", "", "}\n", scale), errors: [] },
  "100,000 nested arrays": { text: (scale) => withAttribute(nest("[", "", "]", scale)), errors: LIMIT },
  "100,000 nested types": { text: (scale) => withAttribute(nest("tuple<", "", ">", scale)), errors: LIMIT },
  "100,000 nested locations": {
    text: (scale) => `"acme.op"() : () -> () loc(${nest('"f"(', "unknown", ")", scale)})\n`,
    errors: [],
  },
  "100,000 nested lists in a constant": {
    text: (scale) => withAttribute(`dense<${nest("[", "1", "]", scale)}> : tensor<1xi8>`),
    errors: ["ir/constant-size"],
  },
  "a chain of 100,000 aliases": {
    text: (scale) => `!a0 = f32\n${times(100_000 * scale, (at) => `!a${at + 1} = tuple<!a${at}>`)}`,
    errors: LIMIT,
  },
  "circular aliases": { text: () => `#a = [#b]\n#b = [#a]\n${withAttribute("#a")}`, errors: ["syntax/alias"] },
  "circular location aliases": {
    text: () => `#a = loc(callsite(#b at #a))\n#b = loc(#a)\n"tf.Neg"() : () -> () loc(#a)\n`,
    errors: ["op/operand-count"],
  },
  "types that double 60 times": {
    text: () => doubling("!", "f32", (name) => `tuple<${name}, ${name}>`) + withAttribute("!a60"),
    errors: LIMIT,
  },
  "attributes that double 60 times": {
    text: () => doubling("#", "1", (name) => `[${name}, ${name}]`) + withAttribute("#a60"),
    errors: LIMIT,
  },
  "locations that double 60 times": {
    text: () =>
      `${doubling("#", "loc(unknown)", (name) => `loc(fused[${name}, ${name}])`)}"tf.Neg"() : () -> () loc(#a60)`,
    errors: ["op/operand-count"],
  },
  "recursive calls": { text: (scale) => callRing(100_000 * scale), errors: [] },
  "a shape of 2^63 elements": {
    text() {
      const type = "tensor<2147483648x4294967296xf16>";
      return inMain(
        `%c = "tf.Const"() {value = dense<1.0> : ${type}} : () -> ${type}\n%e = "tf.Abs"(%c) : (${type}) -> ${type}`,
      );
    },
    errors: [],
  },
  "a 50 MB decimal constant": {
    text: (scale) => withAttribute(`dense<[${"0.125000, ".repeat(5e6 * scale - 1)}1.0]> : tensor<${5e6 * scale}xf32>`),
    errors: [],
  },
  "a number of 50 million digits": { text: (scale) => withAttribute("9".repeat(5e7 * scale)), errors: ["ir/literal"] },
  "an unterminated string": {
    text: (scale) => `"acme.op"() {value = "${"\\00".repeat(1e7 * scale)}`,
    errors: ["syntax/invalid"],
  },
  "2^53 results": { text: () => `%r:9007199254740992 = acme.op\n"acme.use"(%r#77) : (i1) -> ()`, errors: [] },
  "a million findings": { text: (scale) => faultyOps(1e6 * scale), errors: ["op/element-type"] },
  "a million findings in 20 modules": {
    text: (scale) => times(20, () => `${faultyOps(50_000 * scale)}// -----`),
    errors: ["op/element-type"],
  },
  "a million syntax errors": {
    text: (scale) => inMain(times(1e6 * scale, (at) => `  %r${at} = "tf.Neg"(%v0) :`)),
    errors: ["syntax/invalid"],
  },
};
