import { asInteger } from "../../ast/attribute-queries.ts";
import { unknownType } from "../../ast/make-type.ts";
import { counted } from "../../diagnostics/wording.ts";
import type { Argument, CustomSyntax, Forms, OpReader } from "../op-reader.ts";
import type { ValueName } from "../scan/value-name.ts";
import { namedResults, readArgument, readDictionary, repeated, segmentSizes, yieldedTypes } from "./shared-forms.ts";

const MOST_RESULTS = 1 << 20;

interface ReplicaInput {
  /** One value for all replicas, in place of one for each. */
  readonly packed: boolean;
  readonly uses: readonly ValueName[];
  readonly argument: Argument;
}

function readReplicaInput(reader: OpReader): ReplicaInput {
  const packed = !reader.at("[");
  const uses = packed ? [reader.operand()] : reader.bracketed("[", () => reader.operand());
  reader.expect("as");
  return { packed, uses, argument: readArgument(reader) };
}

const replicate: CustomSyntax = (reader, parts) => {
  const written = reader.at("(") ? reader.bracketed("(", () => readReplicaInput(reader)) : [];
  readDictionary(reader, parts);
  const replicas = asInteger(parts.attributes.get("n")) ?? 0;
  if (replicas < 2) reader.reject(`${reader.opName} needs an attribute n of at least 2`);

  const replicated = written.filter((input) => !input.packed);
  const packed = written.filter((input) => input.packed);
  for (const { uses, argument } of replicated) {
    if (uses.length === replicas) continue;
    reader.reject(
      `${reader.opName} lists ${counted(uses.length, "value")} for ${argument.use.name}, but n is ${replicas}`,
    );
  }
  const inputs = [...replicated, ...packed];
  parts.operands = inputs.flatMap(({ uses }) => uses);
  parts.operandTypes = inputs.flatMap(({ uses, argument }) => repeated(argument.type, uses.length));
  if (!parts.attributes.has("operandSegmentSizes")) {
    parts.attributes.set("operandSegmentSizes", segmentSizes([replicated.length * replicas, packed.length]));
  }

  const body = reader.region(
    inputs.map(({ argument }) => argument),
    "tf_device.return",
  );
  parts.regions.push(body);
  const returned = yieldedTypes(reader, body, "tf_device.return");
  if (returned && returned.length * replicas > MOST_RESULTS) reader.giveUp();
  parts.resultTypes =
    returned?.flatMap((type) => repeated(type, replicas)) ?? repeated(unknownType, namedResults(reader));
};

export const tfDeviceSyntax: Forms = { "tf_device.replicate": replicate };
