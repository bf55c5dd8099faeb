// Built as CommonJS, like the file in bin/: Node's loader of ES modules would add milliseconds to every start.
import { pathToFileURL } from "node:url";
import { loadBundle } from "./load-bundle.ts";

/** Exported for the build, which writes the code cache after a first run. */
export const loaded = loadBundle(pathToFileURL(__filename), require);

loaded.bundle.loadCommand().main();
