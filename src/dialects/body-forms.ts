// The attributes and types that the built-in dialects define, and what stands between the brackets of each.
import { dialectOf } from "../ast/navigation.ts";
import { tfTypeNames } from "../ast/tf-types.ts";
import { cached } from "../collections/memoize.ts";
import { builtinTable } from "../tables/read-table.ts";

/**
 * `size` is an integer or `?`, and `sub-axis` is written `(1)2`. `[kind]` is a list. `#name` is that attribute of the
 * same dialect, in full or as just its `<…>`.
 */
export type ValueForm =
  | "integer"
  | "size"
  | "string"
  | "symbol"
  | "dictionary"
  | "type"
  | "attribute"
  | "sub-axis"
  | `[${string}]`
  | `#${string}`;

export interface FieldsForm {
  readonly fields: Readonly<Record<string, ValueForm>>;
  readonly required?: readonly string[];
  /** The keyword that comes before the fields. Without it, the body is in some other form. */
  readonly after?: string;
}

/** `any` is a body that is not parsed here, or none. `types` is a list of one or more types. */
export type BodyForm =
  "any" | "types" | FieldsForm | { readonly items: readonly ValueForm[] } | { readonly list: ValueForm };

export type Sort = "attributes" | "types";

type Group = { readonly dialects: readonly string[] } & Partial<Record<Sort, Readonly<Record<string, BodyForm>>>>;

const groups = () => builtinTable<{ readonly groups: readonly Group[] }>("curated/dialect-bodies").groups;

function formsOf(sort: Sort, dialect: string): ReadonlyMap<string, BodyForm> {
  const own = groups().filter(({ dialects }) => dialects.includes(dialect));
  const forms = new Map(own.flatMap((group) => Object.entries(group[sort] ?? {})));
  if (sort === "types" && isTfTypeDialect(dialect)) for (const name of tfTypeNames()) forms.set(name, "any");
  return forms;
}

/** TensorFlow's types and attributes had the prefix `tf` until 2021. */
export const isTfTypeDialect = (dialect: string): boolean => dialect === "tf_type" || dialect === "tf";

/** A dialect's attributes or types, by their names without the dialect. Empty for a dialect that we do not know. */
export const bodyForms = {
  attributes: cached((dialect) => formsOf("attributes", dialect)),
  types: cached((dialect) => formsOf("types", dialect)),
};

export const dialectsWithBodies = (): string[] => groups().flatMap(({ dialects }) => dialects);

/** By full name, such as `stablehlo.dot`. */
export const bodyFormOf = (sort: Sort, name: string): BodyForm | undefined =>
  bodyForms[sort](dialectOf(name)).get(name.slice(name.indexOf(".") + 1));
