// Compiles src/ and grader/ into a fresh dist/, and bundles them.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

rmSync(inProject("dist"), { recursive: true, force: true });
const compiler = [inProject("node_modules/typescript/bin/tsc"), "-p", inProject("tsconfig.json")];
const { status } = spawnSync(process.execPath, compiler, { stdio: ["ignore", 2, 2] });
if (status !== 0) process.exit(status ?? 1);
chmodSync(inProject("dist/src/cli/main.js"), 0o755);

// Elsewhere the package's name leads to the bundle. These labs must share the modules of the engine beside them.
for (const path of readdirSync(inProject("dist/grader"), { recursive: true }).filter((name) => name.endsWith(".js"))) {
  const file = inProject(`dist/grader/${path}`);
  const api = `${"../".repeat(path.split(/[\\/]/).length)}src/index.js`;
  writeFileSync(file, readFileSync(file, "utf8").replaceAll('from "pilas-grade"', `from "${api}"`));
}
await import("./bundle.js");
