import { stringify } from "csv-stringify/sync";
import { type Locale, text } from "../../common/text.ts";
import { escapeHtml } from "../../reports/escape.ts";
import { round } from "../decisions/settle.ts";
import type { Standing } from "../standing.ts";
import { overrideOf, type Student } from "../student.ts";
import { cellAt, parseNumber } from "../table.ts";
import type { Enrolled, Gradebook } from "./gradebook.ts";

const COMMENTS_TITLE = text("Comentarios de la corrección:", "Comments from the marking:");

export interface FilledGradebook {
  readonly csv: string;
  /** Moodle erases a comment whose cell is empty, so the rows that have one are a second upload. */
  readonly comments: string | undefined;
  readonly written: number;
  /** Students whose cell is left as it was, although they have another grade here. */
  readonly kept: readonly Student[];
  readonly locked: readonly Student[];
  /** Students who had another grade in the gradebook. */
  readonly replaced: readonly Student[];
}

/** The upload: only the rows that change, with the grades taken from the rubric's scale to the LMS's. */
export function fillGradebook(gradebook: Gradebook, { students, rubric, locale }: Standing): FilledGradebook {
  const { heading, gradeColumn, maximum, decimalMark, commentHeading } = gradebook;
  const [kept, locked, replaced]: [Student[], Student[], Student[]] = [[], [], []];
  const graded = new Map<Enrolled, string[]>();
  const commented = new Map<Enrolled, string[]>();
  for (const student of students) {
    const { enrolled, grade, byReceipt, result } = student;
    if (enrolled === undefined || student.waits.length > 0) continue;
    const comment = commentFor(student, enrolled.comment ?? "", locale);
    if (comment && !enrolled.isLocked) commented.set(enrolled, [...enrolled.cells.with(gradeColumn, ""), comment]);
    if (grade === undefined) continue;
    const outOf = result?.summary?.maxScore ?? rubric.scale;
    const scaled = round((grade / outOf) * (maximum || outOf));
    const before = cellAt(enrolled.cells, gradeColumn);
    if (parseNumber(before) === scaled) continue;
    // Neither a classmate's receipt nor a computed grade undoes what the instructor decided.
    const isProtected = /^EX$/i.test(before) || (byReceipt && parseNumber(before) !== undefined);
    if (enrolled.isLocked) locked.push(student);
    else if (isProtected && !overrideOf(student)) kept.push(student);
    else {
      if (parseNumber(before) !== undefined) replaced.push(student);
      graded.set(enrolled, enrolled.cells.with(gradeColumn, String(scaled).replace(".", decimalMark)));
    }
  }
  const upload = (above: Gradebook["heading"], rows: Map<Enrolled, string[]>) =>
    stringify([...above, ...gradebook.students.map((row) => rows.get(row)).filter(Boolean)], {
      delimiter: gradebook.delimiter,
      bom: true,
      record_delimiter: "\r\n",
      quoted_match: /\n/,
      ...(gradebook.lms === "blackboard" && { quoted: true, quoted_empty: true }),
    });
  const comments =
    commentHeading && commented.size > 0
      ? upload(
          heading.map((row) => [...row, commentHeading]),
          commented,
        )
      : undefined;
  return { csv: upload(heading, graded), comments, written: graded.size, kept, locked, replaced };
}

/** HTML for Moodle's feedback column. What was typed there stays, above our title; what is under it was ours. */
function commentFor(student: Student, typed: string, locale: Locale): string | undefined {
  const lines = [
    ...(student.ruling?.text ? [student.ruling.text] : []),
    ...student.comments.map(({ place, text }) => (place ? `${place.file}:${place.line}: ${text}` : text)),
  ];
  if (lines.length === 0) return undefined;
  const theirs = typed.split(new RegExp(`(?:<p>)?(?:${COMMENTS_TITLE.es}|${COMMENTS_TITLE.en})`))[0] ?? "";
  const ours = [COMMENTS_TITLE[locale], ...lines].map((line) => `<p>${escapeHtml(line).replaceAll("\n", "<br>")}</p>`);
  const whole = [theirs, ...ours].join("");
  // Moodle's reader of CSV takes a backslash for an escape.
  return whole === typed ? undefined : whole.replaceAll("\\", "&#92;");
}
