// The attributes by which the tf_saved_model dialect marks modules, functions and their arguments.
import { asDictionaries, asString } from "../../../../ast/attribute-queries.ts";
import type { Attributes } from "../../../../ast/attributes.ts";
import { signatureOf } from "../../../../ast/navigation.ts";
import type { Operation } from "../../../../ast/operation.ts";

export const PREFIX = "tf_saved_model.";
export const SEMANTICS = `${PREFIX}semantics`;
export const UNDER_CONSTRUCTION = `${PREFIX}under_construction`;
export const EXPORTED_NAMES = `${PREFIX}exported_names`;
export const INITIALIZER_TYPE = `${PREFIX}initializer_type`;
export const INDEX_PATH = `${PREFIX}index_path`;
export const BOUND_INPUT = `${PREFIX}bound_input`;

export const GLOBAL_TENSOR = `${PREFIX}global_tensor`;
export const SESSION_INITIALIZER = `${PREFIX}session_initializer`;

const NONE: Attributes = new Map();

/** The attributes of each argument or result of a function. */
export function attributesOfEach(func: Operation, side: "argument" | "result"): Attributes[] {
  const signature = signatureOf(func);
  const written = func.attributes.get(side === "argument" ? "arg_attrs" : "res_attrs");
  if (!signature || written?.kind === "unknown") return [];
  const each = asDictionaries(written);
  return (side === "argument" ? signature.inputs : signature.results).map((_, at) => each?.[at] ?? NONE);
}

export function exportedNames(op: Operation): string[] {
  const names = op.attributes.get(EXPORTED_NAMES);
  return names?.kind === "array" ? names.items.flatMap((item) => asString(item) ?? []) : [];
}

/** A saved model with one variable, and a function that is given the rest of its signature. */
export const savedModelExample = (signature: string): string => `module attributes {${SEMANTICS}} {
  "${GLOBAL_TENSOR}"() {sym_name = "w", is_mutable, type = tensor<4xf32>, value = dense<0.0> : tensor<4xf32>} : () -> ()
  func.func @serve${signature} {
    return
  }
}`;

export const EXPORTED_EXAMPLE = `attributes {${EXPORTED_NAMES} = ["serve"]}`;
