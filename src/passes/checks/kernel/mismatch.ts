// Says which tensor keeps an op from the combinations of types that its kernel takes.
import type { KernelTensor } from "../../../analysis/tflite-slots.ts";
import { andList, orList } from "../../../diagnostics/wording.ts";
import {
  type Box,
  fits,
  type KernelRow,
  kernelTable,
  readBoxes,
  showKernelType,
  type TypeSet,
} from "../../../targets/kernel-table.ts";
import type { Finding } from "../../finding.ts";
import { causeOf } from "../cause.ts";

/** Each box gives a set of types for each slot, and the kernel takes any choice from one box. */
type Boxes = readonly (readonly TypeSet[])[];

const typesIn = (boxes: Boxes, slot: number): string[] =>
  kernelTable("micro").types.filter((type) => boxes.some((box) => fits(box, { slot, type })));

/** The first tensor that fits none of the boxes that the tensors before it leave. */
export function firstMisfit(boxes: readonly Box[] = [], tensors: readonly KernelTensor[]): KernelTensor | undefined {
  let left: Boxes = readBoxes(boxes);
  return tensors.find((tensor) => {
    left = left.filter((box) => fits(box, tensor));
    return left.length === 0;
  });
}

/** The types that would work in the culprit's place, and the tensors before it that rule others out. */
function alternativesTo(culprit: KernelTensor, sound: Boxes, tensors: readonly KernelTensor[]) {
  let allowed = typesIn(sound, culprit.slot);
  let left = sound;
  const given: KernelTensor[] = [];
  for (const tensor of tensors.slice(0, tensors.indexOf(culprit))) {
    const next = left.filter((box) => fits(box, tensor));
    if (next.length === 0) continue;
    left = next;
    const narrowed = typesIn(left, culprit.slot);
    if (narrowed.length < allowed.length) given.push(tensor);
    allowed = narrowed;
  }
  return { allowed: allowed.filter((type) => type !== culprit.type), given };
}

/** Leaves out the quantized forms that only repeat a plain type, and are of no use as advice. */
function listed(types: readonly string[]): string {
  const telling = types.filter((type) => !/^qi(32|64)$/.test(type) || !types.includes(type.slice(1)));
  const quantized = telling.filter((type) => type.startsWith("q")).map((type) => type.slice(1));
  const plain = telling.filter((type) => !type.startsWith("q")).map(showKernelType);
  if (quantized.length === 0) return orList(plain);
  return `${plain.map((type) => `${type}, `).join("")}${plain.length > 0 ? "or " : ""}quantized ${orList(quantized)}`;
}

function helpFor({ type, part }: KernelTensor, allowed: readonly string[], isAlone: boolean): string | undefined {
  if (allowed.includes(`q${type}`)) return `give ${part.name} a scale and a zero point`;
  if (allowed.length === 0) return undefined;
  if (!type.startsWith("q") || !isAlone)
    return `give ${part.name} such a type in the source model, and convert it again`;
  const inFloat = allowed.includes("f32") && "keep this layer in float, between a dequantize and a quantize";
  const inInt8 = allowed.includes("qi8") && "quantize the model to int8";
  return [inInt8, inFloat].filter(Boolean).join(", or ") || undefined;
}

/** `kernel` is what the message calls it, such as "its kernel". */
export function kernelMismatch(
  culprit: KernelTensor,
  tensors: readonly KernelTensor[],
  row: KernelRow,
  kernel: string,
): Finding {
  const { part, type } = culprit;
  const { allowed, given } = alternativesTo(culprit, readBoxes(row.sound ?? row.runs ?? []), tensors);
  const conditions = andList(given.map((each) => `${each.part.name} in ${showKernelType(each.type)}`));
  const wanted = row.slots[culprit.slot]?.handle ? "a resource" : listed(allowed);
  const takes = wanted ? `takes ${wanted}` : "does not take that";
  return {
    at: part,
    message: `${part.name} of ${part.op.name} is ${showKernelType(type)}, but ${conditions && `with ${conditions} `}${kernel} ${takes}`,
    help: helpFor(culprit, allowed, given.length === 0),
    cause: causeOf(part),
  };
}
