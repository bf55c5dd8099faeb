import type { Rule } from "../../rule.ts";
import { calleeForm, undefinedCalleeRule } from "./callees.ts";
import { constantType } from "./constant.ts";
import { branchType, loopCondition, loopType } from "./control-flow.ts";
import { deviceStructure, deviceType } from "./device.ts";
import { executorStructure, executorType } from "./executor.ts";
import { handleSubtype } from "./handles.ts";
import { savedModelAttribute } from "./saved-model/attribute.ts";
import { savedModelType } from "./saved-model/bound-inputs.ts";
import { savedModelExport, savedModelInitializer } from "./saved-model/exports.ts";
import { tfAttribute } from "./tensors/attribute.ts";
import { tfAxis } from "./tensors/axis.ts";
import { tfElementType } from "./tensors/element-type.ts";
import { tfOperandShape } from "./tensors/operand-shape.ts";
import { tfOperandValue } from "./tensors/operand-value.ts";
import { tfRank } from "./tensors/rank.ts";
import { tfResultShape } from "./tensors/result-shape.ts";
import { tfValueCount } from "./tensors/value-count.ts";

/** The verifiers that TensorFlow writes in C++. Types come first; of the rest, each relies on those before it. */
export const tfRules: readonly Rule[] = [
  constantType,
  handleSubtype,
  tfElementType,
  undefinedCalleeRule,
  calleeForm,
  branchType,
  loopCondition,
  loopType,
  tfRank,
  tfAttribute,
  tfAxis,
  tfValueCount,
  tfOperandShape,
  tfOperandValue,
  tfResultShape,
  executorStructure,
  executorType,
  deviceStructure,
  deviceType,
  savedModelAttribute,
  savedModelType,
  savedModelExport,
  savedModelInitializer,
];
