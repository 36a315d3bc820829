import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll } from "vitest";

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Chromium's path, or undefined: `describe.skipIf(!CHROMIUM)`. */
export const CHROMIUM = findProgram("chromium", "chromium-browser", "google-chrome");

let launched;
afterAll(async () => (await launched)?.close());

/**
 * Opens a local file or server, with Playwright's context options (viewport, colorScheme…). `problems` collects what a
 * self-contained page never causes: script errors, dialogs and requests to the network, which are blocked.
 */
export async function openPage(path, options = {}) {
  launched ??= chromium.launch({ executablePath: CHROMIUM });
  const page = await (await launched).newPage(options);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  const address = path.startsWith("http:") ? new URL(path) : pathToFileURL(path);
  const isOutside = ({ protocol, origin }) => protocol.startsWith("http") && origin !== address.origin;
  await page.route(isOutside, (route) => {
    problems.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(address.href);
  return { page, problems };
}
