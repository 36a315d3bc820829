import { UserError } from "../../common/errors.ts";
import { text } from "../../common/text.ts";
import { plainName } from "../names.ts";
import { cellAt, columnOf, isBlank, parseNumber } from "../table.ts";
import { type GradebookReader, type GradebookRequest, HEADER_ROWS, maximumIn, squared } from "./gradebook.ts";

const ASSIGNMENT_ID = /\((\d+)\)\s*$/;

/** Canvas's gradebook export, which has a column for every assignment of the course. */
export const readCanvasGradebook: GradebookReader = (table, request) => {
  const start = table.rows.slice(0, HEADER_ROWS).findIndex((row) => nameColumn(row) >= 0 && columnOf(row, "id") >= 0);
  if (start < 0) return undefined;
  const rows = squared(table.rows.slice(start).filter((row) => !isBlank(row)));
  const [header = [], ...body] = rows;
  const [name, id] = [nameColumn(header), columnOf(header, "id")];
  const logins = [columnOf(header, "sis user id"), columnOf(header, "sis login id")];
  const gradeColumn = assignmentColumn(header, request);
  // The row of points possible is above the students, and has no id. Its label follows the user's language.
  const preamble = body.slice(
    0,
    Math.max(
      0,
      body.findIndex((row) => cellAt(row, id) !== ""),
    ),
  );
  const possible = preamble.filter(
    (row) => /pos+ible/i.test(cellAt(row, name)) || parseNumber(cellAt(row, gradeColumn)),
  );
  const maximum = maximumIn(
    possible.map((row) => cellAt(row, gradeColumn)),
    request.path,
  );
  const students = body
    .filter((cells) => cellAt(cells, id) !== "")
    .map((cells) => ({
      cells,
      id: cellAt(cells, id),
      name: cellAt(cells, name),
      aliases: logins.map((column) => cellAt(cells, column)),
      group: "",
      late: false,
    }));
  return { lms: "canvas", rows, students, gradeColumn, maximum, delimiter: ",", decimalMark: "." };
};

function nameColumn(header: readonly string[]): number {
  return columnOf(header, "student", "estudiante", "alumno");
}

function assignmentColumn(header: readonly string[], { path, column }: GradebookRequest): number {
  const first = Math.max(columnOf(header, "section", "seccion"), columnOf(header, "id")) + 1;
  const titles = header.slice(first).filter((title) => title.trim() !== "");
  const numbered = header.filter((title) => ASSIGNMENT_ID.test(title));
  const assignments = numbered.length > 0 ? numbered : titles;
  const isNamed = (title: string) =>
    column === undefined
      ? assignments.length === 1
      : [title, title.replace(ASSIGNMENT_ID, ""), ASSIGNMENT_ID.exec(title)?.[1] ?? title].some(
          (form) => plainName(form) === plainName(column),
        );
  const [chosen, ...others] = assignments.filter(isNamed);
  if (chosen !== undefined && others.length === 0) return header.lastIndexOf(chosen);
  const list = assignments.join("; ") || "-";
  throw new UserError(
    text(
      `Indica con --column qué tarea de ${path} hay que rellenar. Tiene estas: ${list}.`,
      `Say with --column which assignment of ${path} to fill in. It has these: ${list}.`,
    ),
  );
}
