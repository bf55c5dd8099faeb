import { dialectOf } from "../../ast/navigation.ts";
import type { Dialects } from "../../dialects/dialects.ts";
import type { OpFacts } from "../../dialects/table.ts";
import { compileSyntax } from "../format/interpreter.ts";
import type { CustomSyntax, Forms } from "../op-reader.ts";
import { affineSyntax } from "./affine.ts";
import { arithSyntax } from "./arith.ts";
import { coreSyntax, readFunction } from "./core.ts";
import { hloSyntax } from "./hlo.ts";
import { linalgSyntax, namedOpSyntax } from "./linalg.ts";
import { memrefSyntax } from "./memref.ts";
import { acrossVersions, orUnread } from "./other-versions.ts";
import { scfSyntax } from "./scf.ts";
import { shapeSyntax } from "./shape.ts";
import { tfDeviceSyntax } from "./tf-device.ts";
import { tfExecutorSyntax } from "./tf-executor.ts";
import { tflSyntax } from "./tfl.ts";
import { bareEnumSyntax, tosaSyntax } from "./tosa.ts";
import { vectorSyntax } from "./vector.ts";

/** The forms that upstream parses in C++, so that no table can hold them. */
const handWritten = new Map(
  [tfExecutorSyntax, tfDeviceSyntax, tflSyntax, hloSyntax, arithSyntax]
    .flatMap((forms) => Object.entries(forms))
    .map(([name, syntax]) => [name, acrossVersions(dialectOf(name), syntax)]),
);

/** Those of the dialects that change often. */
const unstableForms: Forms = {
  ...affineSyntax,
  ...linalgSyntax,
  ...memrefSyntax,
  ...scfSyntax,
  ...shapeSyntax,
  ...tosaSyntax,
  ...vectorSyntax,
  "ml_program.func": readFunction,
  "ml_program.subgraph": readFunction,
};

/** A form that a dialect shares among the ops that have none in their table. */
const SHARED_FORMS = new Map([
  ["linalg", namedOpSyntax],
  ["tosa", bareEnumSyntax],
]);

function unstableSyntax(opName: string, facts: OpFacts | undefined): CustomSyntax | undefined {
  const shared = facts && !facts.syntax ? SHARED_FORMS.get(dialectOf(opName))?.(facts) : undefined;
  const syntax = Object.hasOwn(unstableForms, opName) ? unstableForms[opName] : shared;
  return syntax && orUnread(syntax);
}

const compiled = new WeakMap<OpFacts, CustomSyntax>();

function tableSyntax(opName: string, facts: OpFacts | undefined): CustomSyntax | undefined {
  if (!facts?.syntax) return undefined;
  let syntax = compiled.get(facts);
  if (!syntax) {
    const exact = compileSyntax(facts.syntax, facts);
    syntax = facts.unstable ? orUnread(exact) : acrossVersions(dialectOf(opName), exact, facts.syntax);
    compiled.set(facts, syntax);
  }
  return syntax;
}

/** How to read the custom form of an op, if that is known. */
export function findSyntax(opName: string, dialects: Dialects): CustomSyntax | undefined {
  const known = coreSyntax.get(opName) ?? handWritten.get(opName);
  if (known) return known;
  const facts = dialects.op(opName);
  return unstableSyntax(opName, facts) ?? tableSyntax(opName, facts);
}
