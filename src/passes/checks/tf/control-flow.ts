// The types that pass through TensorFlow's conditionals and loops.
import type { OpView } from "../../../dialects/op-view.ts";
import { castCompatible, castCompatibleType } from "../../../dialects/tf-compatibility.ts";
import type { Finding } from "../../finding.ts";
import { callablesOf } from "../callees.ts";
import { firstFinding } from "../combine.ts";
import { listMismatch, operandList, regionLists, resultList, type TypeList } from "../type-lists.ts";

/** Shapes may be less precise on either side, but the element types must be the same. */
export const castMismatch = (op: OpView, a: TypeList | undefined, b: TypeList | undefined) =>
  listMismatch(op, a, b, castCompatible);

export const yieldingRegion = (op: OpView, index: number, name: string) => regionLists(op, index, name, "tf.Yield");

/** A branch suits all the earlier ones if it suits their most refined types, so only a misfit is held against each. */
function branchesAgree(op: OpView, branches: readonly TypeList[]): Finding | undefined {
  let refined = branches[0]?.types ?? [];
  for (const [at, takes] of branches.entries()) {
    const next = refined.map((type, index) => castCompatibleType(type, takes.types[index] ?? type));
    if (next.every((type) => type !== undefined)) refined = next;
    else return firstFinding(branches.slice(0, at), (earlier) => castMismatch(op, earlier, takes));
  }
  return undefined;
}

/** The first operand chooses a branch, and the others are its arguments. */
export function branchesFit(op: OpView, ...attributes: string[]): Finding | undefined {
  const [inputs, results, branches] = [operandList(op, 1), resultList(op), callablesOf(op, ...attributes)];
  return (
    firstFinding(branches, ({ takes, gives }) => castMismatch(op, inputs, takes) ?? castMismatch(op, results, gives)) ??
    branchesAgree(
      op,
      branches.flatMap(({ takes }) => takes ?? []),
    )
  );
}

/** The operands go to both the condition and the body, and the body's results go round again or out. */
export function loopCarriesTypes(
  op: OpView,
  condition = callablesOf(op, "cond")[0],
  body = callablesOf(op, "body")[0],
): Finding | undefined {
  const [operands, results] = [operandList(op), resultList(op)];
  // With shape_invariant the shapes may change from the first round to the last.
  const shapesMayChange = op.attribute("shape_invariant").flagOr(false) !== false;
  const pairs = [
    [operands, shapesMayChange ? undefined : results],
    [operands, condition?.takes],
    [operands, body?.takes],
    [results, body?.gives],
    [results, condition?.takes],
    [results, body?.takes],
    [body?.gives, condition?.takes],
    [body?.gives, body?.takes],
    [condition?.takes, body?.takes],
  ];
  return firstFinding(pairs, ([a, b]) => castMismatch(op, a, b));
}
