import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Cost {
  /** User and system time, of the process and its children. */
  readonly cpuSeconds: number;
  readonly wallSeconds: number;
  readonly peakMegabytes: number;
  readonly exitCode: number;
}

export type Command = readonly string[];

const LINTER = fileURLToPath(new URL("../../../bin/mlir-lint.js", import.meta.url));

export const lint = (...args: string[]): Command => [process.execPath, LINTER, "--no-config", ...args];

// Node reads those certificates at every start, which no lint needs.
const { NODE_EXTRA_CA_CERTS: _certificates, ...environment } = process.env;

/** Runs a command under GNU time, with its output in a file of the folder. */
export function measure(command: Command, folder: string): Cost {
  const report = join(folder, "time.txt");
  const output = openSync(join(folder, "output.txt"), "w");
  const run = spawnSync("time", ["-o", report, "-f", "%U %S %e %M", ...command], {
    env: environment,
    stdio: ["ignore", output, "ignore"],
  });
  closeSync(output);
  if (run.error) throw new Error(`the benchmark needs GNU time: ${run.error.message}`);
  const figures = readFileSync(report, "utf8").trim().split("\n").at(-1) ?? "";
  const [user = 0, system = 0, wallSeconds = 0, kilobytes = 0] = figures.split(" ").map(Number);
  return { cpuSeconds: user + system, wallSeconds, peakMegabytes: kilobytes / 1024, exitCode: run.status ?? -1 };
}

export const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Runs the commands in turn, several times over, so that each meets the same noise. Gives the medians. */
export function compare(commands: readonly Command[], rounds: number, folder: string, worstExit = 0): Cost[] {
  const runs = Array.from({ length: rounds }, () => commands.map((command) => measure(command, folder)));
  return commands.map((command, at) => {
    const costs = runs.flatMap((round) => round[at] ?? []);
    const exitCode = Math.max(...costs.map((cost) => cost.exitCode));
    if (exitCode > worstExit) throw new Error(`exit code ${exitCode} from: ${command.join(" ")}`);
    const middle = (figure: keyof Cost) => median(costs.map((cost) => cost[figure]));
    return {
      cpuSeconds: middle("cpuSeconds"),
      wallSeconds: middle("wallSeconds"),
      peakMegabytes: middle("peakMegabytes"),
      exitCode,
    };
  });
}

/** The command, run by a shell that repeats it or feeds it. `"$@"` in the script stands for the command. */
export const inShell = (script: string, command: Command): Command => ["sh", "-c", script, "sh", ...command];
