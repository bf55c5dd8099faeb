import { groupBy } from "../../../collections/group-by.ts";
import { findElementType } from "../../../targets/element-types.ts";

/** One registration of a kernel. Types are in MLIR's spelling; an attribute that is absent may have any. */
export interface Kernel {
  readonly op: string;
  readonly device: string;
  readonly types: Readonly<Record<string, readonly string[]>>;
}

/** Undefined for a name that the table of element types lacks. */
export const mlirName = (spelling: string): string | undefined => findElementType(spelling)?.mlir;

export const mlirNames = (spellings: readonly string[]): string[] => spellings.flatMap((each) => mlirName(each) ?? []);

export const kernelsByOp = (kernels: readonly Kernel[], ...devices: string[]): Map<string, Kernel[]> =>
  groupBy(
    kernels.filter(({ device }) => devices.includes(device)),
    ({ op }) => op,
  );

export const admits = (kernel: Kernel, types: Readonly<Record<string, string>>): boolean =>
  Object.entries(types).every(([name, type]) => kernel.types[name]?.includes(type) ?? true);

const sortedEntries = (kernel: Kernel) => Object.entries(kernel.types).sort(([a], [b]) => (a < b ? -1 : 1));

/** The same choices of types in fewer rows: kernels that differ in one attribute become one. */
export function mergeKernels(kernels: readonly Kernel[]): readonly Kernel[] {
  let merged = kernels;
  for (const attribute of new Set(kernels.flatMap(({ types }) => Object.keys(types)).sort())) {
    const rest = (kernel: Kernel) => sortedEntries(kernel).map((entry) => (entry[0] === attribute ? attribute : entry));
    merged = [...groupBy(merged, (kernel) => JSON.stringify(rest(kernel)))]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, alike]) => {
        const [first] = alike;
        const union = [...new Set(alike.flatMap(({ types }) => types[attribute] ?? []))].sort();
        return first.types[attribute] ? { ...first, types: { ...first.types, [attribute]: union } } : first;
      });
  }
  return merged;
}
