import { didYouMean } from "../../diagnostics/suggest.ts";
import { UserError } from "../../diagnostics/user-error.ts";
import { describeType, typeCards, typeTable } from "../../report/look-ups/types.ts";
import { type ElementType, elementTypeSpellings, elementTypes, findElementType } from "../../targets/element-types.ts";
import { printAnswer } from "../output.ts";

function lookUp(spelling: string): ElementType {
  const type = findElementType(spelling);
  if (type) return type;
  const listing = '; "mlir-lint types" lists them all';
  if (/^\d+$/.test(spelling)) throw new UserError(`TensorFlow has no DataType ${spelling}${listing}`);
  const names = [...elementTypeSpellings().keys()].filter((name) => !/^\d+$/.test(name));
  throw new UserError(`unknown element type "${spelling}"${didYouMean(spelling, names) || listing}`);
}

export function showTypes(spellings: readonly string[], flags: { format?: string }): void {
  const types = (spellings.length > 0 ? spellings.map(lookUp) : elementTypes()).map(describeType);
  printAnswer(flags, { types }, () => (spellings.length > 0 ? typeCards(types) : typeTable(types)));
}
