import { printable, printablePath } from "../report/escape.ts";

const WIDTH_OFF_TERMINAL = 120;
const NARROWEST = 80;

/** The first of these decides: the flag, FORCE_COLOR, NO_COLOR, and whether the output is a colour terminal. */
export function usesColor(flag: boolean | undefined, env = process.env, isTerminal = process.stdout.isTTY): boolean {
  if (flag !== undefined) return flag;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  return !env.NO_COLOR && isTerminal === true && env.TERM !== "dumb";
}

export const outputWidth = (): number => Math.max(NARROWEST, process.stdout.columns || WIDTH_OFF_TERMINAL);

/** Writes a one-line message to standard error, apart from the report. */
export function tell(message: string): void {
  process.stderr.write(`mlir-lint: ${printable(message)}\n`);
}

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;

/**
 * A progress line that names the file being linted.
 * It appears only in a long run, and only if standard error is a terminal.
 */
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
