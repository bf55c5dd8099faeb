import { isUndefinedSymbol, resolveSymbol } from "../../analysis/symbols.ts";
import { asType } from "../../ast/attribute-queries.ts";
import type { Attribute } from "../../ast/attributes.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { bitWidth, elementOf, showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { inDialect } from "../../dialects/op-names.ts";
import type { OpView } from "../../dialects/op-view.ts";
import type { Part } from "../../dialects/part.ts";
import { forOps } from "../checks/combine.ts";
import { unmet } from "../checks/requirement.ts";
import { elementMismatch } from "../checks/table/mismatch.ts";
import { examplePair, inFunction } from "../example.ts";
import type { Finding } from "../finding.ts";
import { type Check, defineRule } from "../rule.ts";

/** The value that an op loads or stores. */
const dataOf = (op: OpView): Part =>
  ["valueToStore", "value", "input1"].map((name) => op.operand(name)).find(({ exists }) => exists) ?? op.result();

/** The scalar type in a container, whose elements may be vectors. */
const scalarOf = (type: Type): Type => elementOf(elementOf(type));

const movesScalarsOf =
  (slot: string): Check =>
  (op) => {
    const [container, data] = [op.operand(slot), dataOf(op)];
    return typesDiffer(scalarOf(container.type), scalarOf(data.type)) ? elementMismatch(container, data) : undefined;
  };

/** A transfer may reinterpret the elements, as long as it moves whole ones. */
function movesWholeElements(op: OpView): Finding | undefined {
  const [base, vector] = [op.operand("base"), dataOf(op)];
  const [stored, moved] = [base.element && bitWidth(base.element), vector.element && bitWidth(vector.element)];
  if (!stored || !moved || (moved * (vector.shape?.at(-1) ?? 1)) % stored === 0) return undefined;
  const requirement = `must hold whole elements of ${base.described} in its last dimension`;
  return unmet(vector, requirement, "give the vector the element type of the base");
}

/** `attribute` names a symbol that the op `definer` declares. `typeOf` gives the part of the data's type that it fixes. */
const accessesGlobal =
  (attribute: string, definer: string, typeOf = (type: Type) => type): Check =>
  (op) => {
    const reference = op.attribute(attribute);
    // tosa stores the name as a string.
    const symbol: Attribute | undefined = reference.string
      ? { kind: "symbol", path: [reference.string] }
      : reference.attribute;
    if (symbol?.kind !== "symbol") return undefined;
    const name = `@${symbol.path.join("::@")}`;
    if (!reference.string && isUndefinedSymbol(op.node, symbol, op.module, op.dialects)) {
      const message = `${op.name} names ${name}, but this module has no such ${definer}`;
      return { at: reference, message, help: `declare it with ${definer}, or correct the name` };
    }
    const global = resolveSymbol(op.node, symbol);
    const declared = global?.name === definer ? asType(global.attributes.get("type")) : undefined;
    const data = dataOf(op);
    if (!global || !declared || !typesDiffer(declared, typeOf(data.type))) return undefined;
    return {
      ...unmet(data, `must have the type of ${name}, ${showType(declared)}`, "use that type, and convert the value"),
      related: [{ at: global, message: `${name} is declared here` }],
    };
  };

const loadOfGlobal = (type: string) =>
  `memref.global @weights : memref<4xbf16>\n${inFunction("", `%0 = memref.get_global @weights : ${type}`)}`;

export const accessType = defineRule({
  id: "op/access-type",
  severity: "error",
  stage: "verifier",
  summary: "A load or a store must have the element type of its buffer, or the type of a global that exists.",
  why: "The verifier rejects the op. Neither a load nor a store converts anything.",
  references: [
    "llvm:mlir/lib/Dialect/Vector/IR/VectorOps.cpp",
    "llvm:mlir/lib/Dialect/Affine/IR/AffineOps.cpp",
    "llvm:mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp",
    "llvm:mlir/lib/Dialect/MLProgram/IR/MLProgramOps.cpp",
  ],
  examples: examplePair(loadOfGlobal, "memref<4xf32>", "memref<4xbf16>"),
  checks: {
    ...forOps(inDialect("affine", "vector_load", "vector_store"), movesScalarsOf("memref")),
    ...forOps(
      inDialect(
        "vector",
        "load",
        "store",
        "maskedload",
        "maskedstore",
        "expandload",
        "compressstore",
        "gather",
        "scatter",
      ),
      movesScalarsOf("base"),
    ),
    "vector.type_cast": movesScalarsOf("memref"),
    ...forOps(inDialect("vector", "transfer_read", "transfer_write"), movesWholeElements),
    "memref.get_global": accessesGlobal("name", "memref.global"),
    ...forOps(
      inDialect(
        "ml_program",
        "global_load",
        "global_load_const",
        "global_load_graph",
        "global_store",
        "global_store_graph",
      ),
      accessesGlobal("global", "ml_program.global"),
    ),
    ...forOps(inDialect("tosa", "variable_read", "variable_write"), accessesGlobal("name", "tosa.variable", elementOf)),
  },
});
