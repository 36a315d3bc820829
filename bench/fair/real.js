// Makes a lab from each solution of a set with `new`, grades its class with `batch`, and counts the verdicts.
// Usage: node bench/fair/real.js SET OUT [EXERCISE…]
// SET has a folder an exercise, with solution/ and class/right-N/ or class/wrong-N/. A lab already in OUT is kept, so
// it can be edited and the set graded again. With ANSWERS=3, the three largest questions of each exercise are answered
// by the labels: "right" where a right program is among those concerned, and otherwise "wrong".
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../../dist/bundle/pilas-grade.js", import.meta.url));
const [set, out, ...chosen] = process.argv.slice(2);
const run = (...args) =>
  execFileSync(process.execPath, [COMMAND, ...args, "--locale", "en"], { stdio: "pipe", timeout: 180_000 });

function verdictOf(report) {
  if (!report) return "no grade";
  if (report.review.length > 0) return "open";
  return report.score === report.maxScore ? "10" : "loses";
}

const read = (results) => JSON.parse(readFileSync(join(results, "results.json"), "utf8"));

function answerByLabels(results) {
  const passedOver = [];
  for (let count = 0; count < Number(process.env.ANSWERS ?? 0); count++) {
    const { id, names } = read(results).questions.find((one) => !passedOver.includes(one.id)) ?? {};
    if (!id) return;
    try {
      run("review", results, "--answer", `${id}=${names.some((name) => name.startsWith("right")) ? "right" : "wrong"}`);
    } catch {
      // A question about a whole part takes no "right": the lab must be mended.
      passedOver.push(id);
    }
  }
}

function grade(exercise) {
  const [lab, results] = [join(out, exercise), join(out, `${exercise}.out`)];
  const names = readdirSync(join(set, exercise, "class"));
  try {
    if (!existsSync(lab)) run("new", lab, "--from", join(set, exercise, "solution"));
    rmSync(results, { recursive: true, force: true });
    run("batch", join(set, exercise, "class"), "--lab", lab, "--out", results, "--seed", process.env.SEED ?? "2027");
    answerByLabels(results);
    const { submissions, questions } = read(results);
    for (const { id, names, asks, input } of questions)
      console.log(`${exercise}? ${id} (${names}) ${asks} ${JSON.stringify(input)}`);
    return submissions;
  } catch (error) {
    console.log(`${exercise}: no lab: ${String(error.stderr).trim()}`);
    return names.map((name) => ({ name }));
  }
}

const tally = {};
const exercises = readdirSync(set).filter((name) => existsSync(join(set, name, "class")));
for (const exercise of chosen.length > 0 ? chosen : exercises) {
  for (const { name, report } of grade(exercise)) {
    const outcome = `${name.split("-")[0]}: ${verdictOf(report)}`;
    tally[outcome] = (tally[outcome] ?? 0) + 1;
    if (!report || outcome === "right: 10" || outcome === "wrong: loses") continue;
    const { message = "", evidence = [] } =
      report.checks.find(({ id, status }) => status !== "pass" && !id.startsWith("estilo")) ?? {};
    const keys = report.review.map((reason) => reason.replace(/.*"answers" of /, "").replaceAll(": yes/no", ""));
    console.log(
      `${exercise}/${name} → ${verdictOf(report)} [${keys}] ${message} ${evidence[0]?.lines?.join("⏎") ?? ""}`,
    );
  }
}
console.table(Object.fromEntries(Object.entries(tally).sort()));
