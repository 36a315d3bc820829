import { cpSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withCompiler } from "../pascal/support.js";
import { findProgram } from "../support/browser.js";
import { CLI, pilasGrade, ROOT, run, temporaryFolder } from "../support/cli.js";

const REFERENCE = join(ROOT, "reference/pilas/pascal");
const ONE_CHECK = ["--only", "vector.vacia"];
const REFUSED = { status: 2, stderr: expect.stringContaining("--allow-unsandboxed") };
const env = { PILAS_GRADE_BWRAP: "/no/such/program", PILAS_GRADE_CACHE: temporaryFolder() };

const check = (path) => pilasGrade(["check", path, ...ONE_CHECK], { env });

function withWork(folder = temporaryFolder()) {
  cpSync(REFERENCE, folder, { recursive: true });
  return folder;
}

async function ownFolder() {
  const folder = join(temporaryFolder(), "lab");
  await pilasGrade(["init", folder, "--language", "pascal"], { env });
  return withWork(folder);
}

withCompiler("without a sandbox", () => {
  it.each(["check", "play", "pack"])("%s runs no unknown folder", async (command) => {
    expect(await pilasGrade([command, REFERENCE], { env, cwd: temporaryFolder(), input: "y\n" })).toMatchObject(
      REFUSED,
    );
  });

  it("runs a folder that init made, but not its zip, its copy or another in its place", async () => {
    const [folder, copy] = [await ownFolder(), temporaryFolder()];
    expect((await check(folder)).status).toBe(0);
    expect((await pilasGrade(["play"], { env, cwd: folder, input: "N\n1\n" })).status).toBe(0);
    expect((await pilasGrade(["pack", "--output", "work.zip"], { env, cwd: folder })).status).toBe(0);
    expect(await check(join(folder, "work.zip"))).toMatchObject(REFUSED);
    cpSync(folder, copy, { recursive: true });
    expect(await check(copy)).toMatchObject(REFUSED);
    renameSync(folder, `${folder}.old`);
    mkdirSync(folder);
    expect(await check(withWork(folder))).toMatchObject(REFUSED);
  });

  it("init does not vouch for code that was there before", async () => {
    const folder = withWork();
    await pilasGrade(["init", folder, "--language", "pascal"], { env });
    expect(await check(folder)).toMatchObject(REFUSED);
  });

  it.runIf(process.platform === "linux" && findProgram("script"))(
    "asks on a terminal, and remembers a yes",
    async () => {
      const folder = withWork();
      const command = ["node", CLI, "check", folder, ...ONE_CHECK].join(" ");
      const answer = (input) => run("script", ["-qec", command, "/dev/null"], { env, input });
      expect(await answer("\n")).toMatchObject({ status: 2, stdout: expect.stringContaining("your own? [y/N]") });
      expect((await answer("y\n")).status).toBe(0);
      expect((await check(folder)).status).toBe(0);
    },
  );

  it("a handout's launcher runs its own folder, and no other", async () => {
    const [zip, cwd] = [join(temporaryFolder(), "lab.zip"), temporaryFolder()];
    const { stdout } = await pilasGrade(["handout", "--output", zip, "--language", "pascal"]);
    expect(stdout).toContain("Free Pascal");
    await run("unzip", ["-q", zip], { cwd });
    expect((await run("./pilas-grade", ONE_CHECK, { cwd: withWork(cwd), env })).status).toBe(0);
    expect(await run("./pilas-grade", [REFERENCE, ...ONE_CHECK], { cwd, env })).toMatchObject(REFUSED);
    expect(await check(cwd)).toMatchObject(REFUSED);
  });
});
