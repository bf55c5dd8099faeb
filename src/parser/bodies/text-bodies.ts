import type { DialectAttribute } from "../../ast/attributes.ts";
import { CONVOLUTION_LAYOUTS } from "../../dialects/dimension-numbers.ts";
import { excerpt } from "../faults.ts";

type Parts = Omit<DialectAttribute, "kind">;
type Check = (body: string) => string | undefined;

/** Checks a body against a pattern. A body that may hold a comment is accepted unchecked. */
const matching =
  (pattern: RegExp, example: string): Check =>
  (body) =>
    pattern.test(body) || body.includes("//") ? undefined : `must be written like <${example}>`;

const withoutComments = (body: string): string => body.replace(/\/\/.*/g, "").trim();

const LAYOUT_LETTERS = ["bf", "io", "bf"];

function layoutComplaint(layout: string, letters: string): string | undefined {
  // Earlier releases wrote a question mark for a dimension that has no role.
  const labels = layout
    .split(",")
    .map((label) => label.trim())
    .filter((label) => label !== "?");
  const wanted = [...letters, ...labels.slice(letters.length).map((_, index) => String(index))];
  const found = new Set(labels);
  if (wanted.every((label) => found.has(label))) return undefined;
  return `has the layout [${excerpt(layout)}], which must hold each of ${excerpt(wanted.join(", "))} once`;
}

const convolution: Check = (written) => {
  const body = withoutComments(written);
  if (/^raw\b/.test(body)) return undefined;
  const layouts = CONVOLUTION_LAYOUTS.exec(body);
  if (!layouts) return "must be written like <[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>";
  return LAYOUT_LETTERS.map((letters, at) => layoutComplaint(layouts[at + 1] ?? "", letters)).find(Boolean);
};

/** Why upstream could not parse a body. `FormReader` cannot read these two, since they are not made of tokens. */
const CHECKS = new Map<string, Check>([
  ["stablehlo.conv", convolution],
  ["tf_type.shape", matching(/^(?:\*|(?:(?:\?|-?\s*\d+)\s*(?:x\s*(?!$)|$))*)$/, "2x?x3")],
]);

const HLO_ATTRIBUTE = /^(?:stablehlo|mhlo|chlo)\./;
const ENUM_CASE = /^[A-Z][A-Z\d_]*(?=\W)/;
const LAYOUT_LABEL = /[^[\],\s]+/g;

function plainLabel(label: string): string {
  if (label === "true" || label === "false") return label === "true" ? "1" : "0";
  return /^(?:-?\d+|0x[\da-fA-F]+)$/.test(label) ? String(Number(label)) : label;
}

/** Upstream reads no further than an enum's case, and takes any spelling of an integer for a dimension. */
function plainBody({ name, body }: Parts): string {
  if (!HLO_ATTRIBUTE.test(name)) return body;
  if (name.endsWith(".conv") && body.startsWith("[")) return body.replace(LAYOUT_LABEL, plainLabel);
  return ENUM_CASE.exec(body)?.[0] ?? body;
}

/** The attribute of that name and body. `reject` gets the reason why a malformed one ends its op. */
export function checkedAttribute(parts: Parts, reject: (complaint: string) => never): DialectAttribute {
  const { name } = parts;
  const body = plainBody(parts);
  const complaint = CHECKS.get(name)?.(body);
  return complaint ? reject(`#${name} ${complaint}`) : { kind: "dialect", name, body };
}
