import type { Severity } from "../diagnostics/diagnostic.ts";
import { mirrorsVerifier, type Rule } from "../passes/rule.ts";
import type { Settings } from "./settings.ts";

/** The severity of a rule's findings under the settings; undefined where the rule does not run. */
export function severityOf(rule: Rule, { preset, targets, severities }: Settings): Severity | undefined {
  if (rule.targets && !rule.targets.some((target) => targets.includes(target))) return undefined;
  const chosen = severities.get(rule.id);
  if (chosen) return chosen === "off" ? undefined : chosen;
  const mirrors = mirrorsVerifier(rule);
  const inVerifierPreset = typeof mirrors === "string" ? targets.includes(mirrors) : mirrors;
  return preset === "recommended" || inVerifierPreset ? rule.severity : undefined;
}

/** Whether the rule judges only a finished program. In a pass log, such a rule runs on the last section alone. */
export const concernsFinishedProgram = ({ finishedOnly, targets }: Rule): boolean => Boolean(finishedOnly || targets);
