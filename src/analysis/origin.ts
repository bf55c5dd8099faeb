import type { Location } from "../ast/location.ts";
import type { Module, Operation, Value } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import type { Origin } from "../diagnostics/diagnostic.ts";

type Frame = Extract<Location, { kind: "file" }>;

/** Installed packages, Python's own library, frameworks built from source, and generated code. */
const FRAMEWORK_FILE =
  /(^|\/)((site|dist)-packages|lib\/python[\d.]+|Python\d+\/Lib|tensorflow\/(lite\/)?python|(tf_)?keras\/src|jax\/_src)\/|__autograph_generated_file|^<(frozen|embedded|unknown)|^-?$/;
const TF_OP_CONSTRUCTOR = /tensorflow\/python\/(framework|ops)\/\w+\.py$/;
/** A SavedModel's debug info names an op together with its traced function. */
const TRACED_FUNCTION = /(?<=.)@\w*$/;
/** Far more nodes than a real call stack has, but few enough that a huge location cannot slow a run down. */
const MOST_NODES_VISITED = 2000;

const pathOf = (frame: Frame): string => frame.file.replaceAll("\\", "/");

/** The names and the call stacks inside a location, each in the order written. */
function flatten(root: Location, aliases: Module["locationAliases"]) {
  const names: string[] = [];
  const stacks = new Set<Frame[]>();
  const visited = new Set<Location>();
  const pending: [Location | undefined, Frame[]][] = [[root, []]];
  for (let next = pending.pop(); next && visited.size < MOST_NODES_VISITED; next = pending.pop()) {
    const [location, stack] = next;
    if (!location || (location.kind !== "file" && visited.has(location))) continue;
    visited.add(location);
    switch (location.kind) {
      case "alias":
        pending.push([aliases.get(location.name), stack]);
        break;
      case "deferred":
        pending.push([location.build(), stack]);
        break;
      case "file":
        stack.push(location);
        stacks.add(stack);
        break;
      case "name":
        names.push(location.name);
        pending.push([location.child, stack]);
        break;
      case "callsite":
        pending.push([location.caller, stack], [location.callee, stack]);
        break;
      case "fused":
        for (const part of location.parts.slice(0, MOST_NODES_VISITED).reverse()) pending.push([part, []]);
    }
  }
  return { names, stacks: [...stacks] };
}

/**
 * MLIR lists the callee first, but TensorFlow 2.19 writes its stacks in the opposite order. Those end in the TensorFlow
 * frame that builds the op, except in a SavedModel, which drops TensorFlow's own frames.
 */
function innermostUserFrame(stack: readonly Frame[], fromSavedModel: boolean): Frame | undefined {
  const isTensorFlows = (frame: Frame | undefined) => frame !== undefined && TF_OP_CONSTRUCTOR.test(pathOf(frame));
  const endsInnermost = isTensorFlows(stack.at(-1)) || (fromSavedModel && !isTensorFlows(stack[0]));
  const own = stack.filter((frame) => !FRAMEWORK_FILE.test(pathOf(frame)));
  return endsInnermost ? own.at(-1) : own[0];
}

function resolve(location: Location, aliases: Module["locationAliases"]): Origin | undefined {
  const { names, stacks } = flatten(location, aliases);
  // A name such as "MatMul:" is the op's type.
  const name = names.find((each) => each !== "" && !each.endsWith(":"))?.replace(TRACED_FUNCTION, "");
  const fromSavedModel = names.some((each) => TRACED_FUNCTION.test(each));
  const frame = stacks.map((stack) => innermostUserFrame(stack, fromSavedModel)).find((each) => each !== undefined);
  if (!name && !frame) return undefined;
  return { ...(name && { name }), ...(frame && { file: frame.file, line: frame.line }) };
}

const resolverOf = memoize((module: Module) =>
  memoize((location: Location) => resolve(location, module.locationAliases)),
);

/** The layer and the line of the user's own code that an op came from, going by its `loc(...)`. */
export function originOf(op: Operation | Value, module: Module): Origin | undefined {
  const location = op.location?.kind === "alias" ? module.locationAliases.get(op.location.name) : op.location;
  return location && resolverOf(module)(location);
}
