import { type Zippable, zipSync } from "fflate";
import { text } from "../common/text.ts";
import { TYPE_CHECKER } from "../grading/style/types/installed.ts";
import { shellCommand } from "../reports/shell.ts";
import { type Course, carry } from "./course.ts";
import { PACKAGE_FILE, packOwnPackage } from "./own-package.ts";
import { type Files, fillTemplate } from "./template.ts";

const UNIX = 3;
const EXECUTABLE = 0o100755;
const NO_GRADE = text(
  "El corrector ha fallado y no hay nota. No es culpa de tu entrega: avisa a tu profesor.",
  "The grader failed and there is no grade. It is not your submission's fault: tell your instructor.",
);

/** The zip that Gradescope builds its image from. */
export async function gradescopeFiles(course: Course): Promise<Files> {
  const carried = await carry(course, "course");
  const run = fillTemplate("run_autograder", { arguments: carried.arguments });
  const zipped = Object.entries({ ...installer(course), run_autograder: run, ...carried.files }).map(
    ([path, content]): [string, Zippable[string]] =>
      typeof content === "string"
        ? [path, [Buffer.from(content), { os: UNIX, attrs: EXECUTABLE << 16 }]]
        : [path, content],
  );
  return { "autograder.zip": zipSync(Object.fromEntries(zipped)) };
}

/** A script for the activity, which holds the course's files inside it, and an installer for the jail server. */
export async function vplFiles(course: Course): Promise<Files> {
  const carried = await carry(course, "course");
  const files = Object.entries(carried.files).map(([path, content]) => {
    const encoded = Buffer.from(content)
      .toString("base64")
      .replace(/.{1,76}/g, "$&\n");
    return `${shellCommand(["unpack", path])} << 'END_OF_FILE'\n${encoded}END_OF_FILE`;
  });
  const script = fillTemplate("vpl_evaluate.sh", {
    files: files.join("\n"),
    arguments: carried.arguments,
    noGrade: shellCommand([NO_GRADE[course.locale]]),
  });
  return { "vpl_evaluate.sh": script, ...installer(course) };
}

/** A GitHub Actions workflow for a student's repository. What it carries is in a dot folder, which is never graded. */
export async function workflowFiles(course: Course): Promise<Files> {
  const folder = ".github/pilas-grade";
  const carried = await carry(course, folder, "students");
  const packageFile = `${folder}/${PACKAGE_FILE}`;
  return {
    ".github/workflows/pilas-grade.yml": fillTemplate("workflow.yml", {
      package: packageFile,
      typeChecker: TYPE_CHECKER,
      arguments: carried.arguments,
    }),
    [packageFile]: packOwnPackage(),
    ...carried.files,
  };
}

function installer({ lab }: Course): Files {
  return {
    "setup.sh": fillTemplate("setup.sh", {
      typeChecker: TYPE_CHECKER,
      gradesPascal: String(lab.languages.includes("pascal")),
    }),
    [PACKAGE_FILE]: packOwnPackage(),
  };
}
