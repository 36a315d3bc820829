// Installs the dependencies if they are missing or outdated, then builds.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  execSync("npm ci --ignore-scripts --include=dev", { stdio: ["ignore", 2, 2] });
}
await import("./build.js");
