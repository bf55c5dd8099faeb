import { integerAttribute, stringAttribute } from "../../ast/make-attribute.ts";
import { i1, i32, i64, opaqueType, tensorType, unknownType } from "../../ast/make-type.ts";
import { sameType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Wrapper } from "../build/wrapper-ops.ts";
import type { CustomSyntax, Forms, OpParts, OpReader } from "../op-reader.ts";
import {
  namedResults,
  readDictionary,
  readOperandsInParentheses,
  repeated,
  setOperandTypes,
  wrapperSyntax,
  yieldedTypes,
} from "./shared-forms.ts";

const control = opaqueType("tf_executor.control");
const token = opaqueType("tf_executor.token");
const scalarI1 = tensorType([], i1);
const scalarI32 = tensorType([], i32);

export const ISLAND: Wrapper = {
  name: "tf_executor.island",
  keyword: "wraps",
  terminator: "tf_executor.yield",
  control,
};

const DEFAULT_PARALLEL_ITERATIONS = 10;
const MOST_SWITCH_OUTPUTS = 1 << 20;

function readDataType(reader: OpReader): Type {
  reader.expect(":");
  const type = reader.type();
  if (reader.at(",")) reader.fail(`${reader.opName} takes a single type here`);
  return type;
}

/** Whatever follows the data operands is a control input, and a control token follows the data results. */
function setDataTypes(reader: OpReader, parts: OpParts, inputs: readonly Type[], results: readonly Type[]): void {
  const { length } = parts.operands;
  if (length < inputs.length) {
    reader.reject(`${reader.opName} needs at least ${counted(inputs.length, "operand")}, but has ${length}`);
  }
  parts.operandTypes = [...inputs, ...repeated(control, length - inputs.length)];
  parts.resultTypes = [...results, control];
}

type ShortForm = (data: Type) => readonly [inputs: readonly Type[], results: readonly Type[]];

/** Either a whole signature, or one data type from which the rest follow. */
function readTypesAndAttributes(reader: OpReader, parts: OpParts, shortForm: ShortForm): void {
  const type = readDataType(reader);
  if (type.kind === "function") {
    setOperandTypes(reader, parts, type.inputs);
    parts.resultTypes = [...type.results];
  } else {
    setDataTypes(reader, parts, ...shortForm(type));
  }
  readDictionary(reader, parts);
}

const dataFlowOp =
  (shortForm: ShortForm): CustomSyntax =>
  (reader, parts) => {
    parts.operands = reader.operands();
    readTypesAndAttributes(reader, parts, shortForm);
  };

const passThrough: ShortForm = (data) => [[data], [data]];

const graph: CustomSyntax = (reader, parts) => {
  const body = reader.region([], "tf_executor.fetch");
  parts.regions.push(body);
  const fetched = yieldedTypes(reader, body, "tf_executor.fetch") ?? repeated(unknownType, namedResults(reader));
  const firstControl = fetched.findIndex((type) => sameType(type, control));
  parts.resultTypes = firstControl < 0 ? fetched : fetched.slice(0, firstControl);
  readDictionary(reader, parts);
};

const switchN: CustomSyntax = (reader, parts) => {
  const data = reader.operand();
  reader.expect(",");
  parts.operands = [data, reader.operand()];
  reader.expect("of");
  const outputs = reader.integer();
  if (outputs <= 0) reader.reject(`${reader.opName} needs a positive number of outputs, not ${outputs}`);
  if (outputs > MOST_SWITCH_OUTPUTS) reader.giveUp();
  parts.attributes.set("num_outs", integerAttribute(outputs));
  if (reader.at("(")) parts.operands = parts.operands.concat(readOperandsInParentheses(reader));
  const type = readDataType(reader);
  setDataTypes(reader, parts, [type, scalarI32], repeated(type, outputs));
  readDictionary(reader, parts);
};

const enter: CustomSyntax = (reader, parts) => {
  parts.operands = reader.list(() => reader.operand());
  reader.expect("frame");
  parts.attributes.set("frame_name", stringAttribute(reader.string()));
  const iterations = reader.accept("parallel_iterations")
    ? reader.attribute(i64)
    : integerAttribute(DEFAULT_PARALLEL_ITERATIONS);
  parts.attributes.set("parallel_iterations", iterations);
  parts.attributes.set("is_constant", integerAttribute(Number(reader.accept("constant")), i1));
  readTypesAndAttributes(reader, parts, passThrough);
};

const nextIterationSink: CustomSyntax = (reader, parts) => {
  reader.expect("[");
  const source = reader.operand();
  reader.expect("]");
  parts.operands = [source, reader.operand(), ...(reader.accept(",") ? reader.operands() : [])];
  parts.operandTypes = [token, readDataType(reader), ...repeated(control, parts.operands.length - 2)];
  readDictionary(reader, parts);
};

const controlTrigger: CustomSyntax = (reader, parts) => {
  // With no input, the printer ends the line here, and the names that follow are the next op's results.
  const atNextOp = reader.atLineStart() && ["=", ",", ":"].includes(reader.peek(2).text);
  parts.operands = atNextOp ? [] : reader.operands();
  setDataTypes(reader, parts, [], []);
  readDictionary(reader, parts);
};

export const tfExecutorSyntax: Forms = {
  "tf_executor.graph": graph,
  [ISLAND.name]: wrapperSyntax(ISLAND),
  "tf_executor.Switch": dataFlowOp((data) => [
    [data, scalarI1],
    [data, data],
  ]),
  "tf_executor._SwitchN": switchN,
  "tf_executor.Merge": dataFlowOp((data) => [
    [data, data],
    [data, scalarI32],
  ]),
  "tf_executor.Enter": enter,
  "tf_executor.Exit": dataFlowOp(passThrough),
  "tf_executor.LoopCond": dataFlowOp(passThrough),
  "tf_executor.NextIteration.Sink": nextIterationSink,
  "tf_executor.ControlTrigger": controlTrigger,
};
