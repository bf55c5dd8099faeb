import type { Module, Operation, Value } from "../ast/operation.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import type { Dialects } from "../dialects/dialects.ts";
import type { Span } from "../source/span.ts";
import type { TargetName } from "../targets/target-name.ts";

/** A part of an op. The engine finds it in the text, so rules never handle syntax. */
export type OpPart = { readonly operand: number } | { readonly result: number } | { readonly attribute: string };

/** An op's name, a part of an op, the definition of a value, or any stretch of text. */
export type Place =
  { readonly op: Operation; readonly part?: OpPart } | { readonly value: Value } | { readonly span: Span };

export type Remark = Place & { readonly message: string };

export type Finding = Place & {
  /** One line that stands alone: the op, the operand by name, what was found and what is allowed. */
  readonly message: string;
  /** A few words beside the caret. */
  readonly label?: string;
  readonly related?: readonly Remark[];
  readonly notes?: readonly string[];
  /** What to change. */
  readonly help?: string;
  /** The cast or argument that brought the offending type in. */
  readonly cause?: Remark;
  /** For a milder case of the rule's fault. A severity that the user sets still wins. */
  readonly severity?: Severity;
};

export type OptionValue = number | readonly string[];
export type Options = Readonly<Record<string, OptionValue>>;

export interface RuleContext<RuleOptions = Options> {
  readonly module: Module;
  readonly dialects: Dialects;
  readonly targets: readonly TargetName[];
  readonly options: RuleOptions;
  report(finding: Finding): void;
  /** Counts an op of which nothing is known on a target. */
  uncheckedOn(target: TargetName, op: Operation): void;
}

export interface Rule<RuleOptions = Options> {
  readonly id: string;
  readonly severity: Severity;
  /** Whether it mirrors an upstream MLIR verifier, and so runs under `--preset verifier`: always, never, or with that target. */
  readonly verifier: boolean | TargetName;
  /** It runs only when one of these is named. */
  readonly targets?: readonly TargetName[];
  /** It concerns the finished program, so in a pass log only the last section is held to it. Implied by `targets`. */
  readonly runtime?: true;
  /** One sentence: what must hold. */
  readonly summary: string;
  /** What upstream does with the fault, and why it matters. */
  readonly why: string;
  /** Printed by `explain` and run by a test, with the rule's first target and these options. */
  readonly examples: { readonly failing: string; readonly passing: string; readonly options?: Partial<RuleOptions> };
  readonly options?: { readonly [Name in keyof RuleOptions]: { default: RuleOptions[Name]; description: string } };
  /** The ops that `check` sees; all when absent. A function is asked once for each name. */
  readonly ops?: readonly string[] | ((name: string, dialects: Dialects) => boolean);
  /** The ops that it selects count as checked, even where no dialect table has them. */
  readonly coversOps?: true;
  /**
   * `check` reads only the op's name, types and attributes, and no neighbour, region or value. The engine then skips
   * ops that are spelled like one that has passed.
   */
  readonly local?: true;
  /** For a rule that is not `local`: a test that is, of whether the op can have the fault at all. */
  concerns?(op: Operation, dialects: Dialects): boolean;
  /** Not called on an op that an earlier rule has found an error in: one mistake gives one finding. */
  check?(op: Operation, context: RuleContext<RuleOptions>): void;
  /** Called after every `check`. A rule with neither describes findings that the parser or the engine makes. */
  checkModule?(context: RuleContext<RuleOptions>): void;
}

/** Types a rule's options from their defaults. */
export function defineRule<RuleOptions extends Options = Record<string, never>>(rule: Rule<RuleOptions>): Rule {
  return rule as Rule;
}
