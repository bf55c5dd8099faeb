import { serve } from "../../lsp/server.ts";
import { runOptionsOf, type SettingsFlags } from "../settings-flags.ts";
import { VERSION } from "../version.ts";

/** Never resolves, since the editor decides when the server ends. */
export const lsp = (flags: SettingsFlags): Promise<never> => new Promise(() => serve(runOptionsOf(flags), VERSION));
