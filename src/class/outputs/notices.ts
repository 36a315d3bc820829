import { type Locale, type Text, text } from "../../common/text.ts";
import { wordsFor } from "../../reports/words.ts";
import type { Change } from "../changes.ts";
import type { FilledGradebook } from "../gradebooks/fill-gradebook.ts";
import { OVERRIDES_FILE } from "../overrides.ts";
import { hasHandedIn, type Student } from "../student.ts";

/** A list that the instructor should read before uploading, on the terminal and on the class's page. */
export interface Notice {
  readonly title: string;
  readonly items: readonly string[];
}

export interface Findings {
  readonly students: readonly Student[];
  readonly passedOver: readonly string[];
  readonly filled: FilledGradebook | undefined;
  readonly unappliedOverrides: readonly Text[];
  readonly changes: readonly Change[];
}

export function listNotices(
  { students, passedOver, filled, unappliedOverrides, changes }: Findings,
  locale: Locale,
): Notice[] {
  const say = (es: string, en: string) => text(es, en)[locale];
  const grade = (value: number | undefined) =>
    value === undefined ? say("sin nota", "no grade") : wordsFor(locale).number(value);
  const labels = (some: readonly Student[]) => some.map(({ name, id }) => (id ? `${name} (${id})` : name));
  const notices = [
    { title: say("No son entregas", "Not taken as submissions"), items: passedOver },
    {
      title: say("En la hoja de calificaciones, sin entrega", "In the gradebook, with no submission"),
      items: labels(students.filter((student) => student.enrolled && !hasHandedIn(student))),
    },
    {
      title: say("No están en la hoja de calificaciones", "Not found in the gradebook"),
      items: filled ? labels(students.filter((student) => !student.enrolled)) : [],
    },
    {
      title: say(
        "Conservan lo que tenían en la hoja, porque están exentos o solo los nombra un recibo",
        "Left as they were in the gradebook, being excused or named only by a receipt",
      ),
      items: labels(filled?.kept ?? []),
    },
    {
      title: say("Notas que han cambiado desde la última corrección", "Grades that changed since the last run"),
      items: changes.map(({ name, before, after }) => `${name}: ${grade(before)} → ${grade(after)}`),
    },
    {
      title: say(`Filas de ${OVERRIDES_FILE} SIN APLICAR`, `Rows of ${OVERRIDES_FILE} NOT APPLIED`),
      items: unappliedOverrides.map((line) => line[locale]),
    },
  ];
  return notices.filter(({ items }) => items.length > 0);
}
