import type { Module, Operation } from "../ast/operation.ts";
import type { Severity } from "../diagnostics/diagnostic.ts";
import type { Dialects } from "../dialects/dialects.ts";
import type { OpView } from "../dialects/op-view.ts";
import type { TargetName } from "../targets/target-name.ts";
import type { Finding, Findings } from "./finding.ts";

/**
 * An op meets the rules stage by stage, and its first error ends its checks, so one mistake gives one finding.
 * The first four stages are what upstream's parser and verifiers do, and make up `--preset verifier`.
 */
export const STAGES = [
  /** The reader, the parser or the engine makes the findings. The rule only describes them. */
  "reading",
  /** The numbers of operands, results, regions and successors. */
  "structure",
  /** The types and attributes that the op's definition declares. */
  "types",
  /** All else that an upstream verifier rejects. */
  "verifier",
  /** What passes the verifiers, and then fails or misbehaves when it is loaded or run. */
  "runtime",
  /** What fails or misbehaves on a named target. */
  "target",
  /** What runs, but loses precision or goes against the user's config. */
  "advice",
] as const;

export type Stage = (typeof STAGES)[number];

export type OptionValue = number | readonly string[];
export type Options = Readonly<Record<string, OptionValue>>;

export interface RuleContext<RuleOptions = unknown> {
  readonly dialects: Dialects;
  readonly targets: readonly TargetName[];
  readonly options: RuleOptions;
  /** Reads any op of the module. */
  viewOf(op: Operation): OpView;
  /** The module that an op holds in a string, if it could be read. */
  embeddedIn(op: OpView): Module | undefined;
  /** Counts an op of which nothing is known on a target. */
  uncheckedOn(target: TargetName, op: OpView): void;
}

/** Looks at one op. It stays silent on whatever is unknown, and never throws to give up. */
export type Check<RuleOptions = unknown> = (op: OpView, context: RuleContext<RuleOptions>) => Findings;

/** The checks of one op. Those of a list run in turn, until one finds something. */
export type OpChecks<RuleOptions = unknown> = Check<RuleOptions> | readonly Check<RuleOptions>[];

/** A file of an upstream project, such as `litert:tflite/kernels/add.cc`. The rule's page links to it. */
export type Reference =
  `${"llvm" | "tensorflow" | "litert" | "stablehlo" | "shardy" | "xla" | "tflite-micro"}:${string}`;

export interface Rule<RuleOptions = Options> {
  /** Also the path of its source under `passes/`, of its fixture and of its page. */
  readonly id: string;
  readonly severity: Severity;
  readonly stage: Stage;
  /** Upstream runs this verifier only for one target, so `--preset verifier` has it only with that target. */
  readonly verifierFor?: TargetName;
  /** It runs only when one of these is named. Every rule of the stage `target` has them, and no other. */
  readonly targets?: readonly TargetName[];
  /** It concerns the finished program, so in a pass log only the last dump is held to it. Implied by `targets`. */
  readonly finishedOnly?: true;
  /** It holds an op to the converter's types, so it leaves those of a .tflite file to the rules about their kernels. */
  readonly yieldsToKernels?: true;
  /** One sentence: what must hold. */
  readonly summary: string;
  /** What upstream does with the fault, and why it matters. */
  readonly why: string;
  readonly references?: readonly Reference[];
  /** Printed by `explain` and run by a test, with the rule's first target and these options. */
  readonly examples: { readonly failing: string; readonly passing: string; readonly options?: Partial<RuleOptions> };
  readonly options?: { readonly [Name in keyof RuleOptions]: { default: RuleOptions[Name]; description: string } };
  /** By full op name. A rule whose ops come from a table gives a function, which is asked once for each name. */
  readonly checks?:
    | Readonly<Record<string, OpChecks<RuleOptions>>>
    | ((name: string, dialects: Dialects) => OpChecks<RuleOptions> | undefined);
  /** The ops that it has checks for count as checked, even where no dialect table has them. */
  readonly coversOps?: true;
  /** For a rule about a whole module. Each finding says where it is. */
  checkModule?(module: Module, context: RuleContext<RuleOptions>): Iterable<Finding>;
}

/** The only way to make a rule. It types the rule's options from their defaults. */
export function defineRule<RuleOptions extends Options = Record<string, never>>(rule: Rule<RuleOptions>): Rule {
  return rule as unknown as Rule;
}

/** What a rule checks on the ops of one name. Empty where it does not concern them. */
export function checksFor({ checks }: Rule, name: string, dialects: Dialects): readonly Check<Options>[] {
  if (typeof checks === "function") return [checks(name, dialects) ?? []].flat();
  return checks && Object.hasOwn(checks, name) ? [checks[name] ?? []].flat() : [];
}

/** Whether it runs under `--preset verifier`: always, never, or with that target. */
export const mirrorsVerifier = ({ stage, verifierFor }: Rule): boolean | TargetName =>
  verifierFor ?? STAGES.indexOf(stage) <= STAGES.indexOf("verifier");
