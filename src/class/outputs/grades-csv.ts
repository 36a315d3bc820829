import { stringify } from "csv-stringify/sync";
import { type Locale, text } from "../../common/text.ts";
import { terminalSafe } from "../../reports/escape.ts";
import { gradeOf, reviewOf, type Student } from "../student.ts";

type Cell = string | number | false | undefined;

/** One row a student. `excel` gives the semicolons, decimal commas and BOM that Spanish Excel needs. */
export function gradesCsv(students: readonly Student[], { locale, excel }: { locale: Locale; excel: boolean }): string {
  const say = (es: string, en: string) => text(es, en)[locale];
  const groups = new Set(students.flatMap(({ result }) => result?.summary?.groups.map(({ id }) => id) ?? []));
  const pointsIn = (group: string, { result }: Student) =>
    result?.summary?.groups.find(({ id }) => id === group)?.points;
  const columns: [heading: string, (student: Student) => Cell][] = [
    [say("estudiante", "student"), ({ name }) => name],
    ["id", ({ id }) => id],
    [say("nota", "grade"), gradeOf],
    [say("calculada", "computed"), ({ result }) => result?.summary?.score],
    [say("antes_del_limite", "before_gate"), ({ result }) => result?.summary?.scoreBeforeGate],
    ...[...groups].map((group): [string, (student: Student) => Cell] => [group, (student) => pointsIn(group, student)]),
    [say("lenguaje", "language"), ({ result }) => result?.summary?.language],
    [say("entrega", "submission"), ({ result }) => result?.handin.name],
    [say("grupo", "group"), ({ enrolled, result }) => enrolled?.group || result?.receipt?.group],
    [say("por_recibo", "by_receipt"), ({ byReceipt }) => byReceipt && say("sí", "yes")],
    [say("tarde", "late"), ({ late }) => late && say("sí", "yes")],
    [say("motivo_del_cambio", "override_reason"), ({ override }) => override?.reason],
    [say("revisar", "review"), (student) => reviewOf(student, locale).join(" ")],
    [say("problema", "problem"), ({ problem }) => problem?.[locale]],
  ];
  const written = (cell: Cell) =>
    typeof cell === "number" ? String(cell).replace(".", excel ? "," : ".") : terminalSafe(cell || "").trim();
  const rows = students.map((student) => columns.map(([, cellOf]) => written(cellOf(student))));
  return stringify([columns.map(([heading]) => heading), ...rows], {
    escape_formulas: true,
    // Quoted whichever separator the spreadsheet expects, so that no text can start a cell of its own.
    quoted_match: excel ? /,(?!\d+$)/ : /;/,
    ...(excel && { delimiter: ";", bom: true, record_delimiter: "\r\n" }),
  });
}
