import { groupBy } from "../common/group-by.ts";
import { packagePath } from "../common/package.ts";
import { readJson } from "../submission/read-json.ts";
import { readResults } from "./class-run.ts";
import { type Basis, computedOf, filesOf, NO_FILES, type Who } from "./decisions/decision.ts";
import type { Offered } from "./gradebooks/gradebook.ts";
import { nameKey } from "./names.ts";
import { type OutFolder, STORE } from "./out-folder.ts";
import type { Credited, Student } from "./student.ts";

const STATE_FILE = `${STORE}/state.json`;

interface ShownGrade {
  readonly name: string;
  readonly id?: string | undefined;
  readonly grade?: number | undefined;
  readonly files?: string | undefined;
  readonly computed?: Basis["computed"];
}

/** What the outputs last showed, which is what a person had before them when they typed a row. */
export interface LastShown {
  readonly scale?: number | undefined;
  readonly grades: readonly ShownGrade[];
  /** What each typed row was made for, by its id. */
  readonly rows?: Readonly<Record<string, Basis>> | undefined;
  readonly offered?: Offered | undefined;
}

export interface GradeChange {
  readonly name: string;
  readonly before: number | undefined;
  readonly after: number | undefined;
}

export function loadLastShown(out: OutFolder): LastShown | undefined {
  if (!out.has(STATE_FILE)) return undefined;
  const state = readJson<LastShown>(out.pathOf(STATE_FILE), packagePath("schemas/batch-state.schema.json"));
  return state.grades.some(({ computed }) => computed === undefined) ? withBasisOfResults(state, out) : state;
}

/** Version 1.1.0 kept the computed grades only in results.json, and 1.0.0 the scale and the files too. */
function withBasisOfResults(state: LastShown, out: OutFolder): LastShown {
  const results = readResults(out);
  if (!results) return state;
  const keyOf = ({ name, id }: Who) => `${name}/${id}`;
  const bases = new Map(
    results.submissions.flatMap(({ filesHash: files = "", report, students }) =>
      students.map((each) => [keyOf(each), { files, computed: report?.score ?? null }]),
    ),
  );
  const grades = state.grades.map((each) => ({ files: NO_FILES, computed: null, ...bases.get(keyOf(each)), ...each }));
  return { scale: results.rubric.scale, ...state, grades };
}

export function saveLastShown(out: OutFolder, students: readonly Student[], rest: Omit<LastShown, "grades">): void {
  const grades = students.map(({ name, id, grade, result }) => ({
    name,
    id,
    grade,
    files: filesOf(result),
    computed: computedOf(result),
  }));
  out.write(STATE_FILE, JSON.stringify({ schemaVersion: 1, ...rest, grades }));
}

/** Each student's earlier entry. A gradebook may respell a name, or add an id, between two runs. */
export function pairWithShown<Someone extends Credited>(
  { grades }: LastShown,
  students: readonly Someone[],
): Map<Someone, ShownGrade | undefined> {
  const unclaimed = new Set(grades);
  const byId = groupBy(grades, ({ id }) => id ?? "");
  const byName = groupBy(grades, ({ name }) => nameKey(name));
  return new Map(
    students.map((student) => {
      const { name, id } = student;
      const namesakes = byName.get(nameKey(name))?.filter((other) => !other.id || !id || other.id === id) ?? [];
      return [student, [...namesakes, ...((id && byId.get(id)) || [])].find((other) => unclaimed.delete(other))];
    }),
  );
}

/** Whoever gained, lost or changed a grade. */
export function findChanges(shown: LastShown, students: readonly Student[]): GradeChange[] {
  const pairs = pairWithShown(shown, students);
  const present = new Set(pairs.values());
  const changes = [...pairs].map(([{ name, grade }, earlier]) => ({ name, before: earlier?.grade, after: grade }));
  const gone = shown.grades.flatMap((each) =>
    present.has(each) ? [] : { name: each.name, before: each.grade, after: undefined },
  );
  return [...changes, ...gone].filter(({ before, after }) => before !== after);
}
