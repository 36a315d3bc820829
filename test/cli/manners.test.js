import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI, pilasGrade, run, temporaryFolder } from "../support/cli.js";
import { program, tinyLab } from "./tiny-lab.js";

const lab = tinyLab();
const cwd = temporaryFolder({ "work/greeting.ts": program("hello"), "bad.json": "{", "taken.txt": "" });
const inSpanish = { cwd, env: { LC_ALL: "es_ES.UTF-8" } };

describe("bad input", () => {
  it.each([
    [
      "inti work",
      /^There is no command, folder or file "inti"; the commands are check, .*init/,
      /^No existe ninguna orden/,
    ],
    ["no/such", /^There is no file or folder no\/such\./, /^No existe el fichero o la carpeta no\/such\./],
    [
      "--fromat json",
      /^There is no option --fromat\. Did you mean --format\?/,
      /^No existe la opción --fromat\. ¿Querías decir --format\?/,
    ],
    [
      "--format pdf",
      /^"pdf" is not valid for --format\. Choose from text, json/,
      /^«pdf» no vale para --format\. Elige entre text/,
    ],
    ["--seed 1,5", /^"1,5" is not valid for --seed\. It must be a whole/, /^«1,5» no vale para --seed\. Debe ser/],
    ["--seed", /^The value of --seed <n> is missing\./, /^Falta el valor de --seed <n>\./],
    ["check my lab", /^Too many arguments for check: .* quotes\./, /^Sobran argumentos para check: .* comillas\./],
    ["init", /^The argument <dir> is missing\./, /^Falta el argumento <dir>\./],
    ["autograder vpl", /^The option --out <dir> is missing\./, /^Falta la opción --out <dir>\./],
    [
      "autograder canvas --out x",
      /^"canvas" is not valid for <platform>\. Choose/,
      /^«canvas» no vale para <platform>\. Elige/,
    ],
    ["work --lab LAB --rubric bad.json", /^bad\.json is not valid JSON/, /^bad\.json no es JSON válido/],
    [
      "work --lab LAB --output work",
      /^Cannot write work: it is a folder\./,
      /^No se puede escribir work: es una carpeta\./,
    ],
    ["work --output work/greeting.ts", /or part of a submission/, /o parte de una entrega/],
    ["work --rubric bad.json --output ./bad.json", /looks like the rubric/, /parece la rúbrica/],
    ["--seed 3 verify", /^Put verify before the options\./, /^Escribe verify antes de las opciones\./],
    ["init taken.txt --lab LAB", /a file is where its folder should be/, /hay un fichero donde debería ir su carpeta/],
    ["init new --seed 3", /only of use with --workflow/, /solo sirve junto con --workflow/],
    ["no/such --watch", /^There is no file or folder/, /^No existe el fichero/],
  ])("`%s` gets one line in either locale, and status 2", async (line, english, spanish) => {
    const args = line.split(" ").map((word) => (word === "LAB" ? lab : word));
    const results = await Promise.all([pilasGrade(args, { cwd }), pilasGrade(args, inSpanish)]);
    expect(results).toEqual(
      [english, spanish].map((sentence) => ({ status: 2, stdout: "", stderr: expect.stringMatching(sentence) })),
    );
    for (const { stderr } of results) expect(stderr).toMatch(/^.*\n$/);
  });

  it("cannot reach the terminal or a CI log through a file's name", async () => {
    const folder = temporaryFolder({ "##[error]\x1b[2J\n::x.pdf": Buffer.alloc(2 ** 20) });
    const { stderr } = await pilasGrade([folder]);
    expect(stderr).toMatch(/^.* ## \[error\]\\x1b\[2J\\n::x\.pdf\.\n$/);
  });
});

describe("help", () => {
  it.each([[["--help"]], [["help", "check"]], [["init", "-h"]]])(
    "for %j has no English left in Spanish",
    async (args) => {
      const { status, stdout } = await pilasGrade(args, inSpanish);
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^Uso: pilas-grade .*Opciones:/s)]);
      expect(stdout).not.toMatch(/\b(usage|options|commands?|choices|default|display|the)\b/i);
    },
  );

  it("follows --locale over the environment", async () => {
    expect((await pilasGrade(["check", "--help", "--locale", "en"], inSpanish)).stdout).toMatch(/^Usage: /);
  });
});

describe("a fault of the grader's", () => {
  const args = [temporaryFolder({ "greeting.ts": program("trouble") }), "--lab", lab];

  it.each(["text", "gradescope", "vpl"])("is owned up to, and gives no grade in %s", async (format) => {
    expect(await pilasGrade([...args, "--format", format])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^The fault is the grader's, .*the lab tripped.*\n$/),
    });
  });

  it("shows its stack with PILAS_GRADE_DEBUG", async () => {
    expect((await pilasGrade(args, { env: { PILAS_GRADE_DEBUG: "1" } })).stderr).toMatch(/\n +at /);
  });
});

describe("output that cannot be written", () => {
  const inShell = (script) => run("bash", ["-c", script, "-", process.execPath, CLI, join(cwd, "work"), "--lab", lab]);

  it("is no error when the reader has left, and keeps the status", async () => {
    expect(await inShell('set -o pipefail; "$@" | true')).toEqual({ status: 1, stdout: "", stderr: "" });
  });

  it.skipIf(process.platform !== "linux")("is an error when the disk is full", async () => {
    expect(await inShell('"$@" > /dev/full')).toMatchObject({
      status: 2,
      stderr: "Cannot write stdout: the disk is full.\n",
    });
  });
});
