import type { Relation, TypeConstraint } from "../constraints.ts";
import { conjuncts } from "../logic.ts";
import { type AttributeSlot, type OpFacts, type RegionSlot, type Slot, TRAITS, type ValueSlot } from "../table.ts";
import { translateAttribute } from "./attribute-predicates.ts";
import { CppClasses } from "./cpp-classes.ts";
import { bareCpp, conditionOf } from "./cpp-condition.ts";
import type { OdsRecord, OdsRecords } from "./records.ts";
import { translateRelation } from "./relation-predicates.ts";
import { distinct, simplify } from "./simplify.ts";
import { traitName, traitsOf } from "./traits.ts";
import { translateType } from "./type-predicates.ts";

type Argument = ReturnType<OdsRecord["dag"]>[number];

const CORE_OPS = new Map([
  ["ModuleOp", "builtin.module"],
  ["func::FuncOp", "func.func"],
]);

export function opNameOf(op: OdsRecord): string {
  return `${op.record("opDialect")?.text("name")}.${op.text("opName")}`;
}

function slotOf({ name, value }: Argument): Slot {
  if (["Variadic", "VariadicRegion", "VariadicSuccessor"].some((each) => value.isA(each)))
    return { name, arity: "variadic" };
  return value.isA("Optional") ? { name, arity: "optional" } : { name };
}

function regionSlot(region: Argument): RegionSlot {
  const blocks = /^\(*hasNItems\(\$_self,(\d+)\)+$/.exec(conditionOf(region.value.record("predicate")))?.[1];
  return { ...slotOf(region), ...(blocks && { blocks: Number(blocks) }) };
}

/** The spelling of the one type that a constraint allows. */
function onlyType(constraint: TypeConstraint): string | undefined {
  const named = typeof constraint === "object" && "oneOf" in constraint ? constraint.oneOf : [];
  return named.length === 1 ? named[0] : undefined;
}

/** Imports the ops of one dialect. */
export class OpImporter {
  readonly #records: OdsRecords;
  readonly #dialect: OdsRecord;
  readonly #classes: CppClasses;
  readonly #translated = new Map<string, unknown>();

  constructor(records: OdsRecords, dialect: OdsRecord) {
    this.#records = records;
    this.#dialect = dialect;
    this.#classes = new CppClasses(records, dialect.text("cppNamespace") ?? "");
  }

  import(op: OdsRecord): OpFacts {
    const traits = traitsOf(op);
    const names = traits.map(traitName);
    // Only ops with this interface have their run-time predicates compiled.
    const runtime = names.includes("TflRuntimeVerifyOpInterface");
    const args = op.dag("arguments");
    const parents = this.#opsNamedBy(names, /^(?:HasParent|ParentOneOf)<(.*)>$/);
    const implicitTerminator = this.#opsNamedBy(names, /^SingleBlockImplicitTerminator<(.*)>$/)?.[0];
    return {
      operands: args.filter(({ value }) => value.isA("TypeConstraint")).map((each) => this.#valueSlot(each, runtime)),
      results: op.dag("results").map((each) => this.#valueSlot(each, runtime)),
      attributes: args.filter(({ value }) => !value.isA("TypeConstraint")).map((each) => this.#attributeSlot(each)),
      regions: op.dag("regions").map(regionSlot),
      successors: op.dag("successors").map(slotOf),
      traits: TRAITS.filter((trait) => names.includes(trait)),
      relations: this.#relations(traits, "predicate"),
      runtimeRelations: runtime ? this.#relations(traits, "tflRuntimePredicate") : [],
      ...(parents && { parents }),
      ...(implicitTerminator && { implicitTerminator }),
    };
  }

  #translate<Constraint extends Parameters<typeof simplify>[0]>(
    predicate: OdsRecord | undefined,
    translate: (condition: string, classes: CppClasses) => Constraint,
  ): Constraint {
    const key = `${translate.name} ${predicate?.name}`;
    if (!this.#translated.has(key))
      this.#translated.set(key, simplify(translate(conditionOf(predicate), this.#classes)));
    return this.#translated.get(key) as Constraint;
  }

  #valueSlot(argument: Argument, runtime: boolean): ValueSlot {
    const runtimePredicate = runtime ? argument.value.record("tflRuntimeTypePredicate") : undefined;
    const type = this.#translate(argument.value.record("predicate"), translateType);
    const buildable = argument.value.text("builderCall") && onlyType(type);
    return {
      ...slotOf(argument),
      type,
      ...(buildable && { buildable }),
      ...(runtimePredicate && { runtimeType: this.#translate(runtimePredicate, translateType) }),
    };
  }

  #attributeSlot({ name, value }: Argument): AttributeSlot {
    // A property that is not an attribute has its own syntax in the generic form.
    if (!value.isA("AttrConstraint")) return { name, optional: true, constraint: "unknown" };
    const optional = value.flag("isOptional") || value.text("defaultValue") !== undefined;
    return {
      name,
      ...(optional && { optional }),
      constraint: this.#translate(value.record("predicate"), translateAttribute),
    };
  }

  #relations(traits: readonly OdsRecord[], field: string): Relation[] {
    const predicates = traits.flatMap((trait) => trait.record(field) ?? []);
    const relations = predicates.flatMap((predicate) => conjuncts(this.#translate(predicate, translateRelation)));
    return distinct(relations as Relation[]);
  }

  /** The ops whose C++ classes a trait lists. Undefined if it lists one that is not known. */
  #opsNamedBy(traits: readonly string[], pattern: RegExp): string[] | undefined {
    const listed = traits.map((trait) => pattern.exec(trait)?.[1]).find((each) => each !== undefined);
    const ops = listed?.split(",").map((className) => this.#opOfClass(className));
    return ops?.every((name) => name !== undefined) ? ops : undefined;
  }

  #opOfClass(className: string): string | undefined {
    const local = `${bareCpp(this.#dialect.text("cppNamespace") ?? "")}::${className}`;
    const op = this.#records.instancesOf("Op").find((each) => {
      // The class of the record `TF_YieldOp` is `YieldOp`.
      const qualified = `${bareCpp(each.text("cppNamespace") ?? "")}::${each.name.replace(/^[^_]+_/, "")}`;
      return qualified === local || qualified === className;
    });
    return op ? opNameOf(op) : CORE_OPS.get(className);
  }
}
