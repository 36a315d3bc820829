// The tests that need no build: those that start neither the command, a worker nor a browser.
// Where they name dist/, they get the source.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { fromSource } from "./test/support/from-source.js";

const ROOT = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");
const NEEDS_A_BUILD = /\b(pilasGrade|CLI|Grader|WorkerPool|npm)\b|\/(grading|batch|browser|watching)\.js"/;

const tests = readdirSync(`${ROOT}test`, { recursive: true })
  .map((path) => `test/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.js") && !NEEDS_A_BUILD.test(readFileSync(ROOT + path, "utf8")));

export default defineConfig({
  plugins: [fromSource({ hasNoBuild: true })],
  test: { include: tests, maxWorkers: "100%", testTimeout: 60_000 },
});
