import type { Language } from "../languages/runtime.ts";
import { type Course, carry } from "./course.ts";
import { ownFiles } from "./own-package.ts";
import { starterFiles } from "./starter.ts";
import { fillTemplate, zipOf } from "./template.ts";

// A dot folder is never graded or packed.
const FOLDER = ".pilas-grade";

/** The starter files, the grader itself, and launchers that run it with the course's settings. */
export async function handoutZip(course: Course, language: Language): Promise<Uint8Array> {
  const { handouts, code } = starterFiles(course.lab, language);
  const carried = await carry(course, FOLDER);
  const grader = Object.entries(ownFiles()).filter(([path]) => !path.endsWith(".d.ts") || path.startsWith("assets/"));
  const launcher = (name: string): string =>
    fillTemplate(name, { flags: encodeURIComponent(JSON.stringify(carried.flags)) });
  return zipOf({
    ...Object.fromEntries(
      Object.entries({ ...handouts, ...code }).map(([path, content]) => [path, Buffer.from(content)]),
    ),
    ...carried.files,
    ...Object.fromEntries(grader.map(([path, content]) => [`${FOLDER}/package/${path}`, Buffer.from(content)])),
    [`${FOLDER}/start.mjs`]: launcher("start.mjs"),
    "pilas-grade": launcher("launcher.sh"),
    "pilas-grade.cmd": launcher("launcher.cmd").replace(/\r?\n/g, "\r\n"),
  });
}
