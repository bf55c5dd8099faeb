const WIDTHS = [64, 96, 128, 192, 256, 384, 512, 768];
const LAYERS_IN_A_FUNCTION = 24;
const MAPS = `#same = affine_map<(d0, d1) -> (d0, d1)>
#column = affine_map<(d0, d1) -> (d1)>
#row = affine_map<(d0, d1) -> (d0)>
`;

/** A product, a bias with an activation, and a normalization by rows, in the spacing of MLIR's printer. */
function layer(first: number, rows: number, inputs: number, width: number): string {
  const [x, w, y] = [`tensor<${rows}x${inputs}xf32>`, `tensor<${inputs}x${width}xf32>`, `tensor<${rows}x${width}xf32>`];
  const [bias, sums] = [`tensor<${width}xf32>`, `tensor<${rows}xf32>`];
  const v = (offset: number) => `%${first + offset}`;
  const both = 'iterator_types = ["parallel", "parallel"]';
  return `    ${v(1)} = arith.constant dense_resource<__elided__> : ${w}
    ${v(2)} = arith.constant dense_resource<__elided__> : ${bias}
    ${v(3)} = tensor.empty() : ${y}
    ${v(4)} = linalg.fill ins(%cst : f32) outs(${v(3)} : ${y}) -> ${y}
    ${v(5)} = linalg.matmul ins(${v(0)}, ${v(1)} : ${x}, ${w}) outs(${v(4)} : ${y}) -> ${y}
    ${v(6)} = linalg.generic {indexing_maps = [#same, #column, #same], ${both}} ins(${v(5)}, ${v(2)} : ${y}, ${bias}) outs(${v(3)} : ${y}) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %9000 = arith.addf %in, %in_0 : f32
      %9001 = math.exp %9000 : f32
      linalg.yield %9001 : f32
    } -> ${y}
    ${v(7)} = tensor.empty() : ${sums}
    ${v(8)} = linalg.fill ins(%cst : f32) outs(${v(7)} : ${sums}) -> ${sums}
    ${v(9)} = linalg.generic {indexing_maps = [#same, #row], iterator_types = ["parallel", "reduction"]} ins(${v(6)} : ${y}) outs(${v(8)} : ${sums}) {
    ^bb0(%in: f32, %out: f32):
      %9000 = arith.addf %in, %out : f32
      linalg.yield %9000 : f32
    } -> ${sums}
    ${v(10)} = linalg.generic {indexing_maps = [#same, #row, #same], ${both}} ins(${v(6)}, ${v(9)} : ${y}, ${sums}) outs(${v(3)} : ${y}) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %9000 = arith.divf %in, %in_0 : f32
      linalg.yield %9000 : f32
    } -> ${y}
`;
}

function model(index: number): string {
  const rows = 1 + (index % 32);
  const width = (at: number) => WIDTHS[(index + 3 * at) % WIDTHS.length] ?? 1;
  const typeAt = (at: number) => `tensor<${rows}x${width(at)}xf32>`;
  const layers = Array.from({ length: LAYERS_IN_A_FUNCTION }, (_, at) =>
    layer(10 * at, rows, width(at), width(at + 1)),
  );
  return `  func.func @model_${index}(%0: ${typeAt(0)}) -> ${typeAt(layers.length)} {
    %cst = arith.constant 0.000000e+00 : f32
${layers.join("")}    return %${10 * layers.length} : ${typeAt(layers.length)}
  }
`;
}

/** A legal module of linalg ops on tensors, which mlir-opt verifies in full. */
export function linalgProgram(megabytes: number): string {
  const count = Math.ceil((megabytes * 1e6) / model(0).length);
  return `${MAPS}module {\n${Array.from({ length: count }, (_, index) => model(index)).join("")}}\n`;
}
