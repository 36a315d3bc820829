import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { kitLab } from "../kit/support.js";
import { CLI, pilasGrade, ROOT, run, temporaryFolder } from "../support/cli.js";

const SECRETS = /86421|97531|ANSWER_KEY/;
const reference = {
  "util.ts":
    "export function triple(n: number): number { /* ANSWER_KEY */ return 3 * n; }\nexport function opuesto(n: number): number { return -n; }",
  "eco.ts": 'import { Escribir, Leer } from "./uni-consola";\nEscribir(String(Number(Leer()) + 1)); // ANSWER_KEY',
};
const parts = `util:
  kind: functions
  functions: { triple: {}, opuesto: { hidden: true, examples: [[86421]] } }
eco:
  kind: program
  inputs: ["1\\n", "5\\n", { file: casos/largo.txt, hidden: true }]`;
const clutter = Object.fromEntries(
  [
    "old/util.ts",
    "util.ts.bak",
    "HANDOUT-answers.md",
    "ENUNCIADO.resuelto.md",
    "HANDOUT.md~",
    "notes.txt",
    "casos/util.ts",
    "fixtures/equivalent-mutants.yaml",
  ].map((path) => [path, "ANSWER_KEY"]),
);
const others = { ...clutter, "casos/largo.txt": "97531\n", "HANDOUT.md": "Do it.", "ENUNCIADO.es.pdf": "Hazlo." };
const wrapper = `import { labFromFile, pass, readJson, text } from "pilas-grade";
import { readFileSync } from "node:fs";
import { NAME } from "./lib/name.ts";
// It used to be "old/util.ts".
const parts = await labFromFile(new URL("lab.yaml", import.meta.url));
const title = readFileSync(new URL("title.txt", import.meta.url), "utf8");
export default { ...parts, checks: (context) => [...parts.checks(context), { id: NAME, title: text("casos", title), run: () => pass() }] };`;
const code = { "lab.ts": wrapper, "lib/name.ts": 'export const NAME = "util.extra";', "title.txt": "Extra" };

/** Each gives a student's folder, what the command printed, and the way that the folder is graded there. */
const WAYS = {
  async init(options, cwd) {
    const { stdout } = await pilasGrade(["init", ".", ...options], { cwd });
    return { stdout, check: () => pilasGrade(["check", "--format", "json"], { cwd }) };
  },
  async handout(options, cwd) {
    const zip = join(temporaryFolder(), "lab.zip");
    const { stdout } = await pilasGrade(["handout", "--output", zip, ...options]);
    await run("unzip", ["-q", zip], { cwd });
    return { stdout, check: () => run("./pilas-grade", ["--format", "json"], { cwd }) };
  },
  async workflow(options, cwd) {
    const { stdout } = await pilasGrade(["init", ".", "--workflow", ...options], { cwd });
    const { steps } = parse(readFileSync(join(cwd, ".github/workflows/pilas-grade.yml"), "utf8")).jobs.grade;
    const command = `${steps.at(-1).run.trim().replace("pilas-grade", `node "${CLI}"`)} --format json`;
    return { stdout, check: () => run("sh", ["-c", command], { cwd }) };
  },
};

async function give(way, options, solution) {
  const cwd = temporaryFolder();
  const { stdout, check } = await WAYS[way](options, cwd);
  const paths = readdirSync(cwd, { recursive: true }).filter(
    (path) => statSync(join(cwd, path)).isFile() && !path.startsWith(".pilas-grade/package/"),
  );
  const read = (path) => (path.endsWith(".gz") ? gunzipSync : String)(readFileSync(join(cwd, path)));
  const leaks = paths.filter((path) => SECRETS.test(path + read(path)));
  cpSync(solution, cwd, { recursive: true });
  const { stdout: json, stderr } = await check();
  expect(json, stderr).not.toBe("");
  const { score, checks } = JSON.parse(json);
  const ids = checks.map(({ id }) => id).filter((id) => !id.startsWith("estilo."));
  return { paths, leaks, unlisted: paths.filter((path) => !stdout.includes(`  ${path}\n`)), score, ids };
}

describe("students get no solution and no hidden case, all listed, in a copy that grades", () => {
  const PUBLIC = ["util.triple", "eco.caso-1", "eco.caso-2", "eco.generados"];

  it.each([
    ["a lab file", "init", {}, []],
    ["a lab file", "handout", {}, []],
    ["a lab file", "workflow", {}, []],
    ["code around a lab file", "handout", code, ["util.extra"]],
    ["code around a lab file", "workflow", code, ["util.extra"]],
  ])("from %s, by %s", async (_, way, files, more) => {
    const { folder } = kitLab(parts, reference, { ...others, ...files });
    const given = await give(way, ["--lab", folder], join(folder, "reference/typescript"));
    expect(given).toMatchObject({ leaks: [], unlisted: [], score: 10 });
    expect(given.ids.sort()).toEqual([...PUBLIC, ...more].sort());
    expect(given.paths).toEqual(expect.arrayContaining(["HANDOUT.md", "ENUNCIADO.es.pdf"]));
  });

  it.each(["handout", "workflow"])("from a folder of games, by %s", async (way) => {
    const game = JSON.parse(readFileSync(join(ROOT, "fixtures/pilas/games/01-caida.json"), "utf8"));
    const games = temporaryFolder({
      "1-abierta.json": JSON.stringify(game),
      "2-Muy secreta.json": JSON.stringify({ ...game, title: { es: "ANSWER_KEY", en: "ANSWER_KEY" } }),
      "2-Muy secreta.json.bak": "ANSWER_KEY",
      "drafts/otra.json": "ANSWER_KEY",
    });
    const rubric = join(temporaryFolder(), "rubric.json");
    writeFileSync(rubric, '{ "scale": 20, "hidden": ["juego.muy-secreta"], "weights": { "juego.muy-secreta": 3 } }');
    const given = await give(way, ["--fixtures", games, "--rubric", rubric], join(ROOT, "reference/pilas/typescript"));
    expect(given).toMatchObject({ leaks: [], unlisted: [], score: 20 });
    expect(given.ids.filter((id) => /abierta|secreta/.test(id))).toEqual(["juego.abierta"]);
  });
});

it("a lab that imports its own solution is not handed out", async () => {
  const source = `import "./reference/typescript/util.ts";\n${wrapper}`;
  const { folder } = kitLab(parts, reference, { ...others, ...code, "lab.ts": source });
  const result = await pilasGrade(["handout", "--output", join(temporaryFolder(), "a.zip"), "--lab", folder]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("part of a solution") });
});

it("an autograder keeps the hidden cases, under a seed that students do not know", async () => {
  const [{ folder }, out] = [kitLab(parts, reference, others), temporaryFolder()];
  const { stdout } = await pilasGrade(["autograder", "gradescope", "--out", out, "--lab", folder]);
  await run("unzip", ["-q", "autograder.zip"], { cwd: out });
  expect(String(gunzipSync(readFileSync(join(out, "course/lab/cases-typescript.json.gz"))))).toMatch(/86421.*97531/);
  const { seed } = JSON.parse(readFileSync(join(out, "course/lab/lab.json"), "utf8"));
  expect([seed === 1998, stdout]).toEqual([false, expect.stringContaining(`seed ${seed}`)]);
});
