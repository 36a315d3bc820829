import { UserError } from "../common/errors.ts";
import { type Locale, type Text, text } from "../common/text.ts";
import { readTextFile } from "../submission/read-json.ts";
import { groupBy } from "./group-by.ts";
import { Directory, plainName } from "./names.ts";
import type { Override, Student } from "./student.ts";
import { cellAt, columnOf, isBlank, parseNumber, readTables, type Table } from "./table.ts";

export const OVERRIDES_FILE = "overrides.csv";

export interface OverrideLine extends Override {
  /** A name, id, login or address, or the name of a group's submission. */
  readonly student: string;
}

export function overridesTemplate(locale: Locale, delimiter: string): string {
  return `\uFEFF${text("estudiante,nota,motivo", "student,grade,reason")[locale].replaceAll(",", delimiter)}\r\n`;
}

export function readOverrides(path: string, scale: number): OverrideLine[] {
  for (const table of readTables(path)) {
    const start = table.rows.findIndex((row) => studentColumn(row) >= 0 && gradeColumn(row) >= 0);
    if (start >= 0) return readLines(table, start, { path, scale });
  }
  if (readTextFile(path).trim() === "") return [];
  throw new UserError(
    text(
      `${path} debe empezar por la cabecera estudiante,nota,motivo.`,
      `${path} must start with the header student,grade,reason.`,
    ),
  );
}

function readLines(
  { rows, delimiter }: Table,
  start: number,
  { path, scale }: { path: string; scale: number },
): OverrideLine[] {
  const header = rows[start] ?? [];
  const [studentAt, gradeAt] = [studentColumn(header), gradeColumn(header)];
  const reasonAt = columnOf(header, "reason", "motivo", "razon", "comment", "comentario");
  const seen = new Set<string>();
  return rows.slice(start + 1).flatMap((row, index) => {
    if (isBlank(row)) return [];
    const refuse = (es: string, en: string): never => {
      const number = start + index + 2;
      throw new UserError(text(`En ${path}, fila ${number}, ${es}.`, `In ${path}, row ${number}, ${en}.`));
    };
    const [student, cell] = [cellAt(row, studentAt), cellAt(row, gradeAt)];
    const grade = parseNumber(cell);
    if (student === "") refuse("falta el estudiante", "the student is missing");
    if (grade === undefined || grade > scale) {
      return refuse(`«${cell}» no es una nota de 0 a ${scale}`, `"${cell}" is not a grade from 0 to ${scale}`);
    }
    const next = cellAt(row, gradeAt + 1);
    if (delimiter === "," && studentAt < gradeAt && /^\d+$/.test(cell) && /^\d+$/.test(next)) {
      refuse(
        `«${cell},${next}» son dos celdas: escribe ${cell}.${next}`,
        `"${cell},${next}" is two cells: write ${cell}.${next}`,
      );
    }
    if (seen.has(plainName(student))) refuse(`${student} aparece por segunda vez`, `${student} appears a second time`);
    seen.add(plainName(student));
    // A reason typed with the separator in it spills into further cells.
    const spill = reasonAt === header.length - 1 ? row.slice(reasonAt + 1).filter(Boolean) : [];
    return [{ student, grade, reason: [row[reasonAt] ?? "", ...spill].join(delimiter).trim() }];
  });
}

function studentColumn(header: readonly string[]): number {
  return columnOf(header, "student", "estudiante", "alumno", "name", "nombre");
}

function gradeColumn(header: readonly string[]): number {
  return columnOf(header, "grade", "nota", "calificacion");
}

/** The students with their overrides, and a sentence for each line that names nobody or more than one. */
export function applyOverrides(
  students: readonly Student[],
  lines: readonly OverrideLine[],
): { students: readonly Student[]; unapplied: Text[] } {
  if (lines.length === 0) return { students, unapplied: [] };
  const directory = new Directory(students);
  const byId = groupBy(students, (student) => student.id ?? "");
  const bySubmission = groupBy(students, (student) => plainName(student.result?.handin.name ?? ""));
  const personal = new Map<Student, Override>();
  const ofGroup = new Map<Student, Override>();
  const unapplied: Text[] = [];
  for (const { student: typed, ...override } of lines) {
    const found = byId.get(typed) ?? directory.find(typed);
    const members = plainName(typed) === "" ? undefined : bySubmission.get(plainName(typed));
    if (found.length === 1) personal.set(found[0] as Student, override);
    else if (found.length === 0 && members) for (const member of members) ofGroup.set(member, override);
    else unapplied.push(found.length === 0 ? nobody(typed) : several(typed));
  }
  return {
    students: students.map((student) => ({ ...student, override: personal.get(student) ?? ofGroup.get(student) })),
    unapplied,
  };
}

function nobody(typed: string): Text {
  return text(`${typed}: no hay nadie con ese nombre o id`, `${typed}: nobody has that name or id`);
}

function several(typed: string): Text {
  return text(
    `${typed}: puede ser más de un estudiante; usa su id`,
    `${typed}: could be more than one student; use their id`,
  );
}
