import { builtinDialects } from "../../dialects/dialects.ts";
import { HLO_SEEDS } from "./hlo-seeds.ts";
import type { Judge } from "./judge.ts";
import { programText, type Specimen } from "./specimen.ts";
import { tableSeeds } from "./table-seeds.ts";
import { TF_SEEDS } from "./tf-seeds.ts";
import {
  elementVariations,
  HLO_ELEMENTS,
  HLO_STARTING_POINTS,
  replaceElement,
  shapeVariations,
  TF_ELEMENTS,
} from "./variations.ts";
import { mhloTwins, specimenOf } from "./written-seeds.ts";

export interface Program {
  readonly op: string;
  /** What sets it apart from a program that the real verifier accepts. */
  readonly varies: "elements" | "shapes";
  readonly text: string;
}

function accepted(specimens: readonly Specimen[], judge: Judge): Specimen[] {
  const verdicts = judge(specimens.map(programText));
  return specimens.filter((_, at) => verdicts[at] === null);
}

/** Every written seed that the verifier accepts and, for an op without one, the first such guess from its table. */
export function findSeeds(ops: readonly string[], judge: Judge, suits = (_: Specimen) => true): Specimen[] {
  const specimens = [...TF_SEEDS, ...HLO_SEEDS].map(specimenOf);
  const twins = specimens.filter(({ op }) => op.startsWith("stablehlo.")).flatMap(mhloTwins);
  const written = [...specimens, ...twins].filter(({ op }) => ops.includes(op));
  const guessed = ops.flatMap((op) => {
    const facts = builtinDialects.op(op);
    return facts ? tableSeeds(op, facts) : [];
  });
  const legal = accepted([...written, ...guessed].filter(suits), judge);
  return legal.filter((seed) => written.includes(seed) || legal.find(({ op }) => op === seed.op) === seed);
}

/** TensorFlow lets any use of an op that it lacks through, even one with four empty regions. */
export function unknownToVerifier(ops: readonly string[], judge: Judge): string[] {
  const verdicts = judge(ops.map((op) => `"${op}"() ({}, {}, {}, {}) : () -> ()`));
  return ops.filter((_, at) => verdicts[at] === null);
}

/** Programs for each of the ops that can be built. */
export function generatePrograms(dialect: string, ops: readonly string[], judge: Judge): Program[] {
  const seeds = findSeeds(ops, judge);
  const [elements, startingPoints] = dialect === "tf" ? [TF_ELEMENTS, []] : [HLO_ELEMENTS, HLO_STARTING_POINTS];
  const moved = seeds.flatMap((seed) => startingPoints.map((element) => replaceElement(seed, "f32", element)));
  const programs = new Map<string, Program>();
  const add = (varies: Program["varies"], specimens: readonly Specimen[]) => {
    for (const specimen of specimens) {
      const text = programText(specimen);
      if (!programs.has(text)) programs.set(text, { op: specimen.op, varies, text });
    }
  };
  for (const seed of [...seeds, ...accepted(moved, judge)])
    add("elements", [seed, ...elementVariations(seed, elements)]);
  for (const seed of seeds) add("shapes", shapeVariations(seed));
  return [...programs.values()];
}
