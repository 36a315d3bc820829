import { UserError } from "../../common/errors.ts";
import { text } from "../../common/text.ts";
import type { Lms } from "../layouts/layout.ts";
import type { Named } from "../names.ts";
import { parseNumber, type Table } from "../table.ts";

/** A student's row in the instructor's gradebook. */
export interface Enrolled extends Named {
  /** The same as in the names of the LMS's download. */
  readonly id: string;
  readonly group: string;
  readonly late: boolean;
  readonly cells: readonly string[];
}

export interface Gradebook {
  readonly lms: Lms;
  /** The rows to write back, among them the very `cells` of each student. */
  readonly rows: readonly (readonly string[])[];
  readonly students: readonly Enrolled[];
  readonly gradeColumn: number;
  /** What the LMS grades out of, where the file says. */
  readonly maximum: number | undefined;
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

/** The one maximum that these cells state, if any. A doubtful one would put every grade on the wrong scale. */
export function maximumIn(cells: readonly string[], path: string): number | undefined {
  const stated = cells.filter((cell) => cell !== "");
  const maximum = parseNumber(stated[0] ?? "");
  const odd = stated.find((cell) => maximum === undefined || parseNumber(cell) !== maximum);
  if (odd === undefined) return maximum;
  throw new UserError(
    text(
      `En ${path}, la calificación máxima debe ser un solo número, y aparece «${odd}».`,
      `In ${path}, the maximum grade must be one number, and "${odd}" appears.`,
    ),
  );
}
