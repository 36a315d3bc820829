// npm run mutants [lab] [language]
// Grades every mechanical mutant of the reference solutions. Each must lose points, or be listed with its reason in
// fixtures/<lab>/equivalent-mutants.yaml, and none may trip the gate unless that file says why it should.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { Grader } from "../../dist/src/grading/grader.js";
import { plainName, stemOf } from "../../dist/src/languages/names.js";
import { chosenSubjects, settingsFor } from "../subjects.js";
import { mutatePascal, mutateTypeScript } from "./mutate.js";

const SUPPLIED_BY_THE_ENGINE = ["uni-consola"];
const oneLine = (code) => code.replace(/\s+/g, " ").trim();
const short = (code) => (code.length > 70 ? `${code.slice(0, 70)}…` : code);

async function mutantsOf({ lab, language, reference }) {
  const supplied = [...lab.supplied, ...SUPPLIED_BY_THE_ENGINE].map(plainName);
  const own = reference.files.filter(
    ({ path }) => /\.(ts|pas)$/.test(path) && !supplied.includes(plainName(stemOf(path))),
  );
  const mutants = new Map();
  for (const file of own) {
    const encoding = language === "pascal" ? "latin1" : "utf8";
    const source = Buffer.from(file.bytes).toString(encoding);
    for (const { start, end, replacement } of await (language === "pascal" ? mutatePascal : mutateTypeScript)(
      file.path,
      source,
    )) {
      const mutated = source.slice(0, start) + replacement + source.slice(end);
      if (mutated === source) continue;
      const lineStart = source.lastIndexOf("\n", start - 1) + 1;
      const before = source.slice(lineStart, start).trimStart();
      const change = `${short(oneLine(source.slice(start, end)))} → ${short(oneLine(replacement))}`;
      const files = reference.files.map((other) =>
        other === file ? { path: file.path, bytes: Buffer.from(mutated, encoding) } : other,
      );
      mutants.set(`${file.path}\n${mutated}`, {
        name: `${file.path}:${source.slice(0, start).split("\n").length}: ${before}[${change}]`,
        files,
      });
    }
  }
  return [...mutants.values()];
}

function reasonsFor({ lab, language }) {
  const path = join(lab.paths.fixtures, "equivalent-mutants.yaml");
  const listed = existsSync(path) ? parse(readFileSync(path, "utf8"))[language] : undefined;
  const names = (groups = []) => new Set(groups.flatMap(({ mutants }) => mutants));
  return { equivalent: names(listed?.equivalent), gated: names(listed?.breaksTheAbstraction) };
}

const grader = new Grader();
for (const subject of await chosenSubjects(process.argv.slice(2))) {
  const [mutants, reasons] = [await mutantsOf(subject), reasonsFor(subject)];
  const reports = await Promise.all(mutants.map(({ files }) => grader.grade({ files }, settingsFor(subject))));
  const named = (test) => mutants.filter((_, at) => test(reports[at])).map(({ name }) => name);
  const unbuilt = named(({ checks }) => checks.some(({ message }) => /^(Compile|Syntax) error/.test(message)));
  const survivors = named(({ score, maxScore }) => score === maxScore);
  const gated = named((report) => report.gated);
  const problems = [
    ...survivors.filter((name) => !reasons.equivalent.has(name)).map((name) => `survives: ${name}`),
    ...gated.filter((name) => !reasons.gated.has(name)).map((name) => `trips the gate: ${name}`),
    ...[...reasons.equivalent]
      .filter((name) => !survivors.includes(name))
      .map((name) => `listed, and does not survive: ${name}`),
  ];
  console.log(
    `${subject.name}: ${mutants.length} mutants, ${unbuilt.length} do not compile, ` +
      `${mutants.length - unbuilt.length - survivors.length} lose points, ${survivors.length} survive, ${gated.length} trip the gate`,
  );
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}
await grader.close();
