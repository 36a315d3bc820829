// Does the main jobs with the packed grader under Wine and on Linux, and compares what they give.
import { deepStrictEqual, match, ok } from "node:assert";
import { spawnSync } from "node:child_process";
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { packagePath } from "../../dist/src/common/package.js";
import { ownFiles } from "../../dist/src/platforms/own-package.js";

const SLIPS = {
  typescript: ["tetris.ts", "puntos += 1", "puntos += 2"],
  pascal: ["tetris.pas", "puntos + 1", "puntos + 2"],
  python: ["tetris.py", "puntos += 1", "puntos += 2"],
};
const LOOPS = {
  typescript: ["Anular(columna);", "while (true) {}"],
  pascal: ["ELIMINAR_PILA(", "While True Do; ELIMINAR_PILA("],
  python: ["Anular(columna)", "while True: pass"],
};

const root = mkdtempSync(join(tmpdir(), "pilas-grade-wine-"));
const grader = join(root, "memoria USB/pilas-grade");
const windowsPath = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Runs a command in this system's own folder. Under Wine, Node's standard streams must be files. */
function run(system, args, input = "") {
  const main = join(grader, "dist/bundle/pilas-grade.js");
  const [program, ...start] =
    system === "linux" ? [process.execPath, main] : ["wine", process.env.WINDOWS_NODE, windowsPath(main)];
  const streams = ["in", "out", "err"].map((name) => join(root, name));
  writeFileSync(streams[0], input);
  const stdio = streams.map((path, at) => openSync(path, at === 0 ? "r" : "w"));
  const env = {
    ...process.env,
    LC_ALL: "C.UTF-8",
    ...(system === "linux" ? {} : { XDG_CACHE_HOME: undefined, WINEPATH: windowsPath(process.env.WINDOWS_PYTHON) }),
  };
  // What `init` made is the user's own. The rest are copies.
  const needsFlag = /^(check|play|pack)$/.test(args[0]) && !args[1].startsWith("práctica");
  const flags = ["--locale", "es", ...(needsFlag ? ["--allow-unsandboxed"] : [])];
  const { status } = spawnSync(program, [...start, ...args, ...flags], { cwd: home(system), env, stdio });
  stdio.forEach((descriptor) => void closeSync(descriptor));
  const [, stdout, stderr] = streams.map((path) => readFileSync(path, "utf8"));
  ok(stdout && (status === 0 || status === 1), `${system}: ${args.join(" ")} ended with ${status}\n${stdout}${stderr}`);
  return stdout;
}

const home = (system) => join(root, system, "José Muñoz");
const read = (system, path) => readFileSync(join(home(system), path));

/** Windows has no sandbox, and another Python, and its reports say so. */
const comparable = (report) => ({
  ...report,
  notices: report.notices.filter((notice) => !/aislamiento|con Python/.test(notice)),
});
const check = (system, path) => comparable(JSON.parse(run(system, ["check", path, "--format", "json"])));

function copyReference(system, lab, language, to, [file, before, after] = []) {
  const folder = join(home(system), to);
  cpSync(packagePath(`reference/${lab}/${language}`), folder, { recursive: true });
  if (!file) return to;
  const source = readFileSync(join(folder, file), "latin1");
  ok(source.includes(before), `${file} has no "${before}"`);
  writeFileSync(join(folder, file), source.replace(before, after), "latin1");
  return to;
}

const jobsFor = (language) => ({
  init(system) {
    run(system, ["init", `práctica ${language}`, "--language", language]);
    return check(system, `práctica ${language}`);
  },
  check(system) {
    const reports = ["pilas", "vida"].map((lab) =>
      check(system, copyReference(system, lab, language, `clase ${language}/Iñaki ${lab}`)),
    );
    deepStrictEqual([reports[0].score, reports[1].score], [10, 10]);
    return reports;
  },
  "check of a slip": (system) =>
    check(system, copyReference(system, "pilas", language, `clase ${language}/Ángela`, SLIPS[language])),
  "check of an endless loop": (system) =>
    check(
      system,
      copyReference(system, "pilas", language, `bucle ${language}`, [SLIPS[language][0], ...LOOPS[language]]),
    ),
  play(system) {
    const played = run(system, ["play", `clase ${language}/Iñaki pilas`, "--seed", "1"], "N\r\n3\r\n");
    match(played, /\| \. \. [HOXI#] \./);
    return played;
  },
  pack(system) {
    const zip = `entrega ñ ${language}.zip`;
    run(system, ["pack", `clase ${language}/Iñaki pilas`, "--author", "Iñaki Pérez", "--output", zip]);
    return [Object.keys(unzipSync(read(system, zip))), check(system, zip)];
  },
  batch(system) {
    run(system, ["batch", `clase ${language}`, "--out", `notas ${language}`, "--allow-unsandboxed", "--seed", "1"]);
    const { submissions } = JSON.parse(read(system, `notas ${language}/results.json`));
    return submissions.map(({ name, report }) => [name, comparable(report)]);
  },
});

/** Node's own diff of two long reports buries the lines that differ. */
function compare(job) {
  const files = ["linux", "windows"].map((system) => {
    const file = `${system}.json`;
    writeFileSync(join(root, file), `${JSON.stringify(job(system), null, 2)}\n`);
    return file;
  });
  const { status, stdout } = spawnSync("git", ["diff", "--no-index", ...files], { cwd: root, encoding: "utf8" });
  ok(status === 0, stdout);
}

try {
  for (const [path, content] of Object.entries(ownFiles())) {
    mkdirSync(dirname(join(grader, path)), { recursive: true });
    writeFileSync(join(grader, path), content);
  }
  for (const system of ["linux", "windows"]) mkdirSync(home(system), { recursive: true });
  console.log(run("windows", ["doctor"]));
  for (const language of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SLIPS)) {
    for (const [name, job] of Object.entries(jobsFor(language))) {
      try {
        compare(job);
        console.log(`same     ${language}: ${name}`);
      } catch (error) {
        console.log(`DIFFERS  ${language}: ${name}\n${error.message}`);
        process.exitCode = 1;
      }
    }
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
