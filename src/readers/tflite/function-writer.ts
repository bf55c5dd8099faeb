import type { LineOrigin } from "../../source/generated.ts";
import type { GeneratedText } from "../binary/generated-text.ts";
import { stringLiteral, tensorType } from "../binary/literals.ts";
import { sourceOp } from "./constants.ts";
import type { Operator, Signature, Subgraph, Tensor } from "./model.ts";
import { formOf, type ModuleNames, type OpForm } from "./operators.ts";
import { loaderRefusal } from "./refusals.ts";
import { quantizationOf } from "./tensor-types.ts";

export interface ModuleContext extends ModuleNames {
  readonly text: GeneratedText;
  subgraphAt(index: number): Subgraph;
}

interface Value {
  readonly name: string;
  readonly type: string;
  readonly tensor?: Tensor;
}

/** A layer has the name of its first result. Its weights belong to it, since their own names mean little. */
export function originOf(subgraph: number, tensor: Tensor | undefined, operator?: Operator): LineOrigin {
  const named = operator?.outputs[0] ?? tensor;
  return {
    name: named ? named.name || `tensor ${named.index}` : operator?.builtin,
    ...(operator && { node: operator.node, operator: operator.customCode || operator.builtin }),
    ...(subgraph > 0 && { subgraph }),
  };
}

/** Its branches see the values around them, and take no arguments. */
const isConditional = (builtin: string): boolean => builtin === "IF" || builtin === "STABLEHLO_CASE";

const located = (tensor: Tensor | undefined): string => (tensor?.name ? ` loc(${stringLiteral(tensor.name)})` : "");
const dictionary = (entries: readonly string[]): string => (entries.length > 0 ? ` {${entries.join(", ")}}` : "");
const signatureName = (name?: string): string => (name ? ` {tfl.signature_name = ${stringLiteral(name)}}` : "");

/** Writes one subgraph as a function. The value `%7` is the subgraph's tensor 7. */
export class FunctionWriter {
  private readonly values = new Map<Tensor, Value>();
  private none: Value | undefined;
  private extraValues = 0;
  /** The operator that is being written. A constant belongs to the first that reads it. */
  private operator: Operator | undefined;
  private indent = "    ";

  constructor(
    private readonly module: ModuleContext,
    private readonly index: number,
  ) {}

  write(signature: Signature | undefined): void {
    const { text, typeOf, symbolOf } = this.module;
    const { tensors, inputs, outputs, operators } = this.module.subgraphAt(this.index);
    const visibility = this.index === 0 || signature ? "" : "private ";
    text.line(`  func.func ${visibility}${symbolOf(this.index)}(`);
    inputs.forEach((tensor, at) => {
      const { name, type } = this.define(tensor);
      const comma = at < inputs.length - 1 ? "," : "";
      this.line(`${name}: ${type}${signatureName(signature?.inputs.get(tensor))}${located(tensor)}${comma}`, tensor);
    });
    const results = text.list(outputs.map((tensor) => typeOf(tensor) + signatureName(signature?.outputs.get(tensor))));
    const exported = signature ? ` attributes {tfl.signature_key = ${stringLiteral(signature.key)}}` : "";
    text.line(`  ) -> (${results})${exported} {`, originOf(this.index, outputs[0]));
    for (const tensor of tensors) this.writeRefusal(tensor);
    for (const operator of operators) {
      this.operator = operator;
      this.writeOperator(operator);
    }
    this.operator = undefined;
    const returned = outputs.map((tensor) => this.valueOf(tensor));
    this.line(this.op("func.return", returned, []), outputs[0]);
    text.line("  }");
  }

  private line(text: string, tensor?: Tensor): void {
    this.module.text.line(this.indent + text, originOf(this.index, tensor, this.operator));
  }

  private extra(stem: string, type: string): Value {
    return { name: `%${stem}_${this.extraValues++}`, type };
  }

  /** A file may write one tensor twice, but a value has one definition. */
  private define(tensor: Tensor): Value {
    const type = this.module.typeOf(tensor);
    const name = this.values.has(tensor) ? this.extra(`again${tensor.index}`, type).name : `%${tensor.index}`;
    const value = { name, type, tensor };
    this.values.set(tensor, value);
    return value;
  }

  private list(values: readonly Value[], part: "name" | "type"): string {
    return this.module.text.list(values.map((value) => value[part]));
  }

  private head(name: string, operands: readonly Value[], results: readonly Value[]): string {
    return `${results.length > 0 ? `${this.list(results, "name")} = ` : ""}"${name}"(${this.list(operands, "name")})`;
  }

  private tail(operands: readonly Value[], results: readonly Value[], attributes: readonly string[]): string {
    const types = results.length === 1 ? this.list(results, "type") : `(${this.list(results, "type")})`;
    return `${dictionary(attributes)} : (${this.list(operands, "type")}) -> ${types}${located(results[0]?.tensor)}`;
  }

