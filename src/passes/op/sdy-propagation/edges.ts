import { meshOf, operandSharding } from "../../../analysis/sharding/declared.ts";
import { firstRepeated } from "../../../ast/sizes.ts";
import type { OpView } from "../../../dialects/op-view.ts";
import type { PROPAGATION_EDGES } from "../../../dialects/sdy/propagation-attributes.ts";
import { unknownAxis } from "../../checks/sdy/axes.ts";
import { type Fault, firstFault } from "../../checks/sdy/fault.ts";

type Steps = NonNullable<ReturnType<typeof PROPAGATION_EDGES.read>>;
type Edge = Steps[number]["edges"][number];

const endsOf = ({ source, targets }: Edge) => [source, ...targets];

function stepsFault(steps: Steps): Fault | undefined {
  const indices = steps.map(({ index }) => index);
  const wrong = indices.find((index) => index < 0) ?? firstRepeated(indices);
  if (wrong !== undefined) return [`has a negative or repeated step ${wrong}`, "number the steps from 0, once each"];
  return firstFault(
    steps.flatMap(({ edges }) => edges.map(endsOf)),
    (ends) =>
      new Set(ends.map(({ side, index }) => side + index)).size < ends.length
        ? ["names a value twice in one edge", "list each target once, and not the source"]
        : undefined,
  );
}

/** The record of how shardings spread, which Shardy writes for debugging. */
export function edgesFault(op: OpView, steps: Steps): Fault | undefined {
  const inSteps = stepsFault(steps);
  if (inSteps || op.name.endsWith("data_flow_edge")) return inSteps;
  const edges = steps.flatMap((step) => step.edges);
  const ends = edges.flatMap(endsOf).map((end) => ({ ...end, part: op[end.side](end.index) }));
  const missing = ends.find(({ part }) => !part.exists);
  if (missing) return [`names ${missing.side} ${missing.index}, which the op does not have`, "correct the index"];
  const shardings = ends.map(({ part }) => operandSharding(part.value));
  if (shardings.every((each) => each === null)) return ["names no value that has a sharding", "drop the attribute"];
  const first = shardings.find(Boolean);
  const mesh = first && meshOf(op.node, first.mesh);
  return mesh?.axes.length ? firstFault(edges, ({ axis }) => unknownAxis(mesh, axis)) : undefined;
}
