import { randomBytes } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";

const TYPE = "tensor<500x500xf32>";

/** Writes a module of constants of a megabyte each. They all differ, since bytecode stores equal ones once. */
export function writeDistinctWeights(path: string, megabytes: number): void {
  const file = openSync(path, "w");
  for (let at = 0; at < megabytes; at++) {
    const value = `dense<"0x${randomBytes(1e6).toString("hex")}"> : ${TYPE}`;
    writeFileSync(file, `%${at} = "stablehlo.constant"() <{value = ${value}}> : () -> ${TYPE}\n`);
  }
  closeSync(file);
}
