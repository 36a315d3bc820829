import { readFileSync } from "node:fs";
import { packagePath } from "../common/package.ts";
import { onDisk } from "../submission/list-folder.ts";
import { parseJsonFile } from "../submission/read-json.ts";
import { groupBy } from "./group-by.ts";
import { nameKey } from "./names.ts";
import { type OutFolder, STORE } from "./out-folder.ts";
import { gradeOf, type Student } from "./student.ts";

const STATE_FILE = `${STORE}/state.json`;
const VERSION = 1;

export interface PastGrade {
  readonly name: string;
  readonly id?: string | undefined;
  readonly grade?: number | undefined;
}

export interface Change {
  readonly name: string;
  readonly before: number | undefined;
  readonly after: number | undefined;
}

/** The grades of the last run into this folder that finished, if one did. */
export function loadPastGrades(out: OutFolder): PastGrade[] | undefined {
  if (!out.has(STATE_FILE)) return undefined;
  const path = out.pathOf(STATE_FILE);
  const file = { path, bytes: onDisk(path, () => readFileSync(path)) };
  return parseJsonFile<{ grades: PastGrade[] }>(file, packagePath("schemas/batch-state.schema.json")).grades;
}

export function saveGrades(out: OutFolder, students: readonly Student[]): void {
  const grades = students.map((student) => ({ name: student.name, id: student.id, grade: gradeOf(student) }));
  out.write(STATE_FILE, JSON.stringify({ schemaVersion: VERSION, grades }));
}

/** Whoever gained, lost or changed a grade. A gradebook may respell a name, or add an id, between two runs. */
export function findChanges(past: readonly PastGrade[], students: readonly Student[]): Change[] {
  const unclaimed = new Set(past);
  const byId = groupBy(past, ({ id }) => id ?? "");
  const byName = groupBy(past, ({ name }) => nameKey(name));
  const changes = students.map((student) => {
    const { name, id } = student;
    const namesakes = byName.get(nameKey(name))?.filter((other) => !other.id || !id || other.id === id) ?? [];
    const earlier = [...namesakes, ...((id && byId.get(id)) || [])].find((other) => unclaimed.delete(other));
    return { name, before: earlier?.grade, after: gradeOf(student) };
  });
  const gone = [...unclaimed].map(({ name, grade }) => ({ name, before: grade, after: undefined }));
  return [...changes, ...gone].filter(({ before, after }) => before !== after);
}
