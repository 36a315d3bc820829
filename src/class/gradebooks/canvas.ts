import { cellAt, columnOf, idAt, parseNumber, splitAtHeader } from "../table.ts";
import { type Assignment, cellsAt, chooseAssignment, type GradebookReader, maximumIn } from "./gradebook.ts";

const ASSIGNMENT_ID = /\s*\((\d+)\)\s*$/;
/** Canvas's own sums, which end in the name of a grading period where there are any. */
const TOTAL = /\b(Current|Final|Override) (Score|Points|Grade|Status)\b/;

/** Canvas's gradebook export, which has a column for every assignment of the course. */
export const readCanvasGradebook: GradebookReader = (table, request) => {
  const found = splitAtHeader(table, (row) => nameColumns(row).length > 0 && columnOf(row, "id") >= 0);
  if (!found) return undefined;
  const { header, body } = found;
  const [names, id] = [nameColumns(header), columnOf(header, "id")];
  const logins = [columnOf(header, "sis user id"), columnOf(header, "sis login id")];
  const others = [columnOf(header, "integration id"), columnOf(header, "root account")];
  // In the order that Canvas demands.
  const identity = [...names, id, ...logins, ...others, columnOf(header, "section", "seccion")].filter(
    (column) => column >= 0,
  );
  // The row of points possible is above the students, and has no id. Its label follows the user's language.
  const firstStudent = body.findIndex((row) => cellAt(row, id) !== "");
  const possible = body
    .slice(0, Math.max(0, firstStudent))
    .filter((row) => row.some((cell) => /pos+ible/i.test(cell) || parseNumber(cell) !== undefined));
  const isTotal = ({ heading, column }: Assignment) =>
    possible.some((row) => /^\(.*\)$/.test(cellAt(row, column))) ||
    (TOTAL.test(heading) && !possible.some((row) => parseNumber(cellAt(row, column))));
  const titled = header
    .map((heading, column) => ({ heading, column, names: heading.split(ASSIGNMENT_ID, 2) }))
    .filter((each) => !identity.includes(each.column) && each.heading.trim() !== "" && !isTotal(each));
  const numbered = titled.filter(({ heading }) => ASSIGNMENT_ID.test(heading));
  const grade = chooseAssignment(numbered.length > 0 ? numbered : titled, request);
  const uploaded = (row: readonly string[]) => cellsAt(row, [...identity, grade]);
  return {
    lms: "canvas",
    heading: [header, ...possible].map(uploaded),
    students: body
      .filter((row) => cellAt(row, id) !== "")
      .map((row) => ({
        cells: uploaded(row.with(id, idAt(row, id))),
        id: idAt(row, id),
        name: names.map((column) => cellAt(row, column)).join(", "),
        aliases: logins.map((column) => idAt(row, column)),
        group: "",
        late: false,
      })),
    gradeColumn: identity.length,
    maximum: maximumIn(
      possible.map((row) => cellAt(row, grade)),
      request.path,
    ),
    delimiter: ",",
    decimalMark: ".",
  };
};

function nameColumns(header: readonly string[]): number[] {
  const whole = [columnOf(header, "student", "estudiante", "alumno")];
  const split = [columnOf(header, "lastname"), columnOf(header, "firstname")];
  return [whole, split].find((columns) => !columns.includes(-1)) ?? [];
}
