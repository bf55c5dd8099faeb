import { parentOp } from "../../../ast/navigation.ts";
import type { Block, Operation } from "../../../ast/operation.ts";
import { counted, orList } from "../../../diagnostics/wording.ts";
import type { Dialects } from "../../../dialects/dialects.ts";
import type { Scope } from "../../../dialects/evaluate-relation.ts";
import type { OpFacts, RegionSlot } from "../../../dialects/table.ts";
import { type Check, type Fault, NO_FAULTS, tableRule } from "./table-rule.ts";

const hasRegions = (facts: OpFacts): boolean => facts.regions.length > 0;

/** Only the last slot may be variadic. */
const slotOfRegion = ({ regions }: OpFacts, index: number): RegionSlot | undefined => regions[index] ?? regions.at(-1);

function regionName({ op, facts }: Scope, index: number): string {
  const slot = slotOfRegion(facts, index);
  return `region ${slot?.name && !slot.arity ? `\`${slot.name}\`` : `#${index}`} of ${op.name}`;
}

const terminatorFor = (name: string, facts: OpFacts | undefined): string | undefined =>
  name === "func.func" ? "`return`" : facts?.implicitTerminator;

const checkParent: Check = ({ op, facts: { parents = [], traits } }, dialects) => {
  const parent = parentOp(op);
  if (parent?.status !== "read" || parents.includes(parent.name)) return NO_FAULTS;
  const ending = traits.includes("IsTerminator") && terminatorFor(parent.name, dialects.op(parent.name));
  const message = `${op.name} stands in ${parent.name}, but may stand only directly in ${orList(parents)}`;
  return [
    {
      rule: "op/parent",
      op,
      message,
      help: ending ? `end ${parent.name} with ${ending}` : `move it into ${orList(parents)}`,
    },
  ];
};

function blockCountFor(facts: OpFacts, index: number, found: number): number {
  return slotOfRegion(facts, index)?.blocks ?? (found > 1 && facts.traits.includes("SingleBlock") ? 1 : found);
}

const checkBlocks: Check = (scope) => {
  const { op, facts } = scope;
  const index = op.regions.findIndex(({ blocks }, at) => blocks.length !== blockCountFor(facts, at, blocks.length));
  if (index < 0) return NO_FAULTS;
  const found = op.regions[index]?.blocks.length ?? 0;
  const wanted = blockCountFor(facts, index, found);
  const message = `${regionName(scope, index)} has ${counted(found, "block")}, but must have ${wanted}`;
  const help =
    found < wanted ? "give the region a body" : "merge the blocks, with structured control flow for branches";
  return [{ rule: "op/region-blocks", op, message, help }];
};

const checkArguments: Check = (scope) =>
  scope.op.regions.flatMap(({ blocks }, index): Fault[] => {
    const count = blocks[0]?.args.length ?? 0;
    if (count === 0) return [];
    const message = `${regionName(scope, index)} has ${counted(count, "argument")}, but may have none`;
    const help = "remove them, and use the values from outside the region directly";
    return [{ rule: "op/region-arguments", op: scope.op, message, help }];
  });

function endingFault(scope: Scope, index: number, block: Block, dialects: Dialects): Fault | undefined {
  const { op, facts } = scope;
  const last = block.ops.at(-1);
  const wanted = facts.implicitTerminator;
  if (last && (last.status !== "read" || last.name === wanted)) return undefined;
  const fault = (at: Operation, message: string): Fault => {
    const help = `end it with ${terminatorFor(op.name, facts) ?? "a terminator"}`;
    return { rule: "op/missing-terminator", op: at, message, help };
  };
  if (!last) return fault(op, `${regionName(scope, index)} has an empty block, which lacks a terminator`);
  const lastFacts = dialects.op(last.name);
  // A terminator in the wrong parent has a finding of its own.
  if (lastFacts?.parents?.includes(op.name) === false) return undefined;
  if (wanted) return fault(op, `${regionName(scope, index)} ends in ${last.name}, but must end in ${wanted}`);
  if (!lastFacts || lastFacts.traits.includes("IsTerminator")) return undefined;
  return fault(last, `a block of ${op.name} ends in ${last.name}, which is no terminator`);
}

const checkEndings: Check = (scope, dialects) => {
  let faults = NO_FAULTS;
  scope.op.regions.forEach(({ blocks }, index) => {
    for (const block of blocks) {
      const fault = endingFault(scope, index, block, dialects);
      if (fault) faults = [...faults, fault];
    }
  });
  return faults;
};

const asMain = (body: string): string => `func.func @main(%x: tensor<i1>) {\n${body}\n}`;
const ifRegion = (thenBody: string): string =>
  asMain(
    `  "tf.IfRegion"(%x) ({\n${thenBody}\n  }, {\n    "tf.Yield"() : () -> ()\n  }) {is_stateless = true} : (tensor<i1>) -> ()\n  return`,
  );
const YIELD = '    "tf.Yield"() : () -> ()';

export const structureRules = [
  tableRule(
    {
      id: "op/parent",
      summary: "An op that belongs to another, such as a terminator, must stand directly inside it.",
      why: "The verifier rejects the op. Each kind of region has a terminator of its own, and `return` ends only a function.",
      examples: { failing: ifRegion("    func.return"), passing: ifRegion(YIELD) },
    },
    { check: checkParent, selects: (facts) => facts.parents !== undefined, structural: true },
  ),
  tableRule(
    {
      id: "op/region-blocks",
      summary: "A region must have the number of blocks that the op's definition asks for.",
      why: "The verifier rejects the op. The regions of TensorFlow and StableHLO ops hold exactly one block.",
      examples: { failing: ifRegion(`${YIELD}\n  ^second:\n${YIELD}`), passing: ifRegion(YIELD) },
    },
    { check: checkBlocks, selects: hasRegions, structural: true },
  ),
  tableRule(
    {
      id: "op/region-arguments",
      summary: "The regions of an op that passes them nothing must have no arguments.",
      why: "The verifier rejects the op. Such a region uses the values around it directly.",
      examples: { failing: ifRegion(`  ^entry(%y: tensor<i1>):\n${YIELD}`), passing: ifRegion(YIELD) },
    },
    { check: checkArguments, selects: (facts) => facts.traits.includes("NoRegionArguments"), structural: true },
  ),
  tableRule(
    {
      id: "op/missing-terminator",
      summary: "Each block must end in a terminator, and in the one that its op names.",
      why: "The verifier rejects the block. Even a function that returns nothing ends in `return`.",
      examples: {
        failing: asMain('  "tf.NoOp"() : () -> ()'),
        passing: asMain('  "tf.NoOp"() : () -> ()\n  return'),
      },
    },
    {
      check: checkEndings,
      selects: (facts) => hasRegions(facts) && !facts.traits.includes("NoTerminator"),
      structural: true,
    },
  ),
  tableRule(
    {
      id: "op/misplaced-terminator",
      summary: "A terminator must be the last op of its block.",
      why: "The verifier rejects the op: nothing after it could run.",
      examples: {
        failing: asMain('  return\n  "tf.NoOp"() : () -> ()\n  return'),
        passing: asMain('  "tf.NoOp"() : () -> ()\n  return'),
      },
    },
    {
      check({ op }) {
        if (op.parent?.ops.at(-1) === op || op.parent?.ops.at(-1)?.status === "faulty") return NO_FAULTS;
        const message = `${op.name} is a terminator, but is not the last op of its block`;
        return [
          { rule: "op/misplaced-terminator", op, message, help: "move it to the end, or remove the ops after it" },
        ];
      },
      selects: (facts) => facts.traits.includes("IsTerminator"),
      structural: true,
    },
  ),
];
