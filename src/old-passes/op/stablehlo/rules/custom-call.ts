import { asNumbers, asString } from "../../../../ast/attribute-queries.ts";
import { tupleType } from "../../../../ast/make-type.ts";
import { isShaped, showType, showTypes } from "../../../../ast/type-queries.ts";
import type { Type } from "../../../../ast/types.ts";
import { counted } from "../../../../diagnostics/wording.ts";
import { readDimensionNumbers } from "../../../../dialects/dimension-numbers.ts";
import { examplePair, inFunction } from "../../../example.ts";
import { firstFault } from "../../../first-fault.ts";
import { showNumbers } from "../../sizes.ts";
import { attributeFault } from "../checks/dimensions.ts";
import { identical, sameElement } from "../checks/element-types.ts";
import { type HloOp, known } from "../hlo-op.ts";
import { type Check, defineHloRule, when } from "../hlo-rule.ts";

const typesOf = (op: HloOp, slot: string): Type[] => op.items(slot).map(({ type }) => type);

/** Several results count as one tuple. */
function outputOf(op: HloOp): Type {
  const types = typesOf(op, "results");
  return types.length === 1 ? known(types[0]) : tupleType(types);
}

function fitsLayout(type: Type, layout: readonly number[]): boolean {
  if (!isShaped(type)) return type.kind !== "tuple" && layout.length === 0;
  return !type.shape || layout.toSorted((a, b) => a - b).join() === [...type.shape.keys()].join();
}

const layoutsOf =
  (name: string, laidOut: (op: HloOp) => readonly Type[]): Check =>
  (op) => {
    if (!op.has("operand_layouts") && !op.has("result_layouts")) return undefined;
    const [types, layouts] = [laidOut(op), op.list(name)];
    if (!op.has(name) || layouts.length !== types.length) {
      const complaint = `has ${counted(layouts.length, "layout")} for ${counted(types.length, "value")}`;
      return attributeFault(op, name, complaint, "give a layout for every operand and result, or for none");
    }
    return firstFault(types, (type, at) => {
      const layout = known(asNumbers(layouts[at]));
      if (fitsLayout(type, layout)) return undefined;
      return attributeFault(
        op,
        name,
        `gives ${showType(type)} the layout ${showNumbers(layout)}`,
        "name each dimension of a tensor once",
      );
    });
  };

function laidOutResults(op: HloOp): readonly Type[] {
  const output = outputOf(op);
  return output.kind === "tuple" ? output.members : [output];
}

const memberAt = (whole: Type | undefined, path: readonly number[] = []) =>
  path.reduce((type, index) => (type?.kind === "tuple" ? type.members[index] : undefined), whole);

const aliasesAlike: Check = (op) =>
  firstFault(op.list("output_operand_aliases"), (alias) => {
    const fields = known(alias.kind === "dialect" ? readDimensionNumbers(alias) : undefined);
    const operand = memberAt(
      typesOf(op, "inputs")[fields.get("operand_index")?.[0] ?? 0],
      fields.get("operand_tuple_indices"),
    );
    const output = memberAt(outputOf(op), fields.get("output_tuple_indices"));
    if (operand && output && identical(operand, output)) return undefined;
    const complaint =
      operand && output
        ? `lets a result of ${showType(output)} share the memory of an operand of ${showType(operand)}`
        : `names ${operand ? "a result" : "an operand"} that does not exist`;
    return attributeFault(
      op,
      "output_operand_aliases",
      complaint,
      "alias a result only with an operand of the same type",
    );
  });

const TYPED_FFI = 4;

const configOfApi: Check = (op) => {
  const found = op.attribute("backend_config")?.kind;
  const wanted = op.number("api_version") === TYPED_FFI ? "dictionary" : "string";
  if (!found || found === wanted) return undefined;
  const help = `a dictionary goes with api_version = ${TYPED_FFI}, and a string with any other`;
  return attributeFault(op, "backend_config", `must be a ${wanted} for this api_version`, help);
};

/** The calls that StableHLO itself defines, by the kinds of their operands and results. */
const BUFFER_CALLS = new Map([
  ["CreateBuffer", "() -> (memref)"],
  ["Pin", "(tensor) -> (memref)"],
  ["Unpin", "(memref) -> (tensor)"],
]);

const bufferSignature = (op: HloOp) => BUFFER_CALLS.get(asString(op.attribute("call_target_name")) ?? "");

const bufferCall: Check = (op) => {
  const wanted = known(bufferSignature(op));
  const kinds = (slot: string) => typesOf(op, slot).map(({ kind }) => kind);
  if (`(${kinds("inputs")}) -> (${kinds("results")})` === wanted) return undefined;
  const found = `${showTypes(typesOf(op, "inputs"))} -> ${showTypes(typesOf(op, "results"))}`;
  return attributeFault(
    op,
    "call_target_name",
    `names a call of ${wanted}, but its types are ${found}`,
    `make it ${wanted}`,
  );
};

export const customCall = defineHloRule({
  id: "op/stablehlo-custom-call",
  summary: "The layouts, aliases and config of a custom call must fit its operands and results.",
  why: "They tell the compiler how memory is shared with foreign code, so the verifier rejects an alias between different types, or a layout of another rank.",
  examples: examplePair(
    (result) =>
      inFunction(
        "%x: tensor<4xf32>",
        '%0 = "stablehlo.custom_call"(%x) {call_target_name = "scale_in_place", output_operand_aliases = [',
        "  #stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]",
        `} : (tensor<4xf32>) -> tensor<4x${result}>`,
      ),
    "bf16",
    "f32",
  ),
  local: true,
  constraints: () => ({
    custom_call: {
      unnumbered: [
        layoutsOf("operand_layouts", (op) => typesOf(op, "inputs")),
        layoutsOf("result_layouts", laidOutResults),
        aliasesAlike,
        configOfApi,
        bufferCall,
        when((op) => bufferSignature(op) !== undefined, sameElement(["inputs", "results"])),
      ],
    },
  }),
});
