import { printable, printablePath } from "../report/escape.ts";

const WIDTH_OFF_TERMINAL = 120;
const NARROWEST = 80;

/** A flag decides, or else FORCE_COLOR, NO_COLOR, and whether the output is a terminal that has colours. */
export function usesColor(flag: boolean | undefined, env = process.env, isTerminal = process.stdout.isTTY): boolean {
  if (flag !== undefined) return flag;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  return !env.NO_COLOR && isTerminal === true && env.TERM !== "dumb";
}

export const outputWidth = (): number => Math.max(NARROWEST, process.stdout.columns || WIDTH_OFF_TERMINAL);

/** Says something that is no part of the report, on one line. */
export function tell(message: string): void {
  process.stderr.write(`mlir-lint: ${printable(message)}\n`);
}

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;

/** A line on a terminal's standard error that names the file in hand, once a run is long. */
export class Progress {
  private nextDraw = Date.now() + QUIET_MILLISECONDS;
  private drawn = false;

  constructor(
    private readonly total: number,
    private readonly terminal = process.stderr,
    private readonly env = process.env,
  ) {}

  /** `isSlow` says whether this file alone makes the run long. */
  show(index: number, path: string, isSlow: () => boolean): void {
    if (!this.terminal.isTTY || this.env.TERM === "dumb") return;
    if (Date.now() < this.nextDraw && !isSlow()) return;
    const line = `Linting ${index + 1} of ${this.total}: ${printablePath(path)}`;
    this.terminal.write(`\r\x1B[K${line.slice(0, (this.terminal.columns || NARROWEST) - 1)}`);
    this.nextDraw = Date.now() + REDRAW_MILLISECONDS;
    this.drawn = true;
  }

  clear(): void {
    if (this.drawn) this.terminal.write("\r\x1B[K");
    this.drawn = false;
  }
}
