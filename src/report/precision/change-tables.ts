// The sections of a report that compare it with another export.
import { showReal } from "../../diagnostics/real-numbers.ts";
import { counted } from "../../diagnostics/wording.ts";
import { layerText, realCell, sizeText } from "./cells.ts";
import type { Changes } from "./changes.ts";
import { shapeText } from "./model-tables.ts";
import type { Place } from "./places.ts";
import type { Cell, Row, Table } from "./table.ts";

type Tensor = Changes["interface"][number]["before"];

function tensorText(tensor: Tensor): string {
  if (!tensor) return "absent";
  const { type, scale, zeroPoint } = tensor;
  return `${type} ${shapeText(tensor)}${scale === null ? "" : `, scale ${showReal(scale, 4)}, zero point ${zeroPoint}`}`;
}

const rowAt = (place: Place, ...cells: Cell[]): Row => ({ cells: [layerText(place), ...cells], line: place.line });

function sizeChange(what: string, { before, after }: Changes["fileBytes"]): string[] {
  if (before === null || after === null) return [];
  return [before === after ? `${what} still ${sizeText(after)}` : `${what} ${sizeText(before)} → ${sizeText(after)}`];
}

function summaryOf(changes: Changes): string {
  const { addedLayers, removedLayers, newFloatOps, newCustomOps, types, scales } = changes;
  const isSame = [changes.interface, addedLayers, removedLayers, newFloatOps, newCustomOps, types, scales].every(
    ({ length }) => length === 0,
  );
  return [
    ...sizeChange("file", changes.fileBytes),
    ...sizeChange("constants", changes.constantBytes),
    isSame
      ? "the interface, the layers, their types and their scales are the same"
      : `${counted(addedLayers.length, "layer")} added, ${removedLayers.length} removed`,
  ].join("; ");
}

export const changeTables = (changes: Changes): Table[] => [
  { id: "changes", title: `Changes since ${changes.path}`, columns: [], rows: [], footnote: summaryOf(changes) },
  {
    id: "changed-interface",
    title: "Changed interface",
    columns: ["name", "role", "before", "after"],
    rows: changes.interface.map(({ before, after }) => {
      const { name = "", direction = "" } = after ?? before ?? {};
      return { cells: [name, direction, tensorText(before), tensorText(after)] };
    }),
  },
  {
    id: "new-float",
    title: "New float, Flex and custom ops",
    columns: ["layer", "op", "why it matters"],
    rows: [
      ...changes.newCustomOps.map((each) =>
        rowAt(each, each.name, `a new ${each.kind === "flex" ? "Flex" : "custom"} op`),
      ),
      ...changes.newFloatOps.map((each) => rowAt(each, each.op, `now in float: ${each.reason}`)),
    ],
  },
  {
    id: "changed-types",
    title: "Changed types",
    columns: ["layer", "op", "before", "after"],
    rows: changes.types.map((each) => rowAt(each, each.op, each.before, each.after)),
  },
  {
    id: "changed-scales",
    title: "Scales that moved most",
    columns: ["layer", "op", "tensor", "before", "after", "factor"],
    rows: changes.scales.map((each) =>
      rowAt(each, each.op, each.tensor, ...[each.before, each.after, each.after / each.before].map(realCell)),
    ),
  },
];
