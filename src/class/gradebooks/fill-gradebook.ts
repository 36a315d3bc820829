import { stringify } from "csv-stringify/sync";
import { gradeOf, type Student } from "../student.ts";
import { cellAt, parseNumber } from "../table.ts";
import type { Gradebook } from "./gradebook.ts";

export interface FilledGradebook {
  readonly csv: string;
  readonly written: number;
  /** Students whose cell was left as it was, although they have another grade here. */
  readonly kept: readonly Student[];
}

/** A copy of the gradebook with the grades in it, taken from `scale` to what the LMS grades out of. */
export function fillGradebook(gradebook: Gradebook, students: readonly Student[], scale: number): FilledGradebook {
  const { rows, gradeColumn, maximum, delimiter, decimalMark } = gradebook;
  const filled = new Map<readonly string[], string[]>();
  const kept: Student[] = [];
  for (const student of students) {
    const { enrolled, override, byReceipt, result } = student;
    const grade = gradeOf(student);
    if (enrolled === undefined || grade === undefined) continue;
    const outOf = result?.summary?.maxScore ?? scale;
    const scaled = Math.round((grade / outOf) * (maximum || outOf) * 100 + 1e-7) / 100;
    const before = cellAt(enrolled.cells, gradeColumn);
    // Neither a classmate's receipt nor a computed grade undoes what the instructor decided.
    const isProtected = /^EX$/i.test(before) || (byReceipt && parseNumber(before) !== undefined);
    if (isProtected && override === undefined && parseNumber(before) !== scaled) {
      kept.push(student);
      continue;
    }
    const cells = Array.from(
      { length: Math.max(enrolled.cells.length, gradeColumn + 1) },
      (_, at) => enrolled.cells[at] ?? "",
    );
    filled.set(enrolled.cells, cells.with(gradeColumn, String(scaled).replace(".", decimalMark)));
  }
  const copy = rows.map((row) => filled.get(row) ?? row);
  const csv = stringify(copy, { delimiter, bom: true, record_delimiter: "\r\n", quoted_match: /\n/ });
  return { csv, written: filled.size, kept };
}
