// The tests that need no build: those that start neither the command, a worker nor a browser.
// Where they name dist/, they get the source.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { defineConfig } from "vitest/config";

const ROOT = fileURLToPath(new URL(".", import.meta.url)).replaceAll("\\", "/");
const NEEDS_A_BUILD = /\b(pilasGrade|CLI|Grader|WorkerPool|npm)\b|\/(grading|batch|browser|watching)\.js"/;

const tests = readdirSync(`${ROOT}test`, { recursive: true })
  .map((path) => `test/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".test.js") && !NEEDS_A_BUILD.test(readFileSync(ROOT + path, "utf8")));

const fromSource = {
  name: "from-source",
  enforce: "pre",
  resolveId(id) {
    const built = id === "pilas-grade" ? "src/index" : /\/dist\/((?:src|grader)\/.*)\.js$/.exec(id)?.[1];
    return built && existsSync(`${ROOT}${built}.ts`) ? `${ROOT}${built}.ts` : undefined;
  },
  // A module finds the package's files from where its build lies.
  transform(code, id) {
    if (![`${ROOT}src/`, `${ROOT}grader/`].some((folder) => id.startsWith(folder))) return undefined;
    const url = pathToFileURL(id.replace(ROOT, `${ROOT}dist/`)).href;
    return code.replace(/(?<!")import\.meta\.url/g, JSON.stringify(url));
  },
};

export default defineConfig({
  plugins: [fromSource],
  test: { include: tests, maxWorkers: "100%", testTimeout: 60_000 },
});
