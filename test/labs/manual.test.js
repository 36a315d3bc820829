// Follows docs/labs.md with the packed package, away from this repository.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { PACKAGE_FILE, packOwnPackage } from "../../dist/src/platforms/own-package.js";
import { ROOT, run, temporaryFolder } from "../support/cli.js";

const PAGE = readFileSync(join(ROOT, "docs/labs.md"), "utf8");
const files = [...PAGE.matchAll(/^\*\*`(.+)`\*\*\n\n```\w+\n([\s\S]*?)^```$/gm)].map(([, path, code]) => [path, code]);
const cwd = temporaryFolder({ ...Object.fromEntries(files), "package.json": '{ "type": "module" }' });
const installed = join(cwd, "node_modules/pilas-grade");

/** Runs a command that the page gives, with the installed package. */
function type(command, ...more) {
  expect(PAGE.split("\n")).toContain(command);
  const args = [...command.split(" ").slice(1), ...more];
  return run(process.execPath, [join(installed, "dist/bundle/pilas-grade.js"), ...args], { cwd });
}

async function report(command, ...more) {
  const { stdout, stderr } = await type(command, "--format", "json", ...more);
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout);
}

beforeAll(async () => {
  writeFileSync(join(cwd, PACKAGE_FILE), await packOwnPackage());
  const result = await run("npm", ["install", "--prefer-offline", "--no-audit", `./${PACKAGE_FILE}`], { cwd });
  expect(result.status, result.stderr).toBe(0);
});

describe("the manual's lab file", () => {
  it("passes verify, and so does the one that new writes for its solution", async () => {
    expect((await type("pilas-grade new otra --from listas/reference")).stdout).toContain("bolsa (type)");
    for (const more of [[], ["--lab", "otra"]]) {
      const { status, stdout, stderr } = await type("pilas-grade verify --lab listas", ...more);
      expect(status, stdout + stderr).toBe(0);
    }
  });

  it("can be mixed with checks written as code", async () => {
    const { status, stdout, stderr } = await type("pilas-grade verify --lab listas/mixta.ts");
    expect(status, stdout + stderr).toBe(0);
  });

  it("gives a copy that grades with no --lab", async () => {
    await type("pilas-grade init eva --lab listas");
    expect(await report("pilas-grade check eva")).toMatchObject({ lab: "listas", score: 0 });
    cpSync(join(cwd, "listas/reference/typescript"), join(cwd, "eva"), { recursive: true });
    expect(await report("pilas-grade check eva")).toMatchObject({ lab: "listas", score: 10 });
  });
});

describe("the manual's own lab", () => {
  it("passes verify", async () => {
    const { status, stdout, stderr } = await type("pilas-grade verify --lab cola");
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toContain("1 correct submissions get full marks");
    expect(stdout).toContain("2 wrong submissions fail where their labels say");
  });

  it("gives starter files that earn nothing and point to their TODO", async () => {
    expect((await type("pilas-grade init ana --lab cola")).stdout).toContain("HANDOUT.md");
    const { score, checks } = await report("pilas-grade check ana --lab cola");
    expect(score).toBe(0);
    expect(checks[0]).toMatchObject({ id: "cola.orden", status: "fail", location: { file: "cola.ts", line: 6 } });
  });

  it("gives its reference full marks", async () => {
    expect(await report("pilas-grade check cola/reference/typescript --lab cola")).toMatchObject({
      lab: "cola",
      score: 10,
    });
  });

  it("has no type errors against the packed declarations", async () => {
    const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
    const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", ...types];
    expect(await run(process.execPath, [compiler, ...options, "cola/lab.ts"], { cwd })).toMatchObject({
      status: 0,
      stdout: "",
    });
  });
});

describe.each([
  { lab: "pilas", games: "partidas", work: "tetris", id: "juego.espejo", call: "Anular 3" },
  { lab: "vida", games: "mundos", work: "life", id: "reglas.faro", call: "PintaCelula 2 2" },
])("a game added to $lab without code", ({ lab, games, work, id, call }) => {
  const check = `pilas-grade check ${work} --fixtures ${games}`;

  it("is refused until it is recorded, and is then a check", async () => {
    cpSync(join(ROOT, "reference", lab, "typescript"), join(cwd, work), { recursive: true });
    expect(await type(check)).toMatchObject({ status: 2, stderr: expect.stringContaining("--record") });

    const recorded = await type(`pilas-grade verify --lab ${lab} --record --fixtures ${games}`);
    expect(recorded.status, recorded.stdout + recorded.stderr).toBe(0);
    const [path] = files.find(([name]) => name.startsWith(games));
    expect(JSON.parse(readFileSync(join(cwd, path), "utf8")).trace).toContain(call);
    expect((await report(check, "--only", id)).checks).toMatchObject([{ id, status: "pass" }]);
  });
});
