// Follows the manual's pages on labs with the packed package, away from this repository.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { PACKAGE_FILE, packOwnPackage } from "../../dist/src/platforms/own-package.js";
import { ROOT, run, temporaryFolder } from "../support/cli.js";
import { LETTERED, NUMBERED, UNEXPLAINED } from "./jug-programs.js";

const pageOf = (name) => readFileSync(join(ROOT, `docs/${name}.md`), "utf8");
const AS_CODE = pageOf("labs-as-code");
const PAGE = [pageOf("labs"), pageOf("lab-file"), AS_CODE].join("\n");
const files = [...PAGE.matchAll(/^\*\*`(.+)`\*\*\n\n```\w+\n([\s\S]*?)^```$/gm)].map(([, path, code]) => [path, code]);
const cwd = temporaryFolder({ ...Object.fromEntries(files), "package.json": '{ "type": "module" }' });
const installed = join(cwd, "node_modules/pilas-grade");

const runInstalled = (...args) =>
  run(process.execPath, [join(installed, "dist/bundle/pilas-grade.js"), ...args], { cwd });

/** Runs a command that the page gives, with the installed package. */
function type(command, ...more) {
  expect(PAGE.split("\n")).toContain(command);
  return runInstalled(...command.split(" ").slice(1), ...more);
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
    const results = [await type("pilas-grade verify --lab listas"), await runInstalled("verify", "--lab", "otra")];
    for (const { status, stdout, stderr } of results) expect(status, stdout + stderr).toBe(0);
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
    expect(await run(process.execPath, [compiler, ...options, "cola/lab.ts", "jarra/lab.ts"], { cwd })).toMatchObject({
      status: 0,
      stdout: "",
    });
  });
});

describe("the manual's own game", () => {
  const check = (source, more) => {
    const work = temporaryFolder({ "jarra.ts": source, ...more });
    rmSync(join(cwd, "entrega"), { recursive: true, force: true });
    cpSync(work, join(cwd, "entrega"), { recursive: true });
    return report("pilas-grade check entrega --lab jarra");
  };

  it("is under 100 lines", () => {
    expect(Object.fromEntries(files)["jarra/lab.ts"].split("\n").length).toBeLessThan(100);
  });

  it.each([
    ["numbers in Spanish", NUMBERED, { fill: ["2", "$litres"], pour: ["1", "$litres"] }],
    ["letters in English, after a name", LETTERED, { start: ["Ana"], fill: ["a", "$litres"], pour: ["p", "$litres"] }],
    ["keys that it does not explain", UNEXPLAINED, { fill: ["+", "$litres"], pour: ["-", "$litres"] }],
  ])("follows a student with %s", async (_, source, keys) => {
    expect(await check(source)).toMatchObject({ score: 10, review: [], keys: { keys } });
  });

  it("names a known mistake at its line, and charges only the game that meets it", async () => {
    const { checks, review } = await check(NUMBERED.replace("Math.min(10, nivel + litros)", "nivel + litros"));
    expect(review).toEqual([]);
    expect(checks.slice(0, 2)).toMatchObject([
      { id: "jarra.nivel", status: "pass" },
      {
        status: "fail",
        message: "After move 2, the level is 15, not 10.",
        hint: "What does not fit is spilt.",
        location: { file: "jarra.ts", line: 12 },
      },
    ]);
  });

  it.each([
    ["does not build", `${NUMBERED}}`],
    ["crashes", NUMBERED.replace("Nivel(nivel)", "Nivel(nivel.litros.length)")],
    ["ends after one move", NUMBERED.replace("Nivel(nivel);", "Nivel(nivel); break;")],
  ])("gives nothing to a program that %s", async (_, source) => {
    expect(await check(source)).toMatchObject({ score: 0 });
  });

  it("fails options that do each other's work, whatever the student's keys file says", async () => {
    const crossed = NUMBERED.replace('opcion === "2"', 'opcion === "1"');
    const excuse = { "keys.yaml": "schemaVersion: 1\nkeys:\n  fill: [1, $litres]\n  pour: [2, $litres]\n" };
    for (const more of [{}, excuse]) {
      const { checks } = await check(crossed, more);
      expect(checks.slice(0, 2)).toMatchObject([{ status: "fail" }, { status: "fail" }]);
    }
  });

  it("leaves to a person a program that it cannot follow, until a keys file shows the way in", async () => {
    const locked = NUMBERED.replace("let nivel", 'while (Number(Leer()) !== 7 * 613) Escribir("Clave:");\nlet nivel');
    const { checks, review } = await check(locked);
    expect(checks.slice(0, 2)).toMatchObject([{ status: "skip" }, { status: "skip" }]);
    expect(review[0]).toContain("provisional");
    expect(await check(locked, { "keys.yaml": "schemaVersion: 1\nkeys:\n  start: [4291]\n" })).toMatchObject({
      score: 10,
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

describe("the public API", () => {
  const exported = async () => {
    const script = 'console.log(Object.keys(await import("pilas-grade")).join())';
    return (await run(process.execPath, ["--input-type=module", "-e", script], { cwd })).stdout.trim().split(",");
  };

  it("has at most 50 values, which the manual's table names", async () => {
    const table = AS_CODE.slice(AS_CODE.indexOf("| Job")).split("\n\n")[0];
    const documented = [...table.matchAll(/`(\w+)`/g)].map(([, name]) => name);
    expect(documented.toSorted()).toEqual((await exported()).toSorted());
    expect(documented.length).toBeLessThanOrEqual(50);
  });

  it("gives an example of each in its declarations", async () => {
    const declarations = readFileSync(join(installed, "dist/src/index.d.ts"), "utf8");
    const withExample = [...declarations.matchAll(/@example[\s\S]*?\*\/\s*(?:export \{ )?(\w+)/g)].map(
      ([, name]) => name,
    );
    expect(withExample.toSorted()).toEqual((await exported()).toSorted());
  });
});
