import { rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../diagnostics/user-error.ts";
import { errorCode } from "./file-errors.ts";
import { explainingWriteErrors, prepareToWrite } from "./write-atomically.ts";

const RETRY_MILLISECONDS = 25;
/** A lock is held only to read and write one small file, so one that lasts longer was left by a run that was killed. */
const MOST_RETRIES = 200;

function tryToCreate(lock: string): boolean {
  try {
    writeFileSync(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** Runs `change` while no other run changes the file. */
export async function whileLocked<Result>(path: string, change: () => Result): Promise<Result> {
  const lock = `${prepareToWrite(path)}.lock`;
  for (let retries = 0; !explainingWriteErrors(path, () => tryToCreate(lock)); retries++) {
    if (retries === MOST_RETRIES) throw new UserError(`another run is writing ${path}; if none is, delete ${lock}`);
    await sleep(RETRY_MILLISECONDS);
  }
  try {
    return change();
  } finally {
    rmSync(lock, { force: true });
  }
}
