// The command and the API share one bundle. `require` is lazy, so each initializes only the modules that it uses.
export const loadCommand = (): typeof import("../cli/main.ts") => require("../cli/main.ts");
export const loadApi = (): typeof import("../api/index.ts") => require("../api/index.ts");
