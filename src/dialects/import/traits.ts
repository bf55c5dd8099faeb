import { TRAITS } from "../table.ts";
import { bareCpp } from "./cpp-condition.ts";
import type { OdsRecord } from "./records.ts";

const flatten = (traits: readonly OdsRecord[]): OdsRecord[] =>
  traits.flatMap((trait) => (trait.isA("TraitList") ? flatten(trait.records("traits")) : [trait]));

export const traitsOf = (op: OdsRecord): OdsRecord[] => flatten(op.records("traits"));

/** The C++ namespaces of the traits that rules know. A trait of the same name elsewhere may mean something else. */
const KNOWN_NAMESPACE = /^(?:hlo::)?OpTrait::(?:TFL?::)?/;

/** Such as `SingleBlock` for `::mlir::OpTrait::SingleBlock`, and `HasParent<A,B>` for `HasParent<A, B>::Impl`. */
export function traitName(trait: OdsRecord): string {
  const name = bareCpp(trait.text("trait") ?? "").replace(/::(?:Impl|Trait)$/, "");
  if (name === "SymbolOpInterface") return "Symbol";
  if (trait.isA("InterfaceTrait") || !trait.isA("NativeTrait")) return name;
  return bareCpp(`${trait.text("cppNamespace") ?? ""}::${name}`).replace(KNOWN_NAMESPACE, "");
}

/** Traits that become other fields of the facts, and traits that only guide optimizations. */
const NOTHING_LOST =
  /^(?:HasParent<|SingleBlockImplicitTerminator<|Is(?:Commutative|Idempotent|Involution)$|(?:Scalar|Vector|Tensor)izable$|ReturnLike$|HasRecursiveMemoryEffects$|\w*Speculatable|\w+Adaptor$)/;

/** An op's traits that are written in C++ and that no rule knows, so that whatever they verify goes unchecked. */
export function unknownTraits(op: OdsRecord): string[] {
  return traitsOf(op)
    .filter((trait) => trait.isA("NativeTrait") && !trait.isA("InterfaceTrait"))
    .map(traitName)
    .filter((name) => !NOTHING_LOST.test(name) && !TRAITS.some((known) => known === name));
}
