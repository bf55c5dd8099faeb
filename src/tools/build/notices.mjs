// The third-party notices of the package: the libraries in the bundle, and the projects behind the fact tables.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;
const SEPARATOR = `\n\n${"=".repeat(80)}\n\n`;

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The folders of the npm packages that have code in the output, including those that only another package imports. */
function bundledPackages(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap((each) => Object.keys(each.inputs)));
  return [...new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []))].sort();
}

function packageNotice(folder) {
  const { name, version, license = "see below" } = readJson(join(folder, "package.json"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to put in the notices`);
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

function upstreamCredits() {
  const credits = Object.values(readJson("src/tables/curated/upstreams.json")).map(
    ({ name, authors, license, source }) => `${name} (${license})\n  By ${authors}\n  ${source}`,
  );
  return [
    "The fact tables and rules of mlir-lint are derived from the op definitions, source code and\n" +
      "behaviour of the projects below. Each generated table names the version that it was made from.",
    ...credits,
    "The licences are at https://www.apache.org/licenses/LICENSE-2.0 and https://llvm.org/LICENSE.txt.",
  ].join("\n\n");
}

/** The text of the notices file, given esbuild's metafile of each build. */
export const noticesFor = (metafiles) =>
  `${[
    "Third-party notices for mlir-lint\n\nThis file credits the sources of the fact tables, and then gives the licence of each bundled\nlibrary. It says nothing about the licence of mlir-lint itself.",
    upstreamCredits(),
    ...bundledPackages(metafiles).map(packageNotice),
  ].join(SEPARATOR)}\n`;
