import { asDictionaries } from "../ast/attribute-queries.ts";
import type { Operation, Value } from "../ast/operation.ts";
import { memoize } from "../collections/memoize.ts";
import { registryTypeOf } from "../dialects/tf-registry-binding.ts";

const USER_NAME = "tf._user_specified_name";

export const argumentAttributes = memoize((func: Operation) => asDictionaries(func.attributes.get("arg_attrs")) ?? []);

const namesArguments = memoize((func: Operation) => argumentAttributes(func).some((own) => own?.has(USER_NAME)));

/** Whether an argument stands for a variable or a tensor that a traced function has captured: no caller passes it. */
export function isCaptured({ owner, index, type }: Value): boolean {
  const func = owner?.kind === "block" ? owner.parent.parent : undefined;
  if (func?.name !== "func.func") return false;
  const own = argumentAttributes(func)[index];
  if (own?.has("tf_saved_model.bound_input")) return true;
  if (!func.attributes.has("tf.entry_function")) return false;
  // Tracing gives names to the Python function's own parameters, and appends the captured values without names.
  return registryTypeOf(type) === "!tf_type.resource" || (namesArguments(func) && !own?.has(USER_NAME));
}
