import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, run, temporaryFolder } from "../support/cli.js";
import { watching } from "./watching.js";

const prefix = temporaryFolder();
const env = {
  PATH: join(prefix, "bin") + delimiter + process.env.PATH,
  npm_config_prefix: prefix,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

function commandsOf(page) {
  const blocks = readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```sh\n(.*?)\n```/gms);
  return [...blocks].flatMap(([, block]) => block.split("\n")).map((line) => line.replace(/ +#.*/, ""));
}

/** Types each command of a page. Starter files fail their checks, so the grader may also end with 1. */
async function follow(page, start) {
  let cwd = start;
  for (const command of commandsOf(page)) {
    if (command.startsWith("cd ")) cwd = join(cwd, command.slice(3));
    else if (command.includes("--watch")) await watching("sh", ["-c", `exec ${command}`], { cwd, env })();
    else {
      const { status, stderr } = await run("sh", ["-c", command], { cwd, env });
      expect(command.startsWith("pilas-grade") ? [0, 1] : [0], `${command}\n${stderr}`).toContain(status);
    }
  }
}

/** A copy of the project to build and pack in, so that the other tests' dist/ is left alone. */
function freshClone() {
  const clone = temporaryFolder();
  const names = readdirSync(ROOT).filter((name) => !/^(\.git|node_modules|dist|test|.*\.tgz)$/.test(name));
  for (const name of names) cpSync(join(ROOT, name), join(clone, name), { recursive: true });
  return clone;
}

// In this order: the instructor packs and installs what the other two pages use.
describe("the manual's commands", () => {
  const clone = freshClone();

  it("take an instructor from a clone to a graded class", async () => {
    await follow("install.md", clone);
    await follow("instructors.md", clone);
    const { submissions } = JSON.parse(readFileSync(join(clone, "results/results.json"), "utf8"));
    expect(submissions.map(({ name, report }) => [name, report.score])).toEqual([
      ["ana", 0],
      ["luis", 10],
    ]);
  });

  it("take a student from the package to a zip to hand in", async () => {
    const home = temporaryFolder();
    const [tarball] = readdirSync(clone).filter((name) => name.endsWith(".tgz"));
    cpSync(join(clone, tarball), join(home, tarball));
    await follow("students.md", home);
    expect(readdirSync(join(home, "my-lab"))).toEqual(
      expect.arrayContaining(["report.html", expect.stringMatching(/\.zip$/)]),
    );
  });

  it("set up each platform", async () => {
    const home = temporaryFolder();
    await follow("ci.md", home);
    const made = [
      "repository/.github/workflows/pilas-grade.yml",
      "junit.xml",
      "gradescope/autograder.zip",
      "vpl/vpl_evaluate.sh",
    ];
    expect(made.filter((path) => !existsSync(join(home, path)))).toEqual([]);

    cpSync(join(ROOT, "reference/pilas/typescript"), join(home, "vpl"), { recursive: true });
    const evaluation = await run("sh", ["-c", "./vpl_evaluate.sh && ./vpl_execution"], {
      cwd: join(home, "vpl"),
      env: { PREFIX: prefix },
    });
    expect(evaluation.stdout).toMatch(/seed 2027.*\nGrade :=>> 10\n$/s);
  });
});
