import { text } from "../common/text.ts";
import { TYPE_CHECKER } from "../grading/style/types/installed.ts";
import { shellCommand } from "../reports/shell.ts";
import { type Course, carry } from "./course.ts";
import { PACKAGE_FILE, packOwnPackage } from "./own-package.ts";
import { type Files, fillTemplate, zipOf } from "./template.ts";

const NO_GRADE = text(
  "El corrector ha fallado y no hay nota. No es culpa de tu entrega: avisa a tu profesor.",
  "The grader failed and there is no grade. It is not your submission's fault: tell your instructor.",
);

const LITTLE_MEMORY = text(
  "No hay nota: el corrector necesita más memoria. Tu profesor debe poner 256 MiB en los límites de recursos de la actividad.",
  "There is no grade: the grader needs more memory. Your instructor must set 256 MiB in the activity's resource limits.",
);

/** The zip that Gradescope builds its image from. */
export async function gradescopeFiles(course: Course): Promise<Files> {
  const carried = await carry(course, "course");
  const run = fillTemplate("run_autograder", { arguments: carried.arguments });
  return { "autograder.zip": zipOf({ ...installer(course), run_autograder: run, ...carried.files }) };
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
    littleMemory: shellCommand([LITTLE_MEMORY[course.locale]]),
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
