import { readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";

// The bundle's folder is CommonJS, but for this one module.
const API_URL = new URL(import.meta.url.endsWith(".cjs") ? "../index.mjs" : "../index.js", import.meta.url).href;
const REQUIRED = /\brequire\((["'])([^"'\n]+)\1\)/g;

// Each file is a function, which runs once all that it imports has.
const LOADER = `
const loaded = new Map();
async function load(id) {
  if (typeof id === "string") return import(id).then((exported) => ({ __esModule: true, ...exported }));
  if (loaded.has(id)) return loaded.get(id).exports;
  const module = { exports: {} };
  loaded.set(id, module);
  const [run, links] = files[id];
  const imported = new Map();
  for (const [specifier, target] of links) imported.set(specifier, await load(target));
  await run(module, module.exports, (specifier) => imported.get(specifier));
  return module.exports;
}
const main = await load(0);
export default main.__esModule ? main.default : main;`;

/**
 * An outside lab as one module, since Node 20 cannot import TypeScript.
 * Its "pilas-grade" is this running copy, wherever the lab lies and whatever is installed beside it.
 */
export async function bundleLab(module: string): Promise<string> {
  return `const files = [${(await link(module)).files.join(",\n")}];${LOADER}`;
}

/** The module, and every file of the lab's that it imports. */
export async function labSources(module: string): Promise<string[]> {
  return (await link(module)).paths;
}

async function link(module: string): Promise<{ paths: string[]; files: string[] }> {
  const { toCommonJs } = await import("../common/to-common-js.ts");
  const paths = [resolve(module)];
  const files: string[] = [];
  const linkTo = (specifier: string, importer: string): string | number => {
    if (specifier === "pilas-grade") return API_URL;
    if (isBuiltin(specifier)) return `node:${specifier.replace(/^node:/, "")}`;
    if (!/^[./]/.test(specifier)) return pathToFileURL(createRequire(importer).resolve(specifier)).href;
    const path = findFile(resolve(dirname(importer), specifier));
    if (!path) throw new Error(`Could not resolve "${specifier}"`);
    return paths.includes(path) ? paths.indexOf(path) : paths.push(path) - 1;
  };
  for (const path of paths) {
    try {
      const source = readFileSync(path, "utf8").replace(/^\ufeff/, "");
      const code = /\.json$/i.test(path) ? `module.exports = ${source};` : toCommonJs(source);
      const specifiers = new Set([...code.matchAll(REQUIRED)].map(([, , specifier = ""]) => specifier));
      const links = [...specifiers].map((specifier) => [specifier, linkTo(specifier, path)]);
      const body = code.replaceAll("import.meta.url", () => JSON.stringify(pathToFileURL(module).href));
      files.push(`[async (module, exports, require) => {{${body}\n}}, ${JSON.stringify(links)}]`);
    } catch (error) {
      const { loc, message } = error as Error & { loc?: { line: number } };
      throw new Error(`${path}:${loc?.line ?? 1}: ${message}`);
    }
  }
  return { paths, files };
}

function findFile(path: string): string | undefined {
  const endings = ["", ".ts", ".js", ".json", "/index.ts", "/index.js"].map((ending) => path + ending);
  return [...endings, path.replace(/js$/, "ts")].find((file) => {
    try {
      return statSync(file).isFile();
    } catch {
      return false;
    }
  });
}
