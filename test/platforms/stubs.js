import { chmodSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/cli.js";

/** A `bin` folder of shell scripts that stand in for programs (name: body). */
export function stubs(programs) {
  const scripts = Object.entries(programs).map(([name, body]) => [`bin/${name}`, `#!/bin/sh\n${body}\n`]);
  const folder = temporaryFolder(Object.fromEntries(scripts));
  for (const [path] of scripts) chmodSync(join(folder, path), 0o755);
  return join(folder, "bin");
}
