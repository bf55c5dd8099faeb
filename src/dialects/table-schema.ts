// The form of a user's fact table. Only `--dialect` loads this, and with it the validator.

import * as v from "valibot";
import { UserError } from "../diagnostics/user-error.ts";
import { ATTRIBUTE_CLASSES, COMPARISONS, DERIVATIONS, LIKENESSES, TYPE_CLASSES } from "./constraints.ts";
import { isShared, type StoredTable } from "./stored-table.ts";
import { onlyTrue, syntaxSchema } from "./syntax-schema.ts";
import { TABLE_FORMAT, TRAITS } from "./table.ts";

type Schema = v.GenericSchema;
type Forms = Readonly<Record<string, v.ObjectEntries>>;

const DEEPEST = 64;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const names = v.array(v.string());
const bounds = v.strictObject({ min: v.exactOptional(v.number()), max: v.exactOptional(v.number()) });

/** Picks the schema by the first of its keys that the value has, so that an error points to one field. */
function byKey(forms: Forms, words: readonly string[] = []): Schema {
  const objects = Object.entries(forms).map(([key, entries]) => [key, v.strictObject(entries)] as const);
  const other = v.never(`expected an object with one of the keys ${Object.keys(forms).join(", ")}`);
  const word = v.picklist(words);
  return v.lazy((input) => {
    if (typeof input === "string" && words.length > 0) return word;
    return objects.find(([key]) => typeof input === "object" && input !== null && key in input)?.[1] ?? other;
  });
}

function logic(tests: (self: Schema) => Forms, classes: readonly string[] = []): Schema {
  const self: Schema = v.lazy(() => schema);
  const junctions = { anyOf: { anyOf: nonEmpty(self) }, allOf: { allOf: nonEmpty(self) }, not: { not: self } };
  const schema = byKey({ ...junctions, ...tests(self) }, ["any", "unknown", ...classes]);
  return schema;
}

const nonEmpty = (item: Schema): Schema => v.pipe(v.array(item), v.nonEmpty("expected at least one item"));

/** Forms that have one field each. */
const fields = (entries: v.ObjectEntries): Forms =>
  Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, { [key]: schema }]));

const typeConstraint = logic(
  (self) =>
    fields({ oneOf: names, element: self, part: self, leaves: self, rank: bounds, sizes: bounds, storage: names }),
  TYPE_CLASSES,
);

const attributeConstraint = logic(
  (self) => ({
    dialect: { dialect: v.string(), cases: v.exactOptional(names) },
    ...fields({ strings: names, type: typeConstraint, value: bounds, length: bounds, items: self }),
  }),
  ATTRIBUTE_CLASSES,
);

const reference = byKey(fields({ operand: count, result: count, named: v.string() }));
const measured = byKey({
  ...fields({ rank: reference, squeezedRank: reference, elements: reference }),
  size: { size: reference, axis: count },
});
const measure = v.lazy((input) => (typeof input === "number" ? v.number() : measured));

const relation = logic(() => ({
  present: { present: reference },
  value: { value: reference, is: typeConstraint },
  same: { same: v.picklist(LIKENESSES), of: v.array(reference) },
  compare: { compare: v.strictTuple([measure, v.picklist(COMPARISONS), measure]) },
  broadcast: { broadcast: v.array(reference), maxRank: count },
  derive: { derive: v.picklist(DERIVATIONS), from: reference, to: reference },
}));

/** A constraint, or the `@name` of one in that section of the table. */
function orShared(constraint: Schema, section: string, shared: unknown): Schema {
  const isDefined = (name: string) =>
    typeof shared === "object" && shared !== null && Object.hasOwn(shared, name.slice(1));
  const name = v.pipe(
    v.string(),
    v.check(isDefined, ({ input }) => `"${section}" has no entry "${input.slice(1)}"`),
  );
  return v.lazy((input) => (isShared(input) ? name : constraint));
}

function tableSchema(table: { readonly types?: unknown; readonly attributes?: unknown }): Schema {
  const type = orShared(typeConstraint, "types", table.types);
  const slot = { name: v.string(), arity: v.exactOptional(v.picklist(["optional", "variadic"])) };
  const listOf = (item: Schema) => v.exactOptional(v.array(item));
  const values = listOf(
    v.strictObject({ ...slot, type, runtimeType: v.exactOptional(type), buildable: v.exactOptional(v.string()) }),
  );
  const constraint = orShared(attributeConstraint, "attributes", table.attributes);
  const op = v.strictObject({
    operands: values,
    results: values,
    attributes: listOf(
      v.strictObject({ name: v.string(), optional: onlyTrue, constraint, older: v.exactOptional(attributeConstraint) }),
    ),
    regions: listOf(v.strictObject({ ...slot, blocks: v.exactOptional(count) })),
    successors: listOf(v.strictObject(slot)),
    traits: listOf(v.picklist(TRAITS)),
    relations: listOf(relation),
    runtimeRelations: listOf(relation),
    parents: v.exactOptional(nonEmpty(v.string())),
    implicitTerminator: v.exactOptional(v.string()),
    extension: onlyTrue,
    unstable: onlyTrue,
    syntax: v.exactOptional(syntaxSchema),
  });
  const opName = v.pipe(v.string(), v.regex(/^[^.]+\../, "expected the full name of an op, such as toy.add"));
  return v.strictObject({
    format: v.literal(TABLE_FORMAT),
    upstream: v.exactOptional(v.string()),
    types: v.optional(v.record(v.string(), typeConstraint), {}),
    attributes: v.optional(v.record(v.string(), attributeConstraint), {}),
    ops: v.record(opName, op),
  });
}

const isNestedDeeper = (value: unknown, depth: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isNestedDeeper(inner, depth - 1)));

function describeIssue({ path, type, kind, expected, received, input, message }: v.BaseIssue<unknown>): string {
  const steps = (path ?? []).map(({ key }) =>
    /^[a-z]\w*$/i.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  const field = steps.join("").replace(/^\./, "");
  if (kind === "validation" || type === "never") return `${field}: ${message}`;
  if (expected === "never") return `${field}: there is no such field`;
  return input === undefined ? `${field} is missing` : `${field}: expected ${expected}, but found ${received}`;
}

/** Throws a UserError that names the first field at fault. */
export function parseTable(json: unknown): StoredTable {
  if (typeof json !== "object" || json === null || Array.isArray(json)) throw new UserError("expected a JSON object");
  if ("!instanceof" in json) {
    throw new UserError("these are TableGen records; make a table of them with `mlir-lint dialect import`");
  }
  if ("format" in json && json.format !== TABLE_FORMAT) {
    const found = JSON.stringify(json.format);
    throw new UserError(`format: this version reads format ${TABLE_FORMAT}, not ${found}; import the dialect again`);
  }
  if (isNestedDeeper(json, DEEPEST)) throw new UserError(`it is nested more than ${DEEPEST} levels deep`);
  const result = v.safeParse(tableSchema(json), json, { abortEarly: true });
  if (!result.success) throw new UserError(describeIssue(result.issues[0]));
  return result.output as StoredTable;
}
