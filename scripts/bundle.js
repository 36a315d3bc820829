// Joins dist/src, dist/grader and every library that they use into dist/bundle, which is all the code in the package.
// Source may load a library with `import`, `import("name")` or `createRequire(import.meta.url)("name")`, and find one
// of a library's files with `createRequire(import.meta.url).resolve("name/file")`.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");
// As deep as dist/src/common, so that a path relative to a module still leads to the package's root.
const ENGINE = join(DIST, "bundle/engine");
const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const COMMON = { bundle: true, platform: "node", target: "node20", absWorkingDir: ROOT, logLevel: "error" };

const copied = [];

/** Turns what finds a library at run time into what finds it in the bundle. */
function inline(source) {
  return source
    .replace(/createRequire\(import\.meta\.url\)\("/g, 'require("')
    .replace(/createRequire\(import\.meta\.url\)\.resolve\("([^"]+)"\)/g, (call, specifier) => {
      if (Object.hasOwn(peerDependencies, specifier.split("/")[0])) return call;
      const file = createRequire(import.meta.url).resolve(specifier);
      copyFileSync(file, join(ENGINE, basename(file)));
      copied.push(`node_modules/${specifier}`);
      return `require("node:url").fileURLToPath(new URL(${JSON.stringify(basename(file))}, import.meta.url))`;
    })
    .replace(/\bawait import\((?!")/g, "await __import(");
}

async function bundleEngine(entries) {
  const table = entries.map((path) => `${JSON.stringify(path)}: () => require(${JSON.stringify(`./${path}`)})`);
  const { outputFiles, metafile } = await build({
    ...COMMON,
    stdin: { contents: `module.exports = { ${table.join(", ")} };`, resolveDir: DIST },
    // Its CommonJS build hides its own files from a bundler.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    format: "cjs",
    write: false,
    metafile: true,
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: "none",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__url" },
    plugins: [
      {
        name: "own-code",
        setup: (bundler) =>
          bundler.onLoad({ filter: /dist[\\/](src|grader)[\\/].*\.js$/ }, ({ path }) =>
            path.startsWith(DIST) ? { contents: inline(readFileSync(path, "utf8")) } : undefined,
          ),
      },
    ],
  });
  // Regular expressions are all that esbuild leaves unescaped. In ASCII, V8 holds the source in half the memory.
  const code = outputFiles[0].text.replace(/[^\0-\x7f]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const hash = createHash("sha256").update(code).digest("hex");
  const head = `// ${hash}\n(function (require, __url, __import) { "use strict"; const module = {}, exports = {};`;
  writeFileSync(join(ENGINE, "engine.cjs"), `${head}\n${code}\nreturn module.exports; })`);
  return Object.keys(metafile.inputs);
}

function writeLicences(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (name) => readFileSync(join(ROOT, folder, name), "utf8");
    const { name, version, license } = JSON.parse(read("package.json"));
    const files = readdirSync(join(ROOT, folder)).filter((file) => /^licen[cs]e/i.test(file));
    return [`=== ${name} ${version} (${license}) ===`, ...files.map(read)].join("\n\n");
  });
  writeFileSync(join(DIST, "bundle/LICENCES.txt"), notices.join("\n\n"));
}

mkdirSync(ENGINE, { recursive: true });
const labs = readdirSync(join(DIST, "grader")).map((name) => `grader/${name}/lab.js`);
const workers = ["src/grading/worker.js", "src/class/batch-worker.js", "src/class/review/play-worker.js"];
const entries = ["src/cli/main.js", ...workers, "src/index.js", ...labs];
const [inputs, api] = await Promise.all([
  bundleEngine(entries.filter((path) => existsSync(join(DIST, path)))),
  import("../dist/src/index.js"),
  build({
    ...COMMON,
    entryPoints: ["dist/src/common/bundle.js"],
    format: "cjs",
    outfile: join(ENGINE, "load.js"),
    banner: { js: '"use strict"; const __url = require("node:url").pathToFileURL(__filename).href;' },
    define: { "import.meta.url": "__url" },
  }),
]);
writeLicences([...inputs, ...copied]);

// CommonJS, since Node takes a fifth longer to start with a module.
const write = (path, code, options) => writeFileSync(join(DIST, "bundle", path), `${code}\n`, options);
write("package.json", '{ "type": "commonjs" }');
write("pilas-grade.js", '#!/usr/bin/env node\nrequire("./engine/load.js").runCommand();', { mode: 0o755 });
for (const path of workers) write(`engine/${basename(path)}`, `require("./load.js").load("${path}");`);
write(
  "index.mjs",
  `import engine from "./engine/load.js";\nexport const { ${Object.keys(api).join(", ")} } = engine.load("src/index.js");`,
);
