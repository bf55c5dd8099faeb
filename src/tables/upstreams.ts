import { builtinTable } from "./read-table.ts";

/** A project that the tables and rules follow. The build credits each one in the package's notices. */
interface Upstream {
  readonly name: string;
  /** The address of its source tree, at the version that was read. */
  readonly source: string;
}

/** The link for a rule's reference, such as `litert:tflite/kernels/add.cc`. */
export function upstreamLink(reference: string): { text: string; url: string } {
  const colon = reference.indexOf(":");
  const path = reference.slice(colon + 1);
  const upstream = builtinTable<Record<string, Upstream>>("curated/upstreams")[reference.slice(0, colon)];
  if (!upstream) throw new Error(`curated/upstreams.json lacks the project of ${reference}`);
  return { text: `${upstream.name}: \`${path}\``, url: `${upstream.source}/${path}` };
}
