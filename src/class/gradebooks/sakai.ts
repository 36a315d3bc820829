import { cellAt, columnOf, isBlank } from "../table.ts";
import { type GradebookReader, HEADER_ROWS } from "./gradebook.ts";

const ID_COLUMN = 1;
const GRADE_COLUMN = { student: 4, group: 3 };

/** Sakai's grades.csv, which it reads by position: a title, a blank row, the header, then the students. */
export const readSakaiGrades: GradebookReader = ({ rows, delimiter }) => {
  const gradeIn = (row: readonly string[]) => columnOf(row, "grade", "calificacion", "nota");
  const isHeader = (row: readonly string[]) =>
    columnOf(row, "id") === ID_COLUMN && Object.values(GRADE_COLUMN).includes(gradeIn(row));
  const start = rows.slice(0, HEADER_ROWS).findIndex(isHeader);
  const header = rows[start];
  if (header === undefined) return undefined;
  const gradeColumn = gradeIn(header);
  const title = rows.slice(0, start).findLast((row) => !isBlank(row)) ?? [""];
  const body = rows.slice(start + 1).filter((row) => !isBlank(row));
  const students = body.map((cells) => ({
    cells,
    id: cellAt(cells, ID_COLUMN),
    name: gradeColumn === GRADE_COLUMN.group ? cellAt(cells, 0) : `${cellAt(cells, 2)}, ${cellAt(cells, 3)}`,
    aliases: [cellAt(cells, 0), cellAt(cells, ID_COLUMN)],
    group: "",
    late: /^(late|tarde|con retraso|fuera de plazo)/i.test(cellAt(cells, gradeColumn + 2)),
  }));
  return {
    lms: "sakai",
    rows: [title, [""], header, ...body],
    students: students.filter((student) => student.id !== ""),
    gradeColumn,
    maximum: undefined,
    delimiter,
    decimalMark: delimiter === ";" ? "," : ".",
  };
};
