import { createRequire } from "node:module";
import { loadBundle } from "./load-bundle.ts";

export const { lintFiles, lintText } = loadBundle(import.meta.url, createRequire(import.meta.url)).bundle.loadApi();
