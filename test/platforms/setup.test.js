import { symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { fillTemplate } from "../../src/platforms/template.ts";
import { findProgram } from "../support/browser.js";
import { run, temporaryFolder } from "../support/cli.js";
import { stubs } from "./stubs.js";

const BASICS = ["dirname", "uname", "sed", "mktemp", "grep", "awk", "sha256sum", "mkdir", "tar", "gzip", "cat"];

/** Runs setup.sh on a machine with no Node.js and no Pascal, whose apt-get and curl only pretend. */
async function setUpBareMachine({ gradesPascal, spoil = "" }) {
  const node = dirname(stubs({ npm: 'echo "npm $*"', "pilas-grade": "echo ready" }));
  const cwd = temporaryFolder({
    "setup.sh": fillTemplate("setup.sh", {
      programs: gradesPascal ? "fpc bwrap" : "",
      systemPackages: gradesPascal ? "fp-compiler bubblewrap" : "",
      typeCheckers: "typescript@7",
    }),
    "pilas-grade.tgz": "",
  });
  const archive = `node-v22.0.0-linux-${process.arch}.tar.gz`;
  await run("tar", ["-czf", archive, "-C", dirname(node), basename(node)], { cwd });
  await run("sh", ["-c", `sha256sum ${archive} > SHASUMS256.txt; printf '${spoil}' >> ${archive}`], { cwd });
  const bin = stubs({ "apt-get": 'echo "apt-get $*"', curl: `cat "${cwd}/\${2##*/}"` });
  for (const name of BASICS) symlinkSync(findProgram(name), join(bin, name));
  return run(findProgram("bash"), ["setup.sh"], { cwd, env: { PATH: bin, PREFIX: join(cwd, "local"), TMPDIR: cwd } });
}

describe("setup.sh, on a bare machine", () => {
  it("installs Node.js, Free Pascal, bubblewrap and the package beside it", async () => {
    const { status, stdout } = await setUpBareMachine({ gradesPascal: true });
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /apt-get install .* fp-compiler bubblewrap\nnpm install .* \.\/pilas-grade\.tgz\nnpm install .* typescript@7\nready\n$/,
    );
  });

  it("leaves Pascal out for a lab that has none", async () => {
    const { stdout } = await setUpBareMachine({ gradesPascal: false });
    expect([stdout.includes("apt-get"), stdout.endsWith("ready\n")]).toEqual([false, true]);
  });

  it("stops at a damaged download", async () => {
    const { status, stdout } = await setUpBareMachine({ gradesPascal: true, spoil: "x" });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/FAILED\n$/)]);
  });
});
