import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { defaultSettings } from "../config/settings.ts";
import { SourceText } from "../source/source-text.ts";
import { TARGET_NAMES } from "../targets/target-name.ts";
import { lintSource } from "./lint-source.ts";
import { Run } from "./run.ts";

// For a longer search: PROPERTY_RUNS=200000 PROPERTY_SEED=7 npx vitest run src/engine/properties.test.ts
const search = { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: Number(process.env.PROPERTY_RUNS ?? 400) };
const NO_TIMEOUT = 0;

const FIXTURES = new URL("../../fixtures/", import.meta.url);
const modules = readdirSync(FIXTURES, { recursive: true })
  .filter((name) => name.endsWith(".mlir"))
  .sort()
  .flatMap((name) => readFileSync(new URL(name, FIXTURES), "utf8").split(/^\/\/ -----.*\n/m))
  .map((text) => text.replace(/^[ \t]*\/\/.*\n/gm, ""));

const settings = { ...defaultSettings, targets: TARGET_NAMES };
const run = new Run();
const lint = (text) => lintSource(new SourceText("property.mlir", text), settings, run).diagnostics;

function expectOrderlyEnd(text) {
  for (const { rule, message, span, related = [], cause } of lint(text)) {
    expect(rule, message).not.toMatch(/^internal\//);
    if (!text.includes("undefined")) expect(message).not.toMatch(/\bundefined\b|\[object Object\]/);
    for (const { start, end } of [span, ...related.map((label) => label.span), cause?.span ?? span]) {
      expect(0 <= start && start <= end && end <= text.length, `${rule} at ${start}..${end} of ${text.length}`).toBe(
        true,
      );
    }
  }
}

const anyModule = fc.nat(modules.length - 1).map((at) => modules[at]);
const fraction = fc.nat(1e6).map((at) => at / 1e6);
const offsetIn = (text, share) => Math.round(text.length * share);
const holds = (...parts) => fc.assert(fc.property(...parts), search);

const TOKEN = /"(?:[^"\\\n]|\\.)*"|[%#!^@]?[\w.$]+|\S/g;
const tokensOf = (text) => [...text.matchAll(TOKEN)];
const pick = (items, share) => items[Math.min(items.length - 1, Math.floor(items.length * share))];
const replaced = (text, match, by) =>
  match ? text.slice(0, match.index) + by + text.slice(match.index + match[0].length) : text;

const ODD_TYPES = [
  "f16",
  "i1",
  "ui8",
  "index",
  "none",
  "complex<f32>",
  "!tf_type.f32ref",
  "!tf_type.string",
  "!acme.odd",
  "!quant.uniform<i8:f32:3, {0.5}>",
  "!quant.any<i8>",
  "!undeclared",
];
const ODD_SHAPES = ["", "*x", "?x", "0x", "?x?x?x?x?x?x", "1x1x", "4294967296x4294967296x"];
const ODD_VALUES = [
  "unit",
  "-1",
  "0",
  "1.5",
  '""',
  "[]",
  "{}",
  "@absent",
  "f32",
  "dense<> : tensor<0xi64>",
  "array<i64>",
  "array<i64: -7, 99>",
  "#acme.odd<>",
];

test("any bytes end in an orderly way", { timeout: NO_TIMEOUT }, () => {
  holds(fc.uint8Array({ maxLength: 300 }), (bytes) => expectOrderlyEnd(new TextDecoder().decode(bytes)));
});

test("so does any run of MLIR's tokens", { timeout: NO_TIMEOUT }, () => {
  const token = fc.tuple(anyModule, fraction).map(([text, share]) => pick(tokensOf(text), share)?.[0] ?? "\n");
  holds(fc.array(token, { maxLength: 40 }), fc.constantFrom(" ", "", "\n"), (tokens, gap) =>
    expectOrderlyEnd(tokens.join(gap)),
  );
});

test("so does a fixture that is cut off anywhere", { timeout: NO_TIMEOUT }, () => {
  holds(anyModule, fraction, (text, share) => expectOrderlyEnd(text.slice(0, offsetIn(text, share))));
});

