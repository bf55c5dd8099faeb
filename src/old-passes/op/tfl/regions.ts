import { entryBlock } from "../../../ast/navigation.ts";
import { compatibleShapes, isShaped, shapeOf } from "../../../ast/type-queries.ts";
import type { Type } from "../../../ast/types.ts";
import { lengthMismatch, listMismatch, operandList, regionLists, resultList } from "../../type-lists.ts";
import { ofKind, resultFault, type Verifier } from "./faults.ts";

const YIELD = "tfl.yield";

const shapesAgree = (a: Type, b: Type): boolean =>
  isShaped(a) === isShaped(b) && compatibleShapes(shapeOf(a), shapeOf(b));

export const whileLoop: Verifier = ({ op }) => {
  const [condition, body] = ["the condition", "the body"].map((name, at) => regionLists(op, at, name, YIELD).takes);
  return (
    ofKind("count", lengthMismatch(op, operandList(op), resultList(op))) ??
    ofKind("region", listMismatch(op, condition, body, shapesAgree))
  );
};

export const controlNode: Verifier = ({ op }) => {
  const { takes, gives } = regionLists(op, 0, "its body", YIELD);
  if (takes?.types.length) {
    const message = `the body of ${op.name} must have no arguments`;
    return ofKind("region", { op, message, help: "use the values from outside directly" });
  }
  const outputs = { ...resultList(op, op.results.length - 1), noun: "output" };
  return ofKind("region", listMismatch(op, outputs, gives));
};

const FAKE_QUANT = /^tf\.FakeQuantWithMinMax(Args|Vars|VarsPerChannel)$/;

export const customTf: Verifier = (view) =>
  FAKE_QUANT.test(entryBlock(view.op)?.ops[0]?.name ?? "")
    ? resultFault(view.get("output"), view.get("input").shape)
    : undefined;
