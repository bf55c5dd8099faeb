import { unwatchFile, watchFile } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../diagnostics/user-error.ts";
import { CONFIG_NAME, type Input, planRun, type RunOptions } from "../workspace/plan-run.ts";
import { STDIN } from "../workspace/read-source.ts";

/** Not every editor reports changes to files, so the server looks for itself. */
const POLL_MILLISECONDS = 400;

/** The settings of a document, or why it has none. Undefined for one that its config ignores. */
type Outcome = Input | UserError | undefined;

/** A document that is no file, such as an unsaved one, counts as being in the current folder. */
function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri);
  } catch {
    return resolve("untitled.mlir");
  }
}

function configsAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [join(folder, CONFIG_NAME), ...configsAbove(folder)];
}

/** Finds the settings of each open document as the command line would, and watches the files that they come from. */
export class Configs {
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private readonly watched = new Set<string>();

  constructor(
    private readonly options: RunOptions,
    private readonly onChange: () => void,
  ) {}

  of(uri: string): Promise<Outcome> {
    const outcome = this.outcomes.get(uri) ?? this.read(pathOf(uri));
    this.outcomes.set(uri, outcome);
    return outcome;
  }

  readonly changed = (): void => {
    this.outcomes.clear();
    this.onChange();
  };

  close(uri: string): void {
    this.outcomes.delete(uri);
    if (this.outcomes.size > 0) return;
    for (const path of this.watched) unwatchFile(path);
    this.watched.clear();
  }

  private async read(path: string): Promise<Outcome> {
    const { options } = this;
    if (options.config === undefined) configsAbove(path).forEach(this.watch);
    try {
      const { inputs } = await planRun([STDIN], { ...options, stdinPath: path, onSettingsFile: this.watch });
      return inputs[0];
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  }

  private readonly watch = (file: string): void => {
    const path = resolve(file);
    if (this.watched.has(path)) return;
    this.watched.add(path);
    watchFile(path, { interval: POLL_MILLISECONDS, persistent: false }, (now, before) => {
      // Node also calls this once for a file that is not there.
      if (now.ino !== 0 || before.ino !== 0) this.changed();
    });
  };
}
