#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { dirname, join } = require("node:path");

const root = dirname(__dirname);
if (existsSync(join(root, "dist/bundle.js"))) require("../dist/cli.cjs");
else {
  // npm can be told not to run the script that builds a package, and from version 12 it is by default.
  const remedy = existsSync(join(root, "src"))
    ? `run "npm ci && npm run bundle" in ${root}`
    : 'in a checkout, run "npm ci && npm pack", and install the tarball that this writes';
  console.error(`mlir-lint: this copy has not been built; ${remedy}`);
  process.exitCode = 2;
}
