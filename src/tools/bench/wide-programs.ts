// Programs in which many parts refer to one large part. Work on the large part must not be repeated for each of them.
import { times } from "./programs.ts";

const [F32, F16, I32] = ["tensor<4xf32>", "tensor<4xf16>", "tensor<i32>"];

const listOf = (count: number, item: string | ((at: number) => string)): string =>
  times(count, typeof item === "string" ? () => item : item).replaceAll("\n", ", ");

const func = (name: string, args: string, ...body: string[]): string =>
  `func.func ${name}(${args}) {\n${body.join("\n")}\n  return\n}\n`;

const unary = (result: string, op: string, operand: string, from: string, to = from): string =>
  `  ${result} = "${op}"(${operand}) : (${from}) -> ${to}`;

function constant(count: number, element: string, item: (at: number) => string) {
  const type = `tensor<${count}x${element}>`;
  return { type, line: `  %c = "tf.Const"() <{value = dense<[${listOf(count, item)}]> : ${type}}> : () -> ${type}` };
}

function castsOfOverflows(count: number): string {
  const { type, line } = constant(count, "f32", (at) => (at % 2 ? "1.0e9" : "1.0e-12"));
  const half = `tensor<${count}xf16>`;
  const use = (at: number) =>
    `${unary(`%h${at}`, "tf.Cast", "%c", type, half)}\n${unary(`%l${at}`, "tf.Log", `%h${at}`, half)}`;
  return func("@main", "", line, times(count, use));
}

function usesOfAConstant(count: number): string {
  const { type, line } = constant(count, "f16", () => "0.0");
  const use = (at: number) =>
    `  %v${at} = "tf.${at % 2 ? "Mul" : "AddV2"}"(%x, %c) {n = ${at}} : (${type}, ${type}) -> ${type}`;
  return func("@main", `%x: ${type}`, line, times(count, use));
}

function unlikeBranches(count: number): string {
  const shapeOf = (at: number) =>
    `tensor<${[...at.toString(2).padStart(17, "0")].map((bit) => (bit === "1" ? "?x" : "1x")).join("")}f32>`;
  const branches = `branches = [${listOf(count, (at) => `@b${at}`)}], is_stateless = true`;
  const choice = `  "tf.Case"(%i, %x) <{${branches}}> : (${I32}, tensor<*xf32>) -> ()`;
  return (
    func("@main", `%i: ${I32}, %x: tensor<*xf32>`, choice) +
    times(count, (at) => func(`private @b${at}`, `%x: ${shapeOf(at)}`))
  );
}

/** An op with that many operands and results, each of which is used. */
const manyResults = (count: number, op: string, operand = "%x", attributes = ""): string[] => [
  `  %r:${count} = ${op}(${listOf(count, operand)}) ${attributes} : (${listOf(count, F16)}) -> (${listOf(count, F16)})`,
  times(count, (at) => unary(`%e${at}`, "tf.Exp", `%r#${at}`, F16)),
];

/** A function with that many arguments and results. */
const wideFunction = (
  count: number,
): string => `func.func private @wide(${listOf(count, (at) => `%a${at}: ${F16}`)}) -> (${listOf(count, F16)}) {
${times(count, (at) => unary(`%e${at}`, "tf.Exp", `%a${at}`, F16))}
  return ${listOf(count, (at) => `%e${at}`)} : ${listOf(count, F16)}
}\n`;

const wideCall = (count: number): string =>
  wideFunction(count) + func("@main", `%x: ${F16}`, ...manyResults(count, "call @wide"));

/** Only in a function with a result do the analyses ask what is needed. */
function wideCustomOp(count: number): string {
  const body = [unary("%y", "tf.Exp", "%x", F16), ...manyResults(count, '"tf.Mix"', "%y"), `  return %e0 : ${F16}`];
  return `func.func @main(%x: ${F16}) -> ${F16} {\n${body.join("\n")}\n}\n`;
}

function wideLoop(count: number): string {
  const loop = manyResults(count, '"tf.While"', "%x", "{cond = @more, body = @wide, is_stateless = true}");
  const condition = `func.func private @more(${listOf(count, F16)}) -> tensor<i1>\n`;
  return condition + wideFunction(count) + func("@main", `%x: ${F16}`, ...loop);
}

function manyCallers(count: number): string {
  const callee = `func.func private @layer(%a: ${F16}) -> ${F16} {\n${unary("%e", "tf.Exp", "%a", F16)}\n  return %e : ${F16}\n}\n`;
  const call = (at: number) =>
    `  %r${at} = call @layer(%x) : (${F16}) -> ${F16}\n${unary(`%l${at}`, "tf.Log", `%r${at}`, F16)}`;
  return callee + func("@main", `%x: ${F16}`, times(count, call));
}

function perAxisType(count: number): string {
  const type = `!q = tensor<${count}x!quant.uniform<i8:f32:0, {${listOf(count, (at) => `0.${at + 1}`)}}>>\n`;
  return (
    type +
    func(
      "@main",
      "%x: !q",
      times(count, (at) => `  %v${at} = "tfl.dequantize"(%x) {n = ${at}} : (!q) -> tensor<${count}xf32>`),
    )
  );
}

const faultyArguments = (count: number): string =>
  func(
    "@main",
    listOf(count, (at) => `%a${at}: ${F32}`),
    times(count, (at) => unary(`%n${at}`, "tf.LogicalNot", `%a${at}`, F32, "tensor<4xi1>")),
  );

/** Each is linted with `--target tflite`, which asks the most of the analyses. */
export const WIDE: Readonly<Record<string, (count: number) => string>> = {
  "casts of a constant that is out of range": castsOfOverflows,
  "uses of a constant": usesOfAConstant,
  "branches of unlike types": unlikeBranches,
  "arguments and results of a call": wideCall,
  "results of a custom op": wideCustomOp,
  "results of a loop": wideLoop,
  "callers of a function": manyCallers,
  "uses of a per-axis type": perAxisType,
  "findings that point to one long line": faultyArguments,
  "findings on one long line": (count) => faultyArguments(count).replaceAll("\n", " "),
};