test("so does the start of one fixture with the end of another", { timeout: NO_TIMEOUT }, () => {
  holds(anyModule, fraction, anyModule, fraction, (head, cut, tail, resume) =>
    expectOrderlyEnd(head.slice(0, offsetIn(head, cut)) + tail.slice(offsetIn(tail, resume))),
  );
});

test("so does a fixture with one token or one line dropped or exchanged", { timeout: NO_TIMEOUT }, () => {
  holds(anyModule, fc.constantFrom(TOKEN, /.*\n/g), fraction, fc.option(fraction), (text, unit, target, donor) => {
    const pieces = [...text.matchAll(unit)];
    expectOrderlyEnd(replaced(text, pick(pieces, target), donor === null ? "" : (pick(pieces, donor)?.[0] ?? "")));
  });
});

test("so does a fixture with an odd type throughout", { timeout: NO_TIMEOUT }, () => {
  const odd = fc.tuple(fc.constantFrom(...ODD_SHAPES), fc.constantFrom(...ODD_TYPES), fc.nat(3));
  holds(anyModule, fraction, odd, (text, share, [shape, element, keep]) => {
    const [type, oldShape, oldElement] = pick([...text.matchAll(/tensor<((?:[\d?*]+x)*)([\w!.]+)>/g)], share) ?? [];
    const by = [
      `tensor<${shape}${element}>`,
      `tensor<${oldShape}${element}>`,
      `tensor<${shape}${oldElement}>`,
      element,
    ][keep];
    expectOrderlyEnd(type ? text.replaceAll(type, by) : text);
  });
});

test("so does a fixture with an odd attribute value", { timeout: NO_TIMEOUT }, () => {
  const VALUE = /(?<=[{ ]\w+ = )(?:"[^"]*"|\[[^\]]*\]|array<[^>]*>|dense<[^>]*> : tensor<[^>]*>|[-\w.@]+(?: : \w+)?)/g;
  holds(anyModule, fraction, fc.constantFrom(...ODD_VALUES), (text, share, value) =>
    expectOrderlyEnd(replaced(text, pick([...text.matchAll(VALUE)], share), value)),
  );
});

// Recovery goes by lines, so these are for modules that can be read to the end.
const readable = fc.constantFrom(
  ...modules.filter((text) => !lint(text).some(({ rule }) => /^(syntax|input)\//.test(rule))),
);

const said = (text, normal = (message) => message) =>
  lint(text)
    .map(({ rule, severity, message }) => `${severity} ${rule}: ${normal(message)}`)
    .sort();

test("renaming values changes no finding", { timeout: NO_TIMEOUT }, () => {
  holds(readable, fc.stringMatching(/^[a-z_$][a-z0-9_.$]{0,6}$/), (text, prefix) => {
    const renamed = text.replace(TOKEN, (token) => (/^%./.test(token) ? `%${prefix}__${token.slice(1)}` : token));
    expect(said(renamed, (message) => message.replaceAll(`%${prefix}__`, "%"))).toEqual(said(text));
  });
});

test("white space, comments and line ends change no finding", { timeout: NO_TIMEOUT }, () => {
  const gaps = fc.array(fc.constantFrom(" ", "  ", "\t", " \t "), { minLength: 1 });
  const lineEnds = fc.array(fc.constantFrom("\n", "\r\n", "\n\n", ' // a "comment } %0\n', "\t\n  "), { minLength: 1 });
  holds(readable, gaps, lineEnds, (text, spaces, breaks) => {
    let count = 0;
    const respaced = text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|#[\w.]+<[^>]*>|[ \n]/g, (piece) => {
      const choices = { " ": spaces, "\n": breaks }[piece];
      return choices ? choices[count++ % choices.length] : piece;
    });
    const squeezed = (message) => message.replace(/\s+/g, " ").replace(/\bline \d+/g, "line");
    expect(said(respaced, squeezed)).toEqual(said(text, squeezed));
  });
});
