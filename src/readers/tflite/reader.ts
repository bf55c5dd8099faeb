import { BoundedBytes } from "../binary/bounded-bytes.ts";
import { GeneratedText } from "../binary/generated-text.ts";
import { stringLiteral } from "../binary/literals.ts";
import type { Reader } from "../reader.ts";
import { FunctionWriter, type ModuleContext, originOf } from "./function-writer.ts";
import { entryOf, type Model, modelOf, type Operator, type Tensor } from "./model.ts";
import { elementType, isPerAxis, typeWith } from "./tensor-types.ts";

/** The type of every tensor. One with a scale for each channel gets an alias, which keeps its ops readable. */
function writeTypes({ subgraphs }: Model, text: GeneratedText): Map<Tensor, string> {
  const types = new Map<Tensor, string>();
  subgraphs.forEach(({ tensors, operators }, subgraph) => {
    const firstUsers = new Map<Tensor | undefined, Operator>();
    for (const operator of operators.toReversed()) {
      for (const tensor of [...operator.inputs, ...operator.outputs]) firstUsers.set(tensor, operator);
    }
    for (const tensor of tensors) {
      const alias = isPerAxis(tensor) ? `!q${subgraph}_${tensor.index}` : undefined;
      if (alias) text.line(`${alias} = ${elementType(tensor)}`, originOf(subgraph, tensor, firstUsers.get(tensor)));
      types.set(tensor, typeWith(tensor, alias ?? elementType(tensor)));
    }
  });
  return types;
}

/** The names of subgraphs may be empty, or repeat. */
function symbolsOf({ subgraphs }: Model): string[] {
  const taken = new Set<string>();
  return subgraphs.map(({ name }, index) => {
    let symbol = name.replace(/\W/g, "_").replace(/^\d/, "_$&") || (index === 0 ? "main" : `subgraph_${index}`);
    if (taken.has(symbol)) symbol += `.${index}`;
    taken.add(symbol);
    return `@${symbol}`;
  });
}

function writeModel(model: Model, file: BoundedBytes, text: GeneratedText): void {
  const [types, symbols] = [writeTypes(model, text), symbolsOf(model)];
  const context: ModuleContext = {
    text,
    typeOf: (tensor) => types.get(tensor) ?? "",
    symbolOf: (index) => entryOf(file, symbols, index, "subgraph"),
    subgraphAt: (index) => entryOf(file, model.subgraphs, index, "subgraph"),
  };
  const description = `tfl.description = ${stringLiteral(model.description)}`;
  text.line(`module attributes {tfl.flatbuffer, tfl.schema_version = ${model.version | 0} : i32, ${description}} {`);
  const signatures = new Map(model.signatures.map((signature) => [signature.subgraph, signature]));
  for (const [index, subgraph] of model.subgraphs.entries())
    new FunctionWriter(context, index).write(signatures.get(subgraph));
  text.line("}");
}

/** Reads a .tflite file. `docs/tflite.md` describes the text that it gives. */
export const tflite: Reader = {
  recognizes: (head) => head.toString("latin1", 4, 8) === "TFL3",
  read(content) {
    const file = new BoundedBytes(content.randomAccess(), "TFLite model");
    const text = new GeneratedText(file.length);
    writeModel(modelOf(file), file, text);
    return text.finish(content.path, { spellsTypesAlike: true });
  },
};
