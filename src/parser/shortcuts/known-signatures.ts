import type { Attributes } from "../../ast/attributes.ts";
import type { Type } from "../../ast/types.ts";
import type { KnownLine } from "./line-cache.ts";
import type { GenericTail } from "./tail-cache.ts";

/**
 * The types and attributes that were parsed in earlier modules, by their text.
 * The sections of a pass log repeat each other, and so do the files of one model.
 */
export class KnownSignatures {
  readonly types = new Map<string, Type>();
  readonly tails = new Map<string, GenericTail>();
  readonly attributes = new Map<string, Attributes>();
  readonly lines = new Map<string, KnownLine>();
}
