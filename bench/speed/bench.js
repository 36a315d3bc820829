// npm run bench [batch] [trivial] [cold] [pascal] [keys] [failing] [watch] [kit] [scale] [likeness] [review] [commands]
// Measures the grader beside its baselines in one run, on distinct submissions and with no stored results.
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "../../dist/src/common/package.js";
import { generateClass, moodleDownload } from "../../test/support/generate-class.js";
import { OWN_BUGS, readBugs } from "../one-bug.js";
import { prepareBaseline } from "./baseline.js";
import { LANGUAGE_NAMES, timeCommands } from "./commands.js";
import { timeDecisions } from "./decisions.js";
import { timeLikeness } from "./likeness.js";
import { median, timeCommand, timeInParallel, timeSaves } from "./measure.js";
import { timeOwnKeys } from "./own-keys.js";
import { prepareTrivialBaseline } from "./trivial-baseline.js";

// vitest cannot stop an endless loop, so the class has none. Seven in ten submissions are correct.
const KINDS = ["correct", "wrong-column", "no-hash-piece"];
const CORES = availableParallelism();
const CLI = packagePath("dist/bundle/pilas-grade.js");
const REPEATS = 9;
const root = mkdtempSync(join(tmpdir(), "bench-"));
let made = 0;

const newFolder = () => join(root, String(++made));
const pilasGrade = (args, options) => timeCommand(process.execPath, [CLI, ...args], options);
const students = (size, language, kinds = KINDS) => generateClass(size, { kinds, languages: [language], zips: false });
const show = (name, ...figures) => console.log(`${name}: ${figures.join("; ")}`);

function writeFolders(some) {
  const folder = newFolder();
  for (const { id, files } of some) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, id, path)), { recursive: true });
      writeFileSync(join(folder, id, path), content);
    }
  }
  return folder;
}

/** A time counts only if the command came to the right verdict. */
function secondsOf({ seconds, status }, { kind }) {
  if ((status === 0) !== (kind === "correct")) throw new Error(`a ${kind} submission ended with status ${status}`);
  return seconds;
}

async function timeBatch(all, options) {
  const [download, out] = [`${newFolder()}.zip`, newFolder()];
  writeFileSync(download, moodleDownload(all));
  const result = await pilasGrade(["batch", download, "--out", out], options);
  const rows = readFileSync(join(out, "grades.csv"), "utf8").trim().split("\n").length - 1;
  if (result.status !== 0 || rows !== all.length)
    throw new Error(`batch ended with status ${result.status} and ${rows} rows`);
  rmSync(out, { recursive: true });
  return result;
}

/** The seconds from a save of `file` to the report, and those of a cold check of the same submission. */
async function timeWatch(student, file) {
  const folder = join(writeFolders([student]), student.id);
  const cold = [];
  const timeCold = async () => {
    for (let count = 0; count < REPEATS / 2; count++)
      cold.push(secondsOf(await pilasGrade(["check", folder]), student));
  };
  // A blank line at the top moves every line, so nothing compiled from this file can be used again.
  const save = () => writeFileSync(join(folder, file), `\n${readFileSync(join(folder, file), "latin1")}`, "latin1");
  await timeCold();
  const saves = await timeSaves(process.execPath, [CLI, "check", folder, "--watch"], save, REPEATS);
  await timeCold();
  return [median(saves), median(cold)];
}

const vitestOn = (prepare) => (some) => {
  const vitest = prepare(
    writeFolders(some),
    some.map(({ id }) => id),
  );
  return async (student) => secondsOf(await vitest(student.id), student);
};

/** With EARLIER set to the script of another release's command, the seconds of its cold check. */
async function timeEarlierRelease(folder) {
  const { EARLIER } = process.env;
  if (!EARLIER) return undefined;
  const times = [];
  while (times.length < REPEATS)
    times.push(secondsOf(await timeCommand(process.execPath, [EARLIER, "check", folder]), { kind: "correct" }));
  return median(times);
}

/** The machine's speed drifts, so the baseline is timed on some of the class both before the batch and after it. */
async function compareBatch(name, baselineName, all, prepare) {
  const some = all.slice(0, 40);
  const vitest = prepare(some);
  const before = await timeInParallel(some, CORES, vitest);
  const ours = all.length / (await timeBatch(all)).seconds;
  const baseline = (2 * some.length) / (before + (await timeInParallel(some, CORES, vitest)));
  show(
    name,
    `${ours.toFixed(1)} submissions a second`,
    `${baselineName} ${baseline.toFixed(2)}`,
    `${(ours / baseline).toFixed(1)} times`,
  );
}

