/** The content of a `loc(...)`. Aliases stay unresolved, since they are defined after their uses. */
export type Location =
  | { readonly kind: "unknown" }
  | { readonly kind: "alias"; readonly name: string }
  /** A location written in full at an op. Few are ever needed, so it is parsed on request. */
  | { readonly kind: "deferred"; build(): Location }
  | { readonly kind: "file"; readonly file: string; readonly line: number }
  | { readonly kind: "name"; readonly name: string; readonly child: Location | undefined }
  | { readonly kind: "callsite"; readonly callee: Location; readonly caller: Location }
  | { readonly kind: "fused"; readonly parts: readonly Location[] };
