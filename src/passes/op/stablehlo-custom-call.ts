import { asNumbers } from "../../ast/attribute-queries.ts";
import { tupleType } from "../../ast/make-type.ts";
import { typesOf } from "../../ast/navigation.ts";
import { showNumbers } from "../../ast/sizes.ts";
import { isShaped, showType, showTypes } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import { readDimensionNumbers } from "../../dialects/dimension-numbers.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { firstFinding, forOps, when } from "../checks/combine.ts";
import { sameElement } from "../checks/hlo/element-types.ts";
import { numberOf } from "../checks/hlo/inputs.ts";
import { unmet } from "../checks/requirement.ts";
import { identical } from "../checks/type-lists.ts";
import { examplePair, inFunction } from "../example.ts";
import { type Check, defineRule } from "../rule.ts";

/** Several results count as one tuple. */
const outputOf = (op: OpView): Type => (op.results.length === 1 ? op.result().type : tupleType(typesOf(op.results)));

function laidOutResults(op: OpView): readonly Type[] {
  const output = outputOf(op);
  return output.kind === "tuple" ? output.members : [output];
}

function fitsLayout(type: Type, layout: readonly number[]): boolean {
  if (!isShaped(type)) return type.kind !== "tuple" && layout.length === 0;
  return !type.shape || layout.toSorted((a, b) => a - b).join() === [...type.shape.keys()].join();
}

const layoutsFit =
  (name: string, laidOut: (op: OpView) => readonly Type[]): Check =>
  (op) => {
    if (!op.attribute("operand_layouts").exists && !op.attribute("result_layouts").exists) return undefined;
    const [types, layouts] = [laidOut(op), op.attribute(name)];
    const { exists, items } = layouts;
    if (!exists || (items && items.length !== types.length)) {
      const help = "give a layout for every operand and result, or for none";
      return unmet(
        layouts,
        `must have ${counted(types.length, "layout")}`,
        help,
        items ? `has ${items.length}` : "is missing",
      );
    }
    return firstFinding(types, (type, at) => {
      const layout = asNumbers(items?.[at]);
      if (!layout || fitsLayout(type, layout)) return undefined;
      const found = `gives ${showType(type)} the layout ${showNumbers(layout)}`;
      return unmet(layouts, "must order the dimensions of each value", "name each dimension of a tensor once", found);
    });
  };

const memberAt = (whole: Type | undefined, path: readonly number[] = []) =>
  path.reduce((type, index) => (type?.kind === "tuple" ? type.members[index] : undefined), whole);

const aliasesAlike: Check = (op) => {
  const aliases = op.attribute("output_operand_aliases");
  if (!aliases.items?.length) return undefined;
  const wholeOutput = outputOf(op);
  return firstFinding(aliases.items, (alias) => {
    const fields = alias.kind === "dialect" ? readDimensionNumbers(alias) : undefined;
    if (!fields) return undefined;
    const operand = memberAt(
      op.operands[fields.get("operand_index")?.[0] ?? 0]?.type,
      fields.get("operand_tuple_indices"),
    );
    const output = memberAt(wholeOutput, fields.get("output_tuple_indices"));
    if (operand && output && identical(operand, output)) return undefined;
    const found =
      operand && output
        ? `lets a result of ${showType(output)} share the memory of an operand of ${showType(operand)}`
        : `names ${operand ? "a result" : "an operand"} that does not exist`;
    return unmet(
      aliases,
      "must pair values of one type",
      "alias a result only with an operand of the same type",
      found,
    );
  });
};

const TYPED_FFI = 4;

const configFitsApi: Check = (op) => {
  const [config, version] = [op.attribute("backend_config"), numberOf(op, "api_version")];
  const [found = "unknown", wanted] = [config.attribute?.kind, version === TYPED_FFI ? "dictionary" : "string"];
  if (version === undefined || found === "unknown" || found === wanted) return undefined;
  const help = `a dictionary goes with api_version = ${TYPED_FFI}, and a string with any other`;
  return unmet(config, `must be a ${wanted} for this api_version`, help, "is not");
};

/** The calls that StableHLO itself defines, with the kinds of their operands and results. */
const BUFFER_CALLS = new Map([
  ["CreateBuffer", "() -> (memref)"],
  ["Pin", "(tensor) -> (memref)"],
  ["Unpin", "(memref) -> (tensor)"],
]);

const bufferCall: Check = (op, context) => {
  const target = op.attribute("call_target_name");
  const wanted = BUFFER_CALLS.get(target.string ?? "");
  if (!wanted) return undefined;
  const kinds = (parts: readonly Part[]) => parts.map(({ type }) => type.kind);
  if (`(${kinds(op.operands)}) -> (${kinds(op.results)})` === wanted)
    return sameElement(["inputs", "results"])(op, context);
  const found = `the types are ${showTypes(typesOf(op.operands))} -> ${showTypes(typesOf(op.results))}`;
  return unmet(target, `must go with types of the form ${wanted}`, `make it ${wanted}`, found);
};

const typesAreKnown = (op: OpView) => [...op.operands, ...op.results].every(({ element }) => element);

const inPlace = (result: string) =>
  inFunction(
    "%x: tensor<4xf32>",
    '%0 = "stablehlo.custom_call"(%x) {call_target_name = "scale_in_place", output_operand_aliases = [',
    "  #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]",
    `} : (tensor<4xf32>) -> tensor<4x${result}>`,
  );

export const stablehloCustomCall = defineRule({
  id: "op/stablehlo-custom-call",
  severity: "error",
  stage: "verifier",
  summary: "The layouts, aliases and config of a custom call must fit its operands and results.",
  why: "They tell the compiler how memory is shared with foreign code, so the verifier rejects an alias between different types, or a layout of another rank.",
  references: ["stablehlo:stablehlo/dialect/StablehloOps.cpp"],
  examples: examplePair(inPlace, "bf16", "f32"),
  checks: forOps(
    ["stablehlo.custom_call", "mhlo.custom_call"],
    [
      when(
        typesAreKnown,
        layoutsFit("operand_layouts", (op) => typesOf(op.operands)),
        layoutsFit("result_layouts", laidOutResults),
        aliasesAlike,
        bufferCall,
      ),
      configFitsApi,
    ],
  ),
});