  private op(
    name: string,
    operands: readonly Value[],
    results: readonly Value[],
    attributes: readonly string[] = [],
  ): string {
    return this.head(name, operands, results) + this.tail(operands, results, attributes);
  }

  private writeRefusal(tensor: Tensor): void {
    const reason = loaderRefusal(tensor);
    if (!reason) return;
    const value = { name: `%refused_${tensor.index}`, type: this.module.typeOf(tensor), tensor };
    this.line(this.op("tfl.external_const", [], [value], [`tfl.refused = "${reason}"`]), tensor);
  }

  private valueOf(tensor: Tensor): Value {
    const known = this.values.get(tensor);
    if (known) return known;
    const value = this.define(tensor);
    const { name, attributes } = sourceOp(tensor, value.type, this.module.text);
    this.line(this.op(name, [], [value], attributes), tensor);
    return value;
  }

  private operand(operand: OpForm["operands"][number]): Value {
    if (operand && "index" in operand) return this.valueOf(operand);
    if (operand) {
      const value = this.extra("shape", tensorType([operand.length], "i32"));
      const literal = operand.length > 0 ? `[${operand.join(", ")}]` : "";
      this.line(this.op("tfl.pseudo_const", [], [value], [`value = dense<${literal}> : ${value.type}`]));
      return value;
    }
    if (!this.none) {
      this.none = { name: "%none", type: "none" };
      this.line(this.op("tfl.no_value", [], [this.none], ["value"]));
    }
    return this.none;
  }

  private writeOperator(operator: Operator): void {
    const { builtin, version, node, outputs } = operator;
    const form = formOf(operator, this.module);
    const inputs = form.operands.map((operand) => this.operand(operand));
    const results = outputs.map((tensor) => this.define(tensor));
    const facts = [`tfl.builtin = "${builtin}"`, `tfl.version = ${version} : i32`, `tfl.node = ${node} : i32`];
    // A kernel that gives its result the type of its input then computes with these scales.
    if (outputs.some((tensor) => tensor.quantization && !quantizationOf(tensor)))
      facts.push("tfl.float_result_has_scales");
    const attributes = [...form.attributes, ...facts];
    if (form.regions.length === 0) {
      // The converter describes the inside of an LSTM in a region, which the file does not keep.
      const unused = form.name === "tfl.lstm" ? " ({})" : "";
      this.line(this.head(form.name, inputs, results) + unused + this.tail(inputs, results, attributes));
      return;
    }
    const operands = isConditional(builtin) ? inputs.slice(0, 1) : inputs;
    form.regions.forEach((callee, at) => {
      this.line(at === 0 ? `${this.head(form.name, operands, results)} ({` : "}, {");
      const givesResults = builtin === "IF" || (builtin === "WHILE" && at === 1);
      this.writeRegion(builtin, callee, inputs, givesResults ? outputs : []);
    });
    this.line(`})${this.tail(operands, results, attributes)}`);
  }

  /** A region calls its subgraph, which other ops may share. What that returns is resized to `yielded`. */
  private writeRegion(builtin: string, callee: number, operands: readonly Value[], yielded: readonly Tensor[]): void {
    const { text, symbolOf } = this.module;
    const { inputs, outputs } = this.module.subgraphAt(callee);
    let args = operands.slice(1);
    if (!isConditional(builtin)) {
      const taken = builtin === "WHILE" ? operands.flatMap(({ tensor }) => tensor ?? []) : inputs;
      args = taken.map((tensor) => this.copy("in", tensor));
      this.line(`^bb0(${text.list(args.map(({ name, type }) => `${name}: ${type}`))}):`);
    }
    const outer = this.indent;
    this.indent += "  ";
    const results = outputs.map((tensor) => this.copy("out", tensor));
    const passed = this.resized(args, inputs, builtin === "WHILE" || builtin === "IF");
    this.line(this.op("func.call", passed, results, [`callee = ${symbolOf(callee)}`]));
    const terminator = builtin.startsWith("STABLEHLO_") ? "stablehlo.return" : "tfl.yield";
    this.line(this.op(terminator, this.resized(results, yielded), []));
    this.indent = outer;
  }

  private copy(stem: string, tensor: Tensor): Value {
    return { ...this.extra(stem, this.module.typeOf(tensor)), tensor };
  }

  /**
   * Casts values to the types of these tensors, since the runtime resizes what enters or leaves a subgraph.
   * A value of another stored type gets no cast, and so is reported, unless the op `retypes` tensors too.
   */
  private resized(values: readonly Value[], tensors: readonly Tensor[], retypes = false): Value[] {
    return values.map((value, at) => {
      const to = tensors[at];
      if (!to || !value.tensor || (!retypes && value.tensor.type !== to.type) || value.type === this.module.typeOf(to))
        return value;
      const result = this.copy("resized", to);
      this.line(this.op("builtin.unrealized_conversion_cast", [value], [result]));
      return result;
    });
  }
}
