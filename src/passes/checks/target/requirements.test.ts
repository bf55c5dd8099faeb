import { expect, test } from "vitest";
import { builtinDialects } from "../../../dialects/dialects.ts";
import { registeredOp } from "../../../dialects/tf-registry.ts";
import { builtinTable } from "../../../tables/read-table.ts";
import { converterLists } from "../../../targets/converter-lists.ts";
import { takesOp } from "../../../targets/support.ts";
import { targetTable } from "../../../targets/target-table.ts";
import { NAMED_REQUIREMENTS } from "./requirements.ts";

const { conditions, waysOut } = builtinTable("curated/tflite-conversion");

test("each condition names a part that its ops have", () => {
  const lacking = conditions.flatMap(({ ops, part }) =>
    ops
      .filter((op) => {
        const { operands = [], results = [], attributes = [] } = builtinDialects.op(`tf.${op}`) ?? {};
        return ![...operands, ...results, ...attributes].some(({ name }) => name === part);
      })
      .map((op) => `${op} ${part}`),
  );
  expect(lacking).toEqual([]);
});

test("the table uses the named requirements, and no others", () => {
  expect(new Set(conditions.flatMap(({ is }) => is ?? []))).toEqual(new Set(NAMED_REQUIREMENTS));
});

test("a way out is for an op of the registry that has no builtin", () => {
  const names = waysOut.flatMap(({ ops }) => ops.map((op) => `tf.${op}`));
  expect(names.filter((name) => !registeredOp(name) || takesOp("tflite", name))).toEqual([]);
});

test("the lists read from the converter's source agree with its trials", () => {
  const { rewritten, flex } = converterLists();
  const rows = Object.entries(targetTable("tflite").ops);
  expect(rows.filter(([op, row]) => "works" in row && !rewritten.includes(op))).toEqual([]);
  const unrewritten = rows.filter(([op]) => !rewritten.includes(op));
  expect(unrewritten.filter(([op, row]) => "flex" in row !== flex.includes(op))).toEqual([]);
});
