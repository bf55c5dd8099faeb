import { compatibleShapes, isShaped, sameType } from "../../../ast/type-queries.ts";
import { compatibleElementsForHlo } from "../../../dialects/hlo-compatibility.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { Part } from "../../../dialects/part.ts";
import type { Finding } from "../../finding.ts";
import type { Check } from "../../rule.ts";
import { firstFinding } from "../combine.ts";
import { shownWithType, unmet } from "../requirement.ts";
import { type Agreement, type Callable, regionLists } from "../type-lists.ts";
import { elementsAgree, elementText, hasElementOf } from "./element-types.ts";
import { hasCount } from "./type-lists.ts";

/** The values that enter a region, and those that it returns. */
export interface Body extends Required<Callable> {
  readonly args: readonly Part[];
  readonly returned: readonly Part[];
}

/** Undefined unless the region ends in a return, and the types at its border are known. */
export function bodyOf(op: OpView, index = 0): Body | undefined {
  const { name, args, returned, terminator } = op.region(index);
  if (!args || !returned || !terminator?.name.endsWith(".return")) return undefined;
  if (![...args, ...returned].every(({ element }) => element)) return undefined;
  const { takes, gives } = regionLists(op, index, name, terminator.name);
  return takes && gives && { args, returned, takes, gives };
}

/** A check on one region, which is skipped where the region is not known. */
export const inBody =
  (index: number, check: (body: Body, op: OpView) => Finding | undefined): Check =>
  (op) => {
    const body = bodyOf(op, index);
    return body && check(body, op);
  };

export const mustBe = (part: Part, wanted: string): Finding =>
  unmet(part, `must be ${wanted}`, `make ${part.name} ${wanted}`);

const isScalar = ({ type, shape }: Part): boolean => isShaped(type) && compatibleShapes(shape, []);

/** The first region takes one scalar for each of these values, of its element type. */
export const takesScalars = (sourcesOf: (op: OpView) => readonly Part[], agree: Agreement = sameType): Check =>
  inBody(0, ({ args, takes }, op) => {
    const sources = sourcesOf(op);
    return (
      hasCount(op, takes, sources.length) ??
      firstFinding(args, (arg, at) => {
        const source = sources[at];
        if (!source?.element || (isScalar(arg) && elementsAgree(source, arg, agree))) return undefined;
        return { ...mustBe(arg, `tensor<${elementText(source)}>`), related: [shownWithType(source)] };
      })
    );
  });

/** The first region returns one scalar, of that element type if one is given. */
export const returnsScalar = (element?: string): Check =>
  inBody(0, ({ returned, gives }, op) => {
    const odd = returned.find((part) => !isScalar(part) || (element && part.element?.text !== element));
    return hasCount(op, gives, 1) ?? (odd && mustBe(odd, element ? `tensor<${element}>` : "a tensor of rank 0"));
  });

/** Each result has the element type that the region returns for it. A region that returns one value serves them all. */
export const resultsFromRegion = (index = 0, agree: Agreement = compatibleElementsForHlo): Check =>
  inBody(index, ({ returned }, op) =>
    firstFinding(op.results, (result, at) => hasElementOf(result, returned[returned.length === 1 ? 0 : at], agree)),
  );
