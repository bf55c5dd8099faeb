/** A function that returns nothing, around the lines of a rule's example. */
export const inFunction = (args: string, ...lines: string[]): string =>
  [`func.func @main(${args}) {`, ...lines.map((line) => `  ${line}`), "  return", "}"].join("\n");

/** A function that applies one op to its arguments. An operand of the form `dense<…> : type` becomes a constant. */
export function exampleOf(
  opName: string,
  operands: readonly string[],
  result: string | readonly string[],
  attributes = "",
): string {
  const values = operands.map((operand, at) => {
    const [literal, type = operand] = operand.startsWith("dense<") ? operand.split(" : ") : [];
    return { name: literal ? `%cst${at}` : `%arg${at}`, literal, type };
  });
  const args = values.flatMap(({ name, literal, type }) => (literal ? [] : `${name}: ${type}`));
  const constants = values.flatMap(({ name, literal, type }) =>
    literal ? `${name} = arith.constant ${literal} : ${type}` : [],
  );
  const [defined, results] =
    typeof result === "string" ? ["%0", result] : [`%0:${result.length}`, `(${result.join(", ")})`];
  const applied = `"${opName}"(${values.map(({ name }) => name).join(", ")})${attributes && ` {${attributes}}`}`;
  const signature = `(${values.map(({ type }) => type).join(", ")}) -> ${results}`;
  return inFunction(
    args.join(", "),
    ...constants,
    `${result.length > 0 ? `${defined} = ` : ""}${applied} : ${signature}`,
  );
}

class Pair {
  constructor(
    private readonly build: (part: string) => string,
    private readonly wrong: string,
    private readonly right: string,
  ) {}

  get failing(): string {
    return this.build(this.wrong);
  }

  get passing(): string {
    return this.build(this.right);
  }
}

/** A rule's examples, where they differ in one part. They are built on request, since a lint needs none. */
export const examplePair = (build: (part: string) => string, wrong: string, right: string) =>
  new Pair(build, wrong, right);

/** The type of most values in examples. */
export const F32 = "tensor<4xf32>";
