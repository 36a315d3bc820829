// Compiles src/ and grader/ into a fresh dist/.
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

rmSync(inProject("dist"), { recursive: true, force: true });
const compiler = [inProject("node_modules/typescript/bin/tsc"), "-p", inProject("tsconfig.json")];
const { status } = spawnSync(process.execPath, compiler, { stdio: ["ignore", 2, 2] });
if (status !== 0) process.exit(status ?? 1);
chmodSync(inProject("dist/src/cli/main.js"), 0o755);
