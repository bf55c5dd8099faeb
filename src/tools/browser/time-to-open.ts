// Prints how many seconds a page takes from being asked for to showing its map.
import { pathToFileURL } from "node:url";
import { startChromium } from "./chromium.ts";

const browser = await startChromium();
try {
  const page = await browser.newPage();
  const start = performance.now();
  await page.goto(pathToFileURL(process.argv[2] ?? "").href);
  await page.waitForSelector(".tile");
  console.log((performance.now() - start) / 1000);
} finally {
  await browser.close();
}