const BENCHMARKS = {
  batch: () => compareBatch("TypeScript batch", "vitest", students(500, "typescript"), vitestOn(prepareBaseline)),

  trivial: () =>
    compareBatch(
      "Correct TypeScript class",
      "vitest with one trivial test",
      students(500, "typescript", ["correct"]),
      vitestOn(prepareTrivialBaseline),
    ),

  async cold() {
    const some = students(REPEATS, "typescript", ["correct"]);
    const [folder, vitest] = [writeFolders(some), vitestOn(prepareBaseline)(some)];
    const [ours, baseline] = [[], []];
    for (const student of some) {
      ours.push(secondsOf(await pilasGrade(["check", join(folder, student.id)]), student));
      baseline.push(await vitest(student));
    }
    show(
      "One cold TypeScript check",
      `${median(ours).toFixed(2)} s`,
      `vitest ${median(baseline).toFixed(2)} s`,
      `${(median(ours) / median(baseline)).toFixed(2)} times`,
    );
  },

  async pascal() {
    const some = students(REPEATS, "pascal", ["correct"]);
    const folder = writeFolders(some);
    const [ours, builds] = [[], []];
    for (const student of some) {
      const cwd = join(folder, student.id);
      ours.push(secondsOf(await pilasGrade(["check", cwd]), student));
      cpSync(packagePath("student-template/pilas/pascal/uni_ver.pas"), join(cwd, "uni_ver.pas"));
      builds.push(secondsOf(await timeCommand("fpc", ["-Mtp", "-Fuvector", "tetris.pas"], { cwd }), student));
    }
    const inBuilds = (seconds) => `${seconds.toFixed(2)} s, ${(seconds / median(builds)).toFixed(1)} builds`;
    const all = students(60, "pascal");
    const aCore = ((await timeBatch(all)).seconds * CORES) / all.length;
    show(
      "One Pascal submission",
      `cold check ${inBuilds(median(ours))}`,
      `in a batch, on one core, ${inBuilds(aCore)}`,
      `fpc ${median(builds).toFixed(3)} s`,
    );
  },

  async keys() {
    for (const lab of ["pilas", "vida"]) {
      for (const language of ["typescript", "pascal"]) {
        const check = (folder) => pilasGrade(["check", folder]);
        const { handout, own, givingUp } = await timeOwnKeys(lab, language, check, newFolder());
        const before = await timeEarlierRelease(packagePath(`reference/${lab}/${language}`));
        const times = (seconds) => `${(seconds / (before ?? handout)).toFixed(2)} times`;
        show(
          `Cold check of ${lab} in ${language}`,
          `the handout's keys ${handout.toFixed(2)} s${before ? `, ${times(handout)} the earlier release's` : ""}`,
          `${own.length} with their own, median ${times(median(own))}, worst ${times(Math.max(...own))}`,
          `giving up ${times(givingUp)}`,
        );
      }
    }
  },

  async failing() {
    const bugs = await readBugs(OWN_BUGS);
    const coldCheck = async ({ files }) => {
      const student = { id: "one", files: Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])) };
      return (await pilasGrade(["check", join(writeFolders([student]), student.id)])).seconds;
    };
    // Each is timed beside its solution, since the machine's speed drifts.
    const ratioOf = async ({ submission, correct }) => (await coldCheck(submission)) / (await coldCheck(correct));
    const ratios = [];
    for (const bug of bugs) ratios.push({ ...bug, ratio: await ratioOf(bug) });
    const slowestFirst = () => ratios.toSorted((a, b) => b.ratio - a.ratio);
    // The worst of many single times is partly luck, so the slowest are timed twice more.
    for (const bug of slowestFirst().slice(0, 8))
      bug.ratio = median([bug.ratio, await ratioOf(bug), await ratioOf(bug)]);
    const [worst] = slowestFirst();
    show(
      `Cold check of ${bugs.length} programs with one bug, against the same without it`,
      `median ${median(ratios.map(({ ratio }) => ratio)).toFixed(2)} times`,
      `worst ${worst.ratio.toFixed(2)} times (${worst.name})`,
    );
  },

  async watch() {
    const edited = { typescript: ["tetris.ts", "pila-vector.ts"], pascal: ["tetris.pas", "vector/uni_pila.pas"] };
    for (const [language, [game, stack]] of Object.entries(edited)) {
      const cases = [
        ["correct", game],
        ["correct", stack],
        ["wrong-column", game],
        ["syntax-error", game],
      ];
      for (const [kind, file] of cases) {
        const [seconds, cold] = await timeWatch(students(1, language, [kind])[0], file);
        show(
          `From a save of ${file} to the report, ${kind}`,
          `${seconds.toFixed(2)} s`,
          `a cold check ${cold.toFixed(2)} s`,
          `${(seconds / cold).toFixed(2)} times`,
        );
      }
    }
  },

  async kit() {
    const lab = writeFolders([{ id: "", files: { "lab.yaml": readFileSync(packagePath("grader/colas/lab.yaml")) } }]);
    cpSync(packagePath("reference/colas"), join(lab, "reference"), { recursive: true });
    for (const [language, size] of Object.entries({ typescript: 100, pascal: 20 })) {
      const millisecondsEach = async (name, labArgument) => {
        const folder = newFolder();
        const reference = packagePath(`reference/${name}/${language}`);
        for (let number = 0; number < size; number++) {
          const own = join(folder, `student-${number}`);
          cpSync(reference, own, { recursive: true });
          for (const file of readdirSync(own, { recursive: true }).filter((path) => /\.(ts|pas)$/.test(path)))
            appendFileSync(join(own, file), `\n// ${number}\n`);
        }
        const { seconds, status } = await pilasGrade(["batch", folder, "--lab", labArgument, "--out", newFolder()]);
        if (status !== 0) throw new Error(`batch ended with status ${status}`);
        return (1000 * seconds) / size;
      };
      const [ours, pilas] = [await millisecondsEach("colas", lab), await millisecondsEach("pilas", "pilas")];
      show(
        `A lab file of three parts, with its reference, ${size} correct submissions in ${language}`,
        `${ours.toFixed(0)} ms each`,
        `pilas ${pilas.toFixed(0)} ms`,
        `${(ours / pilas).toFixed(2)} times`,
      );
    }
  },

  async likeness() {
    const [small, large] = [await timeLikeness(1000), await timeLikeness(10_000)];
    const { seconds } = await timeBatch(students(1000, "typescript"));
    show(
      "Likeness",
      `1,000 in ${small.toFixed(2)} s, ${((100 * small) / (seconds * CORES)).toFixed(1)}% of a batch's time on all cores`,
      `10,000 in ${large.toFixed(1)} s`,
      `${(large / small).toFixed(1)} times`,
    );
  },

  async review() {
    // Which work they handed in is nothing to a decision, and one for all is graded once.
    const [{ files }] = students(1, "typescript", ["correct"]);
    const timeClass = async (size) => {
      const [download, out] = [`${newFolder()}.zip`, newFolder()];
      writeFileSync(download, moodleDownload(students(size, "typescript").map((student) => ({ ...student, files }))));
      await pilasGrade(["batch", download, "--out", out, "--locale", "en"]);
      return timeDecisions(CLI, out);
    };
    const [small, large] = [await timeClass(40), await timeClass(1000)];
    const describe = (times) => `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;
    show(
      "From a decision to its page",
      `class of 40: ${describe(small)}`,
      `of 1,000: ${describe(large)}`,
      `${(median(large) / median(small)).toFixed(2)} times`,
    );
  },

  async commands() {
    for (const language of LANGUAGE_NAMES)
      for (const [name, times] of Object.entries(await timeCommands(language, newFolder(), pilasGrade)))
        show(`${name} in ${language}, small and large`, ...times.map((seconds) => `${seconds.toFixed(1)} s`));
  },

  async scale() {
    const small = await timeBatch(students(1000, "typescript"), { watchMemory: true });
    const large = await timeBatch(students(10_000, "typescript"), { watchMemory: true });
    const describe = ({ seconds, peakMegabytes }) => `${seconds.toFixed(0)} s, peak ${peakMegabytes.toFixed(0)} MB`;
    show(
      "Scale",
      `1,000 in ${describe(small)}`,
      `10,000 in ${describe(large)}`,
      `${(large.seconds / small.seconds).toFixed(1)} times`,
    );
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
try {
  const unknown = chosen.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown) throw new Error(`no benchmark is called ${unknown}; choose from ${Object.keys(BENCHMARKS).join(", ")}`);
  console.log(`${CORES} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.version}`);
  for (const name of chosen) {
    // So that no part's figures depend on which ran before it.
    process.env.PILAS_GRADE_CACHE = newFolder();
    await BENCHMARKS[name]();
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
