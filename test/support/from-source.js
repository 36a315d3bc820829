// A plugin that lets tests import src/ and grader/ as they are written.
import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url)).replaceAll("\\", "/");

const isSource = (path) => [`${ROOT}src/`, `${ROOT}grader/`].some((folder) => path?.startsWith(folder));

/** Source that names dist/ gets source, so that no module is loaded twice. With `hasNoBuild`, so does a test. */
export function fromSource({ hasNoBuild = false } = {}) {
  return {
    name: "from-source",
    enforce: "pre",
    resolveId(id, importer) {
      if (!hasNoBuild && !isSource(importer)) return undefined;
      const built = id === "pilas-grade" ? "src/index" : /\/dist\/((?:src|grader)\/.*)\.js$/.exec(id)?.[1];
      return built && existsSync(`${ROOT}${built}.ts`) ? `${ROOT}${built}.ts` : undefined;
    },
    // A module finds the package's files from where its build lies.
    transform(code, id) {
      if (!isSource(id)) return undefined;
      const url = pathToFileURL(id.replace(ROOT, `${ROOT}dist/`)).href;
      return code.replace(/(?<!")import\.meta\.url/g, JSON.stringify(url));
    },
  };
}
