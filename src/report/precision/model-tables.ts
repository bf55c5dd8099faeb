// The sections of a report that list layers and tensors.
import { sum } from "../../ast/numbers.ts";
import { showReal } from "../../diagnostics/real-numbers.ts";
import { counted } from "../../diagnostics/wording.ts";
import { amountText, countCell, layerText, percent, rangeText, realCell, sizeText } from "./cells.ts";
import type { Layer, Scaling } from "./layers.ts";
import { MEASURES } from "./measures.ts";
import type { Profile } from "./profile.ts";
import type { Cell, Row, Table } from "./table.ts";

const scalingCell = (scaling: Scaling | null): Cell =>
  scaling ? { text: `${rangeText(scaling.range)} /${showReal(scaling.step, 2)}`, value: scaling.step } : "";

/** What is wrong with a layer that is past a limit. */
export const alertOf = ({ measures: [worst] }: Layer): string | undefined =>
  worst && worst.severity > 1 ? MEASURES[worst.name].cause : undefined;

function layerRow(layer: Layer): Row {
  const [worst] = layer.measures;
  const sign = worst && worst.value > worst.limit ? ">" : "≤";
  const measure = worst
    ? { text: `${worst.name} ${showReal(worst.value, 2)} ${sign} ${worst.limit}`, value: worst.severity }
    : "";
  return {
    cells: [layerText(layer), layer.op, ...[layer.input, layer.weights, layer.result].map(scalingCell), measure],
    line: layer.line,
    alert: alertOf(layer),
  };
}

export const layerTable = ({ layers }: Profile): Table => ({
  id: "layers",
  title: "Quantized layers, worst first",
  columns: ["layer", "op", "input range /step", "weights", "result", "measure, limit"],
  rows: layers.map(layerRow),
});

export function floatTable({ stayedFloat }: Profile): Table {
  const { layers = [], constantBytes = 0 } = stayedFloat ?? {};
  const constants = constantBytes > 0 ? `${sizeText(constantBytes)} of float constants` : undefined;
  return {
    id: "float",
    title: "Still float in this quantized model",
    columns: ["layer", "op", "likely reason"],
    rows: layers.map((each) => ({ cells: [layerText(each), each.op, each.reason], line: each.line })),
    footnote: stayedFloat && layers.length === 0 ? (constants ?? "nothing") : constants,
  };
}

export const customTable = ({ customOps }: Profile): Table => ({
  id: "custom",
  title: "Flex and custom ops",
  columns: ["layer", "op", "needs"],
  rows: customOps.map((each) => ({
    cells: [layerText(each), each.name, each.kind === "flex" ? "the Flex delegate" : "a kernel of this name"],
    line: each.line,
  })),
});

export const shapeText = ({ shape }: Profile["interface"][number]): string =>
  shape ? `[${shape.map((size) => size ?? "?").join(", ")}]` : "any shape";

export function interfaceTable({ interface: tensors }: Profile): Table {
  const hasSeveralFunctions = new Set(tensors.map((each) => each.function)).size > 1;
  const isQuantized = tensors.some(({ scale }) => scale !== null);
  const rowOf = (tensor: (typeof tensors)[number]): Row => {
    const { direction, name, type, scale, zeroPoint, range } = tensor;
    const quantization = isQuantized ? [realCell(scale), realCell(zeroPoint), range ? rangeText(range) : ""] : [];
    const owner = hasSeveralFunctions ? ` of @${tensor.function}` : "";
    return { cells: [name, direction + owner, type, shapeText(tensor), ...quantization] };
  };
  return {
    id: "interface",
    title: "Interface",
    columns: ["name", "role", "type", "shape", ...(isQuantized ? ["scale", "zero point", "real range"] : [])],
    rows: tensors.map(rowOf),
  };
}

export function productTable({ products }: Profile): Table {
  const all = sum(products.map(({ multiplyAdds }) => multiplyAdds));
  const unknown = sum(products.map(({ unknownSize }) => unknownSize));
  const caveats = [
    ...(unknown > 0 ? [`the size of ${counted(unknown, "product")} is not known`] : []),
    ...(products.some(({ dynamic }) => dynamic) ? ["a dynamic dimension counts as 1"] : []),
  ];
  return {
    id: "products",
    title: "Matrix products and convolutions",
    columns: ["types", "ops", "multiply-adds", "share"],
    rows: products.map(({ operands, result, count, multiplyAdds: value, unknownSize }) => ({
      cells: [
        `${operands.join(" × ")} → ${result}`.replaceAll("quantized ", "q"),
        countCell(count),
        { text: unknownSize === count ? "?" : amountText(value), value },
        { text: value > 0 ? percent(value, all) : "", value },
      ],
    })),
    footnote: caveats.join("; ") || undefined,
  };
}

export const promotedTable = ({ promotedProducts }: Profile): Table => ({
  id: "promoted",
  title: "Products in f32 in this 16-bit model, largest first",
  columns: ["layer", "op", "multiply-adds", "promoted by"],
  rows: promotedProducts.map((each) => ({
    cells: [
      layerText(each),
      each.op,
      { text: each.multiplyAdds === null ? "?" : amountText(each.multiplyAdds), value: each.multiplyAdds ?? 0 },
      each.cast
        ? `the cast from ${each.cast.from} at line ${each.cast.line}`
        : "no cast: an input is f32 from its start",
    ],
    line: each.line,
  })),
});
