/** The content of a `loc(...)`. Aliases stay unresolved, since they are defined after their uses. */
export type Location =
  | { readonly kind: "unknown" }
  | { readonly kind: "alias"; readonly name: string }
  /** Written out at an op. Few are ever wanted, so it is built only then. */
  | { readonly kind: "deferred"; build(): Location }
  | { readonly kind: "file"; readonly file: string; readonly line: number }
  | { readonly kind: "name"; readonly name: string; readonly child: Location | undefined }
  | { readonly kind: "callsite"; readonly callee: Location; readonly caller: Location }
  | { readonly kind: "fused"; readonly parts: readonly Location[] };
