import { typeCauseOf } from "../../analysis/type-origin.ts";
import type { Part } from "../../dialects/part.ts";
import type { RelatedPlace } from "../finding.ts";

/** Where an operand got its element type, as a finding's `cause`. It reads the graph, so ask only for a finding. */
export const causeOf = (part: Part): RelatedPlace | undefined =>
  part.place.role === "operand" ? typeCauseOf(part.value) : undefined;
