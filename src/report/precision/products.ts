// Where a model's arithmetic is, by type.
import { CASTS } from "../../analysis/op-classes.ts";
import { type Product, productOf } from "../../analysis/products.ts";
import { wideningCastOf } from "../../analysis/type-origin.ts";
import { sum } from "../../ast/numbers.ts";
import type { Operation } from "../../ast/operation.ts";
import { dataTypeOf, isHalf } from "../../ast/type-queries.ts";
import { groupBy } from "../../collections/group-by.ts";
import type { Subject } from "./places.ts";
import { typeName } from "./type-sizes.ts";

const typesOf = ({ op, factors }: Product) => ({
  operands: factors.map(({ type }) => typeName(type) ?? "unknown"),
  result: typeName(op.results[0]?.type) ?? "unknown",
});

const largestFirst = <Sized extends { multiplyAdds: number | null }>(items: Sized[]): Sized[] =>
  items.sort((a, b) => (b.multiplyAdds ?? 0) - (a.multiplyAdds ?? 0));

const byTypes = (products: readonly Product[]) =>
  [...groupBy(products, (each) => JSON.stringify(typesOf(each))).values()].map((alike) => ({
    ...typesOf(alike[0]),
    count: alike.length,
    multiplyAdds: sum(alike.map(({ multiplyAdds }) => multiplyAdds ?? 0)),
    unknownSize: alike.filter(({ multiplyAdds }) => multiplyAdds === undefined).length,
    dynamic: alike.some(({ dynamic }) => dynamic),
  }));

const runsInF32 = ({ factors }: Product): boolean => factors.some((each) => dataTypeOf(each)?.text === "f32");

/** A model is a 16-bit one if it multiplies or makes 16-bit floats. Weights that are only stored so do not count. */
const computesInHalf = (op: Operation): boolean =>
  CASTS.has(op.name) ? isHalf(op.results[0]) || isHalf(op.operands[0]) : (productOf(op)?.factors.some(isHalf) ?? false);

function promotedIn({ ops, placeOf }: Subject, products: readonly Product[]) {
  if (!ops.some(computesInHalf)) return [];
  return products.filter(runsInF32).map(({ op, factors, multiplyAdds }) => {
    const cast = factors.map(wideningCastOf).find(Boolean);
    return {
      ...placeOf(op),
      multiplyAdds: multiplyAdds ?? null,
      cast: cast ? { ...placeOf(cast), from: typeName(cast.operands[0]?.type) ?? "unknown" } : null,
    };
  });
}

export function productsIn(subjects: readonly Subject[]) {
  const found = subjects.map((subject) => ({ subject, products: subject.ops.flatMap((op) => productOf(op) ?? []) }));
  return {
    products: largestFirst(byTypes(found.flatMap(({ products }) => products))),
    promotedProducts: largestFirst(found.flatMap(({ subject, products }) => promotedIn(subject, products))),
  };
}
