import { dialectFields } from "../ast/attribute-queries.ts";
import type { DialectAttribute } from "../ast/attributes.ts";

/**
 * The fields of an attribute such as `#stablehlo.dot<…>`, each as a list. An omitted field means an empty list, or 0.
 */
export type DimensionNumbers = ReadonlyMap<string, readonly number[]>;

const INTEGER_LIST = /^\[?\s*(?:-?\d+\s*(?:,\s*-?\d+\s*)*)?\]?$/;
export const CONVOLUTION_LAYOUTS = /^\s*\[([^\]]*)\]\s*x\s*\[([^\]]*)\]\s*->\s*\[([^\]]*)\]\s*$/;

/** The letters of each layout in `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, and the fields that they stand for. */
const LAYOUT_ROLES = [
  { tensor: "input", letters: { b: "batch", f: "feature" } },
  { tensor: "kernel", letters: { i: "input_feature", o: "output_feature" } },
  { tensor: "output", letters: { b: "batch", f: "feature" } },
] as const;

const labelsOf = (layout: string): string[] => layout.split(",").map((label) => label.trim());

function fromLayouts(layouts: readonly string[]): DimensionNumbers {
  const numbers = new Map<string, number[]>();
  LAYOUT_ROLES.forEach(({ tensor, letters }, at) => {
    const labels = labelsOf(layouts[at] ?? "");
    for (const [letter, role] of Object.entries(letters)) {
      numbers.set(`${tensor}_${role}_dimension`, [labels.indexOf(letter)]);
    }
    const spatial = labels.filter((label) => /^\d+$/.test(label)).map((_, index) => labels.indexOf(String(index)));
    numbers.set(`${tensor}_spatial_dimensions`, spatial);
  });
  return numbers;
}

/** Undefined where the body holds something other than integers and lists of them. */
export function readDimensionNumbers(attribute: DialectAttribute): DimensionNumbers | undefined {
  const layouts = CONVOLUTION_LAYOUTS.exec(attribute.body);
  if (layouts) return fromLayouts(layouts.slice(1));
  const numbers = new Map<string, number[]>();
  for (const [field, text] of dialectFields(attribute) ?? []) {
    if (!INTEGER_LIST.test(text)) return undefined;
    numbers.set(field, text.match(/-?\d+/g)?.map(Number) ?? []);
  }
  return numbers.size > 0 || attribute.body.trim() === "" ? numbers : undefined;
}
