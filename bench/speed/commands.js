// Every command, on a small and a large job in one language.
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** How many routines the lab has, how many students the class, and how many answers are played. */
const JOBS = {
  small: { routines: 2, students: 4, answers: 20 },
  large: { routines: 40, students: 20, answers: 20_000 },
};

const LANGUAGES = {
  typescript: {
    extension: "ts",
    routine: (name, by, sign) =>
      `export function ${name}(n: number): number {\n  let all = 0;\n  for (let i = 1; i <= n; i++) all = all ${sign} i * ${by};\n  return all;\n}\n`,
    file: (routines) => routines.join("\n"),
    echo: 'for (let n = Number(prompt()); n !== 0; n = Number(prompt())) console.log("Twice:", 2 * n);\n',
  },
  pascal: {
    extension: "pas",
    routine: (name, by, sign) =>
      `function ${name}(n: Integer): LongInt;\nvar i: Integer; all: LongInt;\nbegin\n  all := 0;\n  for i := 1 to n do all := all ${sign} i * ${by};\n  ${name} := all\nend;\n`,
    file: (routines) => `program sums;\n${routines.join("\n")}\nbegin\nend.\n`,
    echo: "program echo;\nvar n: Integer;\nbegin\n  readln(n);\n  while n <> 0 do begin\n    writeln('Twice: ', 2 * n);\n    readln(n)\n  end\nend.\n",
  },
  python: {
    extension: "py",
    routine: (name, by, sign) =>
      `def ${name}(n: int) -> int:\n    total = 0\n    for i in range(1, n + 1):\n        total = total ${sign} i * ${by}\n    return total\n`,
    file: (routines) => routines.join("\n"),
    echo: 'n = int(input())\nwhile n != 0:\n    print("Twice:", 2 * n)\n    n = int(input())\n',
  },
};

export const LANGUAGE_NAMES = Object.keys(LANGUAGES);

/** For each command, its seconds on each job. `run` times one with its arguments. */
export async function timeCommands(language, root, run) {
  const { extension, routine, file, echo } = LANGUAGES[language];
  const times = {};
  for (const [size, job] of Object.entries(JOBS)) {
    const path = (...names) => join(root, size, ...names);
    const write = (folder, name, content) => {
      mkdirSync(path(folder), { recursive: true });
      writeFileSync(path(folder, name), content);
      return path(folder);
    };
    // Each student has other blank lines, so that no result is stored for another.
    const sums = (folder, wrongAt, blankLines = 0) => {
      const routines = Array.from({ length: job.routines }, (_, at) =>
        routine(`sum${at}`, at + 2, at === wrongAt ? "-" : "+"),
      );
      return write(folder, `sums.${extension}`, "\n".repeat(blankLines) + file(routines));
    };
    const time = async (name, args, status = 0, options = {}) => {
      const result = await run(args, { cwd: path(), ...options });
      if (result.status !== status) throw new Error(`${name} in ${language} ended with status ${result.status}`);
      times[name] = [...(times[name] ?? []), result.seconds];
    };
    const [solution, lab] = [sums("solution"), ["--lab", path("lab")]];
    write("solution", `echo.${extension}`, echo);
    write("wrong", `echo.${extension}`, echo);
    for (let at = 0; at < job.students; at++) {
      sums(`class/${at}`, at % 4 === 0 ? at % job.routines : undefined, at);
      write(`class/${at}`, `echo.${extension}`, echo);
    }
    write("", "answers.txt", `${"7\n".repeat(job.answers)}0\n`);

    await time("new", ["new", path("lab"), "--from", solution]);
    await time("verify", ["verify", ...lab]);
    await time("init", ["init", path("copy"), ...lab]);
    await time("handout", ["handout", ...lab, "--language", language, "--output", path("handout.zip")]);
    await time("autograder", ["autograder", "gradescope", ...lab, "--out", path("autograder")]);
    await time("check", ["check", solution, ...lab]);
    await time("check, with a bug", ["check", sums("wrong", 1), ...lab], 1);
    await time("pack", ["pack", solution, ...lab, "--group", "one"]);
    const answers = openSync(path("answers.txt"));
    await time("play", ["play", solution, ...lab, "--part", "echo"], 0, { stdio: [answers, "ignore", "ignore"] });
    closeSync(answers);
    await time("batch", ["batch", path("class"), ...lab, "--out", path("out")]);
    await time("review --questions", ["review", path("out"), "--questions"]);
    await time("doctor", ["doctor"]);
  }
  return times;
}
