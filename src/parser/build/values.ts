import { unknownType } from "../../ast/make-type.ts";
import type { Block, Operation, Value } from "../../ast/operation.ts";
import { typesDiffer } from "../../ast/type-difference.ts";
import { showType } from "../../ast/type-queries.ts";
import type { Type } from "../../ast/types.ts";
import { definitionSpan, groupName } from "../../ast/value-names.ts";
import type { ParserFinding } from "../faults.ts";
import type { ValueName } from "../scan/value-name.ts";
import type { Draft } from "./draft.ts";
import { NamedValues } from "./named-values.ts";

type Report = (finding: ParserFinding, op?: Draft<Operation>) => void;

interface ForwardUse {
  readonly value: Draft<Value>;
  readonly use: ValueName;
  readonly user: Draft<Operation>;
}

/** The values in scope, by name. A use that comes before its definition is resolved when the definition is read. */
export class ValueScopes {
  private defined = 0;
  /** Ops that use a value ahead of its definition. */
  readonly earlyUsers = new Set<Operation>();
  /** Names in text that was skipped, where they may have been defined. */
  readonly skippedNames = new Set<string>();
  /** The regions being read whose ops have an unknown syntax, each with the value names in its op's text. */
  readonly guessed: { readonly start: number; readonly names: ReadonlySet<string> }[] = [];
  private readonly scopes = [new NamedValues()];
  private waiting = new Map<string, ForwardUse>();
  private readonly mistyped = new Set<Value>();

  /** Values whose definition gives no type, with the use that has spelt it. */
  private readonly typedByUse = new Map<Value, ValueName>();
  /** A use of a name that is defined twice could mean either definition, so its type stays unknown. */
  private readonly ambiguous = new Set<Value>();

  /** `report` ends the checks of the op, and `mention` lets them go on. */
  constructor(
    private readonly report: Report,
    private readonly mention: Report,
  ) {}

  get isGuessing(): boolean {
    return this.guessed.length > 0;
  }

  open(): void {
    this.scopes.push(new NamedValues());
  }

  close(): void {
    this.scopes.pop();
  }

  /** Runs `read` on a function's body: what is still undefined at its end will never be defined. */
  isolated<Result>(read: () => Result): Result {
    const outer = this.waiting;
    this.waiting = new Map();
    try {
      const result = read();
      this.reportUndefined();
      return result;
    } finally {
      this.waiting = outer;
    }
  }

  find(name: ValueName): Value | undefined {
    for (let depth = this.scopes.length - 1; depth >= 0; depth--) {
      const value = this.scopes[depth]?.get(name);
      if (value) return value;
    }
    return undefined;
  }

  use(use: ValueName, type: Type, user: Draft<Operation>): Value {
    const found = this.find(use);
    if (found && (found.type === type || (found.type.kind !== "unknown" && !typesDiffer(found.type, type))))
      return found;
    if (this.mayBeArgument(use, found)) {
      return { name: use.name, type, owner: undefined, index: 0, offset: use.start };
    }
    const value = found ?? this.awaited(use, type, user);
    if (value.type.kind === "unknown") this.takeTypeOfUse(value, use, type);
    else if (typesDiffer(value.type, type)) this.reportMismatch(value, use, type, user);
    return value;
  }

  define(written: ValueName, type: Type, owner: Operation | Block, index: number): Value {
    const { name, key, start: offset } = written;
    const earlier = this.find(written);
    const forward = this.waiting.size > 0 ? this.waiting.get(key) : undefined;
    let value: Value = { name, type, owner, index, offset, serial: this.defined++ };
    if (forward) {
      this.waiting.delete(key);
      const usedAs = forward.value.type;
      value = Object.assign(forward.value, value);
      if (type.kind === "unknown") this.takeTypeOfUse(value, forward.use, usedAs);
      else if (typesDiffer(type, usedAs)) this.reportMismatch(value, forward.use, usedAs, forward.user);
    }
    const redefined = earlier && !this.isGuessing;
    if (redefined && !key.includes("#")) this.reportRedefinition(value, earlier);
    const inScope = redefined ? { ...value, type: unknownType, serial: this.defined++ } : value;
    if (redefined) this.ambiguous.add(inScope);
    this.scopes[this.scopes.length - 1]?.set(written, inScope);
    return value;
  }

  reportUndefined(): void {
    for (const { use, user } of this.waiting.values()) {
      const group = groupName(use.name);
      if (this.skippedNames.has(group)) continue;
      const span = { start: use.start, end: use.end };
      const help = group === use.name ? "define it, or correct its name" : `define ${group} with that many results`;
      this.mention({ rule: "ir/undefined-value", span, message: `${use.name} is not defined here`, help }, user);
    }
  }

  /** A region can have an argument of some name only where the text of an op around it has that name. */
  private mayBeArgument({ name }: ValueName, found: Value | undefined): boolean {
    return this.guessed.some(({ start, names }) => names.has(groupName(name)) && (!found || found.offset < start));
  }

  /** In a valid program every use has the type of the definition, so the first one that spells it tells it. */
  private takeTypeOfUse(value: Draft<Value>, use: ValueName, type: Type): void {
    if (type.kind === "unknown" || this.ambiguous.has(value)) return;
    value.type = type;
    this.typedByUse.set(value, use);
  }

  private awaited(use: ValueName, type: Type, user: Draft<Operation>): Value {
    this.earlyUsers.add(user);
    const { key } = use;
    const value = this.waiting.get(key)?.value ?? {
      name: use.name,
      type,
      owner: undefined,
      index: 0,
      offset: use.start,
    };
    if (!this.waiting.has(key)) this.waiting.set(key, { value, use, user });
    return value;
  }

  private reportMismatch(value: Value, use: ValueName, type: Type, user: Draft<Operation>): void {
    user.status = "faulty";
    // An op that already has a finding of its own may have wrong types, so a mismatch with it is not reported.
    const inDoubt =
      value.owner?.kind === "operation" && value.owner.status === "faulty" && value.owner.start < user.start;
    if (inDoubt || this.mistyped.has(value)) return;
    this.mistyped.add(value);
    const [actual, written] = [showType(value.type), showType(type)];
    const firstUse = this.typedByUse.get(value);
    const span = firstUse ? { start: firstUse.start, end: firstUse.end } : definitionSpan(value);
    const finding: ParserFinding = {
      rule: "ir/use-type",
      span: { start: use.start, end: use.end },
      message: `${use.name} has the type ${actual}, but ${user.name} uses it as ${written}`,
      label: `used as ${written}`,
      related: [{ span, message: `${value.owner && !firstUse ? "defined" : "first used"} as ${actual}` }],
      help: `write ${actual} here, or convert the value to ${written} first`,
    };
    this.report(finding, user);
  }

  private reportRedefinition(value: Value, earlier: Value): void {
    this.report({
      rule: "ir/redefined-value",
      span: definitionSpan(value),
      message: `${groupName(value.name)} is defined twice`,
      related: [{ span: definitionSpan(earlier), message: "first defined here" }],
      help: "give one of them another name",
    });
  }
}
