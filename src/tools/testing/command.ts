import { fileURLToPath } from "node:url";

/** The script that starts the built command. */
export const COMMAND = fileURLToPath(new URL("../../../bin/mlir-lint.js", import.meta.url));
