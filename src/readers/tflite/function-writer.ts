import type { LineOrigin } from "../../source/generated.ts";
import type { GeneratedText } from "../binary/generated-text.ts";
import { stringLiteral, tensorType } from "../binary/literals.ts";
import { sourceOp } from "./constants.ts";
import type { Operator, Signature, Subgraph, Tensor } from "./model.ts";
import { formOf, type OpForm, type Spellings } from "./operators.ts";

export interface ModuleContext extends Spellings {
  readonly text: GeneratedText;
  subgraphAt(index: number): Subgraph;
}

interface Value {
  readonly name: string;
  readonly type: string;
  readonly tensor?: Tensor;
}

export const originOf = (subgraph: number, tensor?: Tensor, node?: number): LineOrigin => ({
  ...(tensor && { name: tensor.name || `tensor ${tensor.index}` }),
  ...(node !== undefined && { node }),
  ...(subgraph > 0 && { subgraph }),
});

const located = (tensor: Tensor | undefined): string => (tensor?.name ? ` loc(${stringLiteral(tensor.name)})` : "");
const dictionary = (entries: readonly string[]): string => (entries.length > 0 ? ` {${entries.join(", ")}}` : "");
const signatureName = (name?: string): string => (name ? ` {tfl.signature_name = ${stringLiteral(name)}}` : "");

/** Writes one subgraph as a function. The value `%7` is the subgraph's tensor 7. */
export class FunctionWriter {
  private readonly values = new Map<Tensor, Value>();
  private none: Value | undefined;
  private extraValues = 0;
  /** The operator that is being written. A constant belongs to the first that reads it. */
  private node: number | undefined;
  private indent = "    ";

  constructor(
    private readonly module: ModuleContext,
    private readonly index: number,
  ) {}

  write(signature: Signature | undefined): void {
    const { text, typeOf, symbolOf } = this.module;
    const { inputs, outputs, operators } = this.module.subgraphAt(this.index);
    const visibility = this.index === 0 || signature ? "" : "private ";
    text.line(`  func.func ${visibility}${symbolOf(this.index)}(`, originOf(this.index));
    inputs.forEach((tensor, at) => {
      const { name, type } = this.define(tensor);
      const comma = at < inputs.length - 1 ? "," : "";
      this.line(`${name}: ${type}${signatureName(signature?.inputs.get(tensor))}${located(tensor)}${comma}`, tensor);
    });
    const results = text.list(outputs.map((tensor) => typeOf(tensor) + signatureName(signature?.outputs.get(tensor))));
    const exported = signature ? ` attributes {tfl.signature_key = ${stringLiteral(signature.key)}}` : "";
    text.line(`  ) -> (${results})${exported} {`, originOf(this.index, outputs[0]));
    for (const [node, operator] of operators.entries()) {
      this.node = node;
      this.writeOperator(operator);
    }
    this.node = undefined;
    this.line(
      this.op(
        "func.return",
        outputs.map((tensor) => this.valueOf(tensor)),
        [],
      ),
      outputs[0],
    );
    text.line("  }");
  }

  private line(text: string, tensor?: Tensor): void {
    this.module.text.line(this.indent + text, originOf(this.index, tensor, this.node));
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

  private valueOf(tensor: Tensor): Value {
    const known = this.values.get(tensor);
    if (known) return known;
    const value = this.define(tensor);
    const { name, attributes } = sourceOp(tensor, value.type, this.module.text);
    this.line(this.op(name, [], [value], attributes), tensor);
    return value;
  }

  private operand(operand: OpForm["operands"][number], layer: Tensor | undefined): Value {
    if (operand && "index" in operand) return this.valueOf(operand);
    if (operand) {
      const value = this.extra("shape", tensorType([operand.length], "i32"));
      const literal = operand.length > 0 ? `[${operand.join(", ")}]` : "";
      this.line(this.op("tfl.pseudo_const", [], [value], [`value = dense<${literal}> : ${value.type}`]), layer);
      return value;
    }
    if (!this.none) {
      this.none = { name: "%none", type: "none" };
      this.line(this.op("tfl.no_value", [], [this.none], ["value"]), layer);
    }
    return this.none;
  }

  private writeOperator(operator: Operator): void {
    const { builtin, version, outputs } = operator;
    const layer = outputs[0];
    const form = formOf(operator, this.module);
    const inputs = form.operands.map((operand) => this.operand(operand, layer));
    const results = outputs.map((tensor) => this.define(tensor));
    const facts = [`tfl.builtin = "${builtin}"`, `tfl.version = ${version} : i32`, `tfl.node = ${this.node} : i32`];
    const attributes = [...form.attributes, ...facts];
    if (form.regions.length === 0) {
      // The converter describes the inside of an LSTM in a region, which the file does not keep.
      const unused = form.name === "tfl.lstm" ? " ({})" : "";
      this.line(this.head(form.name, inputs, results) + unused + this.tail(inputs, results, attributes), layer);
      return;
    }
    // The branches of a conditional see the values around them, and take no arguments.
    const captures = builtin === "IF" || builtin === "STABLEHLO_CASE";
    const operands = captures ? inputs.slice(0, 1) : inputs;
    const terminator = builtin.startsWith("STABLEHLO_") ? "stablehlo.return" : "tfl.yield";
    form.regions.forEach((callee, at) => {
      this.line(at === 0 ? `${this.head(form.name, operands, results)} ({` : "}, {", layer);
      this.writeRegion(callee, captures ? inputs.slice(1) : undefined, terminator, layer);
    });
    this.line(`})${this.tail(operands, results, attributes)}`, layer);
  }

  /** A region calls its subgraph, which other ops may share. */
  private writeRegion(
    callee: number,
    captured: readonly Value[] | undefined,
    terminator: string,
    layer?: Tensor,
  ): void {
    const { text, typeOf, symbolOf } = this.module;
    const { inputs, outputs } = this.module.subgraphAt(callee);
    const args = captured ?? inputs.map((tensor) => this.extra("in", typeOf(tensor)));
    if (!captured) this.line(`^bb0(${text.list(args.map(({ name, type }) => `${name}: ${type}`))}):`, layer);
    const outer = this.indent;
    this.indent += "  ";
    const passed = args.map((value, at) => this.resized(value, inputs[at], layer));
    const results = outputs.map((tensor) => this.extra("out", typeOf(tensor)));
    this.line(this.op("func.call", passed, results, [`callee = ${symbolOf(callee)}`]), layer);
    this.line(this.op(terminator, results, []), layer);
    this.indent = outer;
  }

  /** The runtime gives a subgraph's input the shape of what is passed, so only the stored type must agree. */
  private resized(value: Value, to: Tensor | undefined, layer?: Tensor): Value {
    if (!to || value.tensor?.type !== to.type || value.type === this.module.typeOf(to)) return value;
    const result = this.extra("resized", this.module.typeOf(to));
    this.line(this.op("builtin.unrealized_conversion_cast", [value], [result]), layer);
    return result;
  }
}
