import { cached } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";

/** An input or output of an op in TensorFlow's registry. */
export interface RegistryArgument {
  readonly name: string;
  /** Its element type, where that is fixed. */
  readonly fixedType: string | undefined;
  /** Otherwise the `type` attribute that all its values share, or the `list(type)` one that has a type for each. */
  readonly typeAttribute: string | undefined;
  /** The attribute that gives the number of its values; undefined for exactly one. */
  readonly countAttribute: string | undefined;
}

type Scalar = string | number | boolean;

export interface RegistryAttribute {
  /** As the registry names it: `type`, `list(type)`, `string`, `int`, `func` and so on. */
  readonly kind: string;
  /** The element types or strings that it may hold; undefined for any. */
  readonly allowed: readonly string[] | undefined;
  /** Undefined for a required attribute, and where the default is a list, a shape or a tensor. */
  readonly default: Scalar | undefined;
}

/** Element types are in the spelling of `registryTypeOf`. */
export interface RegisteredOp {
  readonly inputs: readonly RegistryArgument[];
  readonly outputs: readonly RegistryArgument[];
  readonly attributes: ReadonlyMap<string, RegistryAttribute>;
}

interface RegistryTable {
  readonly upstream: string;
  readonly valueSets: readonly (readonly string[])[];
  /** In the notation of tools/tables/registry/export_registry.py. */
  readonly ops: Readonly<Record<string, string>>;
}

const PREFIX = "tf.";
const ARGUMENT = /(\w+):(?:(\w+)\*)?(\S+)/g;
const ATTRIBUTE = /(\w+):([\w()]+)(?:@(\d+))?(?:=("(?:\\.|[^"\\])*"|\S+))?/g;

const table = () => builtinTable<RegistryTable>("generated/tf-registry");

function expandArguments(text: string, attributes: RegisteredOp["attributes"]): RegistryArgument[] {
  return [...text.matchAll(ARGUMENT)].map(([, name = "", count, type = ""]) => {
    const attribute = attributes.get(type);
    return {
      name,
      fixedType: attribute ? undefined : type,
      typeAttribute: attribute && type,
      countAttribute: attribute?.kind === "list(type)" ? type : count,
    };
  });
}

function expand(row: string): RegisteredOp {
  const [inputs = "", outputs = "", ...rest] = row.split("|");
  const attributes = new Map<string, RegistryAttribute>();
  for (const [, name = "", kind = "", valueSet, fallback = "null"] of rest.join("|").matchAll(ATTRIBUTE)) {
    const allowed = table().valueSets[Number(valueSet)];
    attributes.set(name, { kind, allowed, default: JSON.parse(fallback) ?? undefined });
  }
  return { inputs: expandArguments(inputs, attributes), outputs: expandArguments(outputs, attributes), attributes };
}

/** What TensorFlow's registry says of an op such as `tf.Conv2D`. Undefined for an op that it lacks. */
export const registeredOp = cached((opName): RegisteredOp | undefined => {
  const name = opName.slice(PREFIX.length);
  const row = opName.startsWith(PREFIX) && Object.hasOwn(table().ops, name) ? table().ops[name] : undefined;
  return row === undefined ? undefined : expand(row);
});

export const registeredOpNames = (): string[] => Object.keys(table().ops).map((name) => PREFIX + name);
