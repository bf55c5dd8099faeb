// Rewrites translated predicates into fewer, plainer tests. Each step keeps the meaning.
import type { AttributeConstraint, Bounds, Relation, TypeConstraint } from "../constraints.ts";

/** A constraint of any kind. The rewrites here look only at the names of its fields. */
type Node = string | { readonly [field: string]: unknown };
type Junction = "anyOf" | "allOf";

/** The fields that hold another constraint, a list of names, and bounds. */
const NESTING = ["element", "part", "leaves", "type", "items", "is"];
const LISTS = ["oneOf", "strings", "storage", "cases"];
const RANGES = ["rank", "length", "value"];

/** For a field, the class that it implies. */
const IMPLIED = { part: "complex", rank: "ranked", strings: "string", items: "array", storage: "quantized" };

const key = (value: unknown): string => JSON.stringify(value);
export const distinct = <Item>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

const fieldOf = <Value = Node>(node: Node, field: string) =>
  (typeof node === "object" ? node[field] : undefined) as Value | undefined;
const withField = (node: Node, field: string, value: unknown): Node => ({ ...(node as object), [field]: value });
const membersOf = (node: Node, junction: Junction): Node[] => fieldOf<Node[]>(node, junction) ?? [node];

/** The values of `field` in both nodes, if the nodes are equal in every other field. */
function differingField<Value>(a: Node, b: Node, field: string): [Value, Value] | undefined {
  const [left, right] = [fieldOf<Value>(a, field), fieldOf<Value>(b, field)];
  if (left === undefined || right === undefined) return undefined;
  return key(withField(a, field, 0)) === key(withField(b, field, 0)) ? [left, right] : undefined;
}

function mergeRanges(junction: Junction, a: Bounds, b: Bounds): Bounds | undefined {
  const lows = [a.min ?? -Infinity, b.min ?? -Infinity];
  const highs = [a.max ?? Infinity, b.max ?? Infinity];
  if (junction === "anyOf" && Math.max(...lows) > Math.min(...highs) + 1) return undefined;
  const [min, max] =
    junction === "anyOf" ? [Math.min(...lows), Math.max(...highs)] : [Math.max(...lows), Math.min(...highs)];
  return { ...(Number.isFinite(min) && { min }), ...(Number.isFinite(max) && { max }) };
}

/** `(p and x) or (p and y)` is `p and (x or y)`, which is kept where `x or y` becomes one test. */
function factor(a: Node, b: Node): Node | undefined {
  const [left, right] = [membersOf(a, "allOf"), membersOf(b, "allOf")];
  const isIn = (list: readonly Node[], node: Node) => list.some((other) => key(other) === key(node));
  const common = left.filter((each) => isIn(right, each));
  if (common.length === 0) return undefined;
  const [x, ...moreLeft] = left.filter((each) => !isIn(common, each));
  const [y, ...moreRight] = right.filter((each) => !isIn(common, each));
  if (x === undefined || y === undefined) return join("allOf", common);
  const either = moreLeft.length + moreRight.length === 0 ? merge("anyOf", x, y) : undefined;
  return either && join("allOf", [...common, either]);
}

/** Combines `a and b` into one test, if `b` only narrows `a`. */
function narrow(a: Node, b: Node): Node | undefined {
  if (Object.entries(IMPLIED).some(([field, implied]) => b === implied && fieldOf(a, field))) return a;
  const storage = fieldOf<string[]>(a, "storage");
  const sign = b === "signed-storage" ? "i" : fieldOf(b, "not") === "signed-storage" ? "u" : undefined;
  if (storage && sign) return { storage: storage.filter((each) => each.startsWith(sign)) };
  // Equality is transitive, so its groups can be merged. TensorFlow's compatibility is not.
  const groups = fieldOf<string>(a, "same")?.startsWith("tf-") ? undefined : differingField<Node[]>(a, b, "of")?.flat();
  return groups && distinct(groups).length < groups.length ? withField(a, "of", distinct(groups)) : undefined;
}

/** Merges two tests into an equivalent single test, if there is one. */
function merge(junction: Junction, a: Node, b: Node): Node | undefined {
  if (key(a) === key(b)) return a;
  for (const field of LISTS) {
    const [left, right] = differingField<string[]>(a, b, field) ?? [];
    if (!left || !right) continue;
    const names = junction === "anyOf" ? distinct([...left, ...right]) : left.filter((each) => right.includes(each));
    return withField(a, field, names);
  }
  for (const field of NESTING) {
    const inner = differingField<Node>(a, b, field);
    // "Every item is x, or every item is y" is not "every item is x or y".
    const quantified = junction === "anyOf" && (field === "items" || field === "leaves");
    if (inner && !quantified) return withField(a, field, join(junction, inner));
  }
  for (const field of fieldOf(a, "is") ? [] : RANGES) {
    const ranges = differingField<Bounds>(a, b, field);
    const range = ranges && mergeRanges(junction, ...ranges);
    if (range) return { [field]: range };
  }
  return junction === "anyOf" ? factor(a, b) : (narrow(a, b) ?? narrow(b, a));
}

function join(junction: Junction, nodes: readonly Node[]): Node {
  const flat = nodes.flatMap((node) => membersOf(node, junction));
  if (junction === "anyOf" && flat.includes("any")) return "any";
  const merged: Node[] = [];
  for (const node of flat.filter((each) => each !== "any")) {
    const unions = merged.map((earlier) => merge(junction, earlier, node));
    const at = unions.findIndex((union) => union !== undefined);
    merged[at < 0 ? merged.length : at] = unions[at] ?? node;
  }
  if (merged.length <= 1) return merged[0] ?? "any";
  return merged.length < flat.length ? join(junction, merged) : { [junction]: merged };
}

function negation(inner: Node): Node {
  const claim = fieldOf(inner, "is");
  if (claim) return withField(inner, "is", negation(claim));
  return inner === "unknown" ? inner : (fieldOf(inner, "not") ?? { not: inner });
}

function simplifyNode(node: Node): Node {
  for (const junction of ["anyOf", "allOf"] as const) {
    const members = fieldOf<Node[]>(node, junction);
    if (members) return join(junction, members.map(simplifyNode));
  }
  for (const field of ["not", ...NESTING]) {
    const written = fieldOf(node, field);
    if (written === undefined) continue;
    const inner = simplifyNode(written);
    if (field === "not") return negation(inner);
    return inner === "any" && !(field in IMPLIED) ? inner : withField(node, field, inner);
  }
  return node;
}

export const simplify = <Constraint extends TypeConstraint | AttributeConstraint | Relation>(constraint: Constraint) =>
  simplifyNode(constraint as Node) as Constraint;
