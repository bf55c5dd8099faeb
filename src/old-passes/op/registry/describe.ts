import type { BoundValue } from "../../../dialects/tf-registry-binding.ts";

/** Such as "operand `x`" or "operand `values[1]`". */
export function describeBound({ argument, part, position }: BoundValue): string {
  const name = argument.countAttribute ? `${argument.name}[${position}]` : argument.name;
  return `${"operand" in part ? "operand" : "result"} \`${name}\``;
}
