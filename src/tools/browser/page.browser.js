import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { testProject } from "../testing/test-project.ts";
import { startChromium } from "./chromium.ts";

const DETECTOR = readFileSync(new URL("../../../fixtures/examples/detector.tflite", import.meta.url));

let browser;
beforeAll(async () => {
  browser = await startChromium();
});
afterAll(() => browser?.close());

/** Opens the page of some files. The test fails if the page logs an error, opens a dialog, or asks for anything. */
async function open(files, options = {}) {
  const { run, path } = testProject(files);
  expect(run(["report", ...Object.keys(files), "--format", "html", "--output", "page.html"]).status).toBe(0);
  const page = await browser.newPage(options);
  const url = pathToFileURL(path("page.html")).href;
  const trouble = [];
  for (const event of ["pageerror", "console", "dialog"]) page.on(event, (what) => trouble.push(`${event}: ${what}`));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  const textsOf = (selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
  return { page, textsOf };
}

test("a group opens and closes by the keyboard", async () => {
  const { page, textsOf } = await open({ "m.tflite": DETECTOR });
  await page.getByRole("button", { name: /^detector_1 / }).focus();
  await page.keyboard.press("Enter");
  await textsOf(".tile strong").toEqual(["stem_1/Relu", "boxes_1", "Mul", "scores_1"]);
  await textsOf(".tile:focus strong").toEqual(["stem_1/Relu"]);
  await textsOf(".tile.user strong").toEqual(["boxes_1", "scores_1"]);
  await page.keyboard.press("Escape");
  await textsOf(".crumbs [aria-current=true]").toEqual(["@main"]);
});

test("a search finds ops by every word, and Enter goes to the first", async () => {
  const { page, textsOf } = await open({ "m.tflite": DETECTOR });
  await page.getByRole("searchbox").fill("SCORES logistic");
  await textsOf("[role=status]").toEqual(["Found 1 op"]);
  await page.keyboard.press("Enter");
  await textsOf(".details h3").toEqual(["@main/detector_1/scores_1/Sigmoid"]);
});

test("the table of layers starts with the cause, and sorts by number and by name", async () => {
  const { page, textsOf } = await open({ "m.tflite": DETECTOR });
  const first = "#layers tbody tr:first-child button";
  await textsOf(first).toEqual(["detector_1/scores_1/Sigmoid1"]);
  await page.getByRole("button", { name: "weights" }).click();
  await textsOf(first).toEqual(["detector_1/Mul"]);
  await page.locator("#layers th button").first().click();
  await textsOf(first).toEqual(["detector_1/boxes_1/convolution"]);
  await page.locator("#layers th button").first().click();
  await textsOf(first).toEqual(["tfl.quantize"]);
});

test("a finding leads to its op on the map, where it is marked in words", async () => {
  const { page, textsOf } = await open({ "m.tflite": DETECTOR });
  await page.getByRole("button", { name: "Show on the map" }).click();
  await textsOf(".tile[aria-current=true] .marks b").toEqual(["▲ warning", "⇄ cast"]);
  await textsOf(".chart .name").toEqual(["past a limit: detector_1/scores_1/Sigmoid1"]);
});

test.each(["</script><script>alert(1)</script>", "<!--<script>", "<img src=x onerror=alert(1)>", "&lt]]></style>"])(
  "the layer name %s stays text",
  async (name) => {
    const op = `%0 = "tf.Cholesky"(%x) : (tensor<2x2xbf16>) -> tensor<2x2xbf16> loc("${name}")`;
    const { page, textsOf } = await open({ "a.mlir": `func.func @f(%x: tensor<2x2xbf16>) {\n${op}\nreturn\n}` });
    await textsOf(".tile strong").toEqual([name]);
    await textsOf(".finding .quiet").toEqual([`from layer "${name}"`]);
    expect(await page.locator("script, img").count()).toBe(2);
  },
);

test("an empty module says so, another file can be chosen, and the colours follow the system", async () => {
  const { page, textsOf } = await open({ "a.mlir": "module {}", "m.tflite": DETECTOR }, { colorScheme: "dark" });
  await textsOf("#map p").toEqual(["This module has no op that computes."]);
  await page.getByRole("combobox").selectOption("m.tflite");
  await textsOf("h1").toEqual(["m.tflite"]);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  expect(await background()).not.toBe(dark);
});
