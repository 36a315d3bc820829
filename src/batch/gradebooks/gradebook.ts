import type { Lms } from "../layouts/layout.ts";
import type { Named } from "../names.ts";
import type { Table } from "../table.ts";

/** A student's row in the instructor's gradebook. */
export interface Enrolled extends Named {
  /** The same as in the names of the LMS's download. */
  readonly id: string;
  readonly group: string;
  readonly late: boolean;
  /** What the LMS grades out of, where the file says. */
  readonly maximum: number | undefined;
  readonly cells: readonly string[];
}

export interface Gradebook {
  readonly lms: Lms;
  /** The rows to write back, among them the very `cells` of each student. */
  readonly rows: readonly (readonly string[])[];
  readonly students: readonly Enrolled[];
  readonly gradeColumn: number;
  readonly delimiter: string;
  readonly decimalMark: "." | ",";
}

export interface GradebookRequest {
  readonly path: string;
  /** The assignment's column, as the instructor named it. */
  readonly column: string | undefined;
}

/** Gives nothing if the table is not this LMS's. */
export type GradebookReader = (table: Table, request: GradebookRequest) => Gradebook | undefined;

/** How many rows from the top a header may be, under titles that someone typed. */
export const HEADER_ROWS = 20;

/** The rows with as many cells as the header: spreadsheets drop or add empty ones at the end, and importers count them. */
export function squared(rows: readonly string[][]): string[][] {
  const used = (row: readonly string[]) => row.findLastIndex((cell) => cell !== "") + 1;
  const width = rows.reduce((widest, row) => Math.max(widest, used(row)), 0);
  return rows.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
}
