// The attributes that steer or record Shardy's propagation, as in its attrs.td and parsers.cc.
import { axis } from "./attributes.ts";
import { type BodyReader, bodyGrammar } from "./body-reader.ts";

/** Factors are named i to z, and then z_1, z_2 and so on. */
const FACTOR = /z_[1-9]\d{0,17}|[i-z]/g;
const FACTORS = new RegExp(`^(?:${FACTOR.source})+$`);
const FACTOR_NAMES = "a factor from i to z, or from z_1 on";
const [FIRST_LETTER, LAST_LETTER] = ["i".charCodeAt(0), "z".charCodeAt(0)];

/** The lists of special factors, in the order in which a sharding rule has them. */
export const FACTOR_ROLES = ["reduction", "need_replication", "permutation", "blocked_propagation"];

const factorIndex = (name: string): number => name.charCodeAt(0) - FIRST_LETTER + Number(name.slice(2));

export const factorName = (index: number): string =>
  FIRST_LETTER + index > LAST_LETTER
    ? `z_${FIRST_LETTER + index - LAST_LETTER}`
    : String.fromCharCode(FIRST_LETTER + index);

const factors = (reader: BodyReader): number[] =>
  (reader.matching(FACTORS, FACTOR_NAMES).match(FACTOR) ?? []).map(factorIndex);

/** Shardy ignores whatever follows the first factor of such a word. */
const factor = (reader: BodyReader): number => factors(reader)[0] ?? 0;

const dimensionFactors = (reader: BodyReader): number[] => (/^[,\]]/.test(reader.next) ? [] : factors(reader));

const tensorFactors = (reader: BodyReader) => reader.list("(", ")", () => reader.list("[", "]", dimensionFactors));

const optionalList = <Item>(reader: BodyReader, item: (reader: BodyReader) => Item): Item[] =>
  reader.next === "{" ? reader.list("{", "}", item) : [];

function factorSizes(reader: BodyReader): number[] {
  let index = 0;
  return optionalList(reader, () => {
    reader.expect(factorName(index++), "=");
    return reader.integer();
  });
}

function shardingRule(reader: BodyReader) {
  const operands = tensorFactors(reader);
  reader.expect("->");
  const results = tensorFactors(reader);
  const sizes = factorSizes(reader);
  const special = new Map<string, readonly number[]>();
  for (const kind of FACTOR_ROLES) {
    if (!reader.accept(kind)) continue;
    reader.expect("=");
    special.set(kind, optionalList(reader, factor));
  }
  if (reader.accept(",")) reader.expect("custom");
  return { operands, results, sizes, special };
}

function edgeEnd(reader: BodyReader) {
  const side = reader.matching(/^(operand|result)$/, "`operand` or `result`") as "operand" | "result";
  reader.expect("-");
  return { side, index: reader.integer() };
}

function edge(reader: BodyReader) {
  reader.expect("{");
  const along = axis(reader);
  reader.expect("=");
  const source = edgeEnd(reader);
  reader.expect("->");
  const targets = reader.list("[", "]", edgeEnd);
  reader.expect("}");
  return { axis: along, source, targets };
}

function propagationStep(reader: BodyReader) {
  reader.expect("{", "step", "-");
  const index = reader.integer();
  reader.expect("=");
  const edges = reader.list("[", "]", edge);
  reader.expect("}");
  return { index, edges };
}

export type ShardingRule = ReturnType<typeof shardingRule>;

export const SHARDING_RULE = bodyGrammar("sdy.op_sharding_rule", shardingRule);
export const PROPAGATION_EDGES = bodyGrammar("sdy.propagation_edges", (reader) =>
  reader.list("[", "]", propagationStep),
);
