// Writes tables/generated/bytecode.json from upstream's sources. See docs/bytecode.md.
import { readFileSync, writeFileSync } from "node:fs";
import { OdsRecords } from "../../../dialects/import/records.ts";
import type { DialectEncodings, Encoding } from "../../../readers/bytecode/encodings.ts";
import { builtinTable } from "../../../tables/read-table.ts";
import { outputOf, scriptCommand } from "../../script.ts";
import { MHLO, type Tree, UPSTREAMS, withTreeOptions } from "../source-trees.ts";
import { declaredEncodings, propertyNames, withSpelling } from "./declared.ts";
import { writtenEncodings } from "./written.ts";

const TREES = ["llvm", "stablehlo", "shardy", "tensorflow"] as const;
const options = withTreeOptions(scriptCommand("tables:bytecode"), TREES)
  .parse()
  .opts<Record<Tree | "tblgen", string>>();
const { irregular, newerBuiltinTypes } = builtinTable<{
  irregular: { fields: Record<string, Record<string, Encoding["fields"]>> };
  newerBuiltinTypes: { names: string[] };
}>("corrections/bytecode");

function recordsOf(tree: Tree, file: string): OdsRecords {
  const folders = [...TREES.map((each) => options[each]), `${options.tensorflow}/${MHLO}`];
  const args = ["--dump-json", ...folders.map((path) => `-I${path}`), `${options[tree]}/${file}`];
  return new OdsRecords(JSON.parse(outputOf(options.tblgen, args)));
}

function declared(tree: Tree, file: string, attributes: string, types: string): DialectEncodings {
  const records = recordsOf(tree, file);
  return { attributes: declaredEncodings(records, attributes), types: declaredEncodings(records, types) };
}

function written(dialect: string, tree: Tree, file: string, records: OdsRecords): DialectEncodings {
  const source = readFileSync(`${options[tree]}/${file}`, "utf8").replaceAll("\r", "");
  const encodings = (sort: "Attribute" | "Type") =>
    writtenEncodings(source, sort, irregular.fields[dialect] ?? {}).map(
      (each) => each && withSpelling(each, records, dialect),
    );
  return { attributes: encodings("Attribute"), types: encodings("Type") };
}

const ofStablehlo = (name: string) => recordsOf("stablehlo", `stablehlo/dialect/${name}Ops.td`);
const inStablehlo = (name: string, records = ofStablehlo(name)) =>
  written(name.toLowerCase(), "stablehlo", `stablehlo/dialect/${name}Bytecode.cpp`, records);
const vhlo = ofStablehlo("Vhlo");
const mhlo = recordsOf("tensorflow", `${MHLO}/mhlo/IR/hlo_ops.td`);
const builtin = declared(
  "llvm",
  "mlir/IR/BuiltinDialectBytecode.td",
  "BuiltinDialectAttributes",
  "BuiltinDialectTypes",
);
const newer = newerBuiltinTypes.names.map((mnemonic) => ({ name: "PlainType", fields: {}, mnemonic }));

const dialects = {
  builtin: { ...builtin, types: [...builtin.types, ...newer] },
  quant: declared("llvm", "mlir/Dialect/Quant/IR/QuantDialectBytecode.td", "", "QuantDialectTypes"),
  // Shardy's list of attributes has this name.
  sdy: declared("shardy", "shardy/dialect/sdy/ir/bytecode.td", "SdyDialectTypes", ""),
  stablehlo: inStablehlo("Stablehlo"),
  chlo: inStablehlo("Chlo"),
  vhlo: inStablehlo("Vhlo", vhlo),
  mhlo: written("mhlo", "tensorflow", `${MHLO}/mhlo/IR/mhlo_bytecode.cc`, mhlo),
};

const table = { upstream: TREES.map((tree) => UPSTREAMS[tree]), dialects, vhloOps: propertyNames(vhlo) };
writeFileSync(
  new URL("../../../tables/generated/bytecode.json", import.meta.url),
  `${JSON.stringify(table).replace(/\{"name":"\w+(Attr|Type|Loc|Range)|"\w+":\{"attributes"|"[\w-]+_v\d+":/g, "\n$&")}\n`,
);
