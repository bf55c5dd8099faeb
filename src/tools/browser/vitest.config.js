import { defineConfig } from "vitest/config";

// Kept apart from `npm test`, which needs no browser.
export default defineConfig({
  test: { include: ["src/tools/browser/*.browser.js"], testTimeout: 120_000, hookTimeout: 120_000 },
});
