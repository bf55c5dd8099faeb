// The spellings of quant and StableHLO that more than one binary format needs.

/** One entry of a `!quant.uniform` type. A zero point of 0 is left out. */
export const scaleAndZeroPoint = (scale: string, zeroPoint: bigint | string = "0"): string =>
  String(zeroPoint) === "0" ? scale : `${scale}:${zeroPoint}`;

/** A field of an attribute, with the text of its value. One without a text is left out. */
export type HloField = readonly [name: string, text: string | undefined];

/** These leave out the lists that are empty, as their printers do. Older parsers lack some of the names. */
const SHORTENED = ["dot", "gather", "scatter"];

/** An attribute such as `#stablehlo.dot<…>`. */
export function hloStruct(dialect: string, mnemonic: string, fields: readonly HloField[]): string {
  const shown = fields.filter(([, text]) => text !== undefined && !(text === "[]" && SHORTENED.includes(mnemonic)));
  const body = shown.map(([name, text]) => `${name} = ${text}`).join(", ");
  return `#${dialect}.${mnemonic}<${mnemonic === "conv" ? "raw " : ""}${body}>`;
}
