import { UserError } from "../../common/errors.ts";
import { text } from "../../common/text.ts";
import { cellAt, columnOf, isBlank } from "../table.ts";
import { type GradebookReader, HEADER_ROWS, maximumIn, squared } from "./gradebook.ts";

/** Moodle's grading worksheet, in English or Spanish. The copy has commas and dots, which its upload form expects. */
export const readMoodleWorksheet: GradebookReader = (table, { path }) => {
  const start = table.rows
    .slice(0, HEADER_ROWS)
    .findIndex((row) => identifierColumn(row) >= 0 && gradeColumn(row) >= 0);
  if (start < 0) return undefined;
  const rows = squared(table.rows.slice(start).filter((row) => !isBlank(row)));
  const [header = [], ...body] = rows;
  if (columnOf(header, "scale", "escala") >= 0) {
    throw new UserError(
      text(
        `La tarea de ${path} se califica con una escala: cámbiala a puntuación en Moodle y descarga la hoja de nuevo.`,
        `The assignment of ${path} is graded on a scale: change it to points in Moodle and download the worksheet again.`,
      ),
    );
  }
  const identifier = identifierColumn(header);
  const name = columnOf(header, "full name", "nombre completo");
  const email = columnOf(header, "email address", "direccion de correo", "direccion email");
  const number = columnOf(header, "id number", "numero de id");
  const login = columnOf(header, "username", "nombre de usuario");
  const group = columnOf(header, "group", "grupo");
  const status = columnOf(header, "status", "estado");
  const maximum = columnOf(header, "maximum grade", "calificacion maxima");
  const students = body
    .map((cells) => ({
      cells,
      id: /\d*$/.exec(cellAt(cells, identifier).slice(-20))?.[0] ?? "",
      name: cellAt(cells, name) || cellAt(cells, identifier),
      aliases: [email, number, login, identifier].map((column) => cellAt(cells, column)),
      group: cellAt(cells, group),
      late: /\b(late|tarde|después)(\s|$)/i.test(cellAt(cells, status)),
    }))
    .filter((student) => student.id !== "");
  return {
    lms: "moodle",
    rows,
    students,
    maximum: maximumIn(
      students.map(({ cells }) => cellAt(cells, maximum)),
      path,
    ),
    gradeColumn: gradeColumn(header),
    delimiter: ",",
    decimalMark: ".",
  };
};

function identifierColumn(header: readonly string[]): number {
  return columnOf(header, "identifier", "identificador");
}

function gradeColumn(header: readonly string[]): number {
  return columnOf(header, "grade", "calificacion");
}
