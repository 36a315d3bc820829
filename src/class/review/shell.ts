import { type Locale, text } from "../../common/text.ts";
import { type Markup, markup } from "../../reports/markup.ts";
import { wordsFor } from "../../reports/words.ts";
import { describeChoice } from "../decisions/decision.ts";
import { isProvisional } from "../student.ts";
import type { ReviewCase } from "./cases.ts";
import type { DeskView } from "./desk.ts";

export function sayIn(locale: Locale): (es: string, en: string) => string {
  return (es, en) => text(es, en)[locale];
}

/** Every page is at the root, so that a relative address keeps the token. */
export function caseLink({ key, title }: ReviewCase): Markup {
  return markup`<a href="case?case=${key}">${title}</a>`;
}

export function gradesOf({ students }: ReviewCase, locale: Locale): string {
  const grades = students.map((student) =>
    student.grade === undefined ? "–" : wordsFor(locale).number(student.grade) + (isProvisional(student) ? "*" : ""),
  );
  return [...new Set(grades)].join(" · ") || "–";
}

/** The page's script presses whatever has a `data-key`, and draws again whatever has `data-live` after a decision. */
export function shell(locale: Locale, title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="${locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="review.css">
<script type="module" src="review.js"></script>
</head>
<body>
${body}
<p id="message" role="status" data-saved="${sayIn(locale)("Guardado.", "Saved.")}" data-busy="${sayIn(locale)("Un momento…", "One moment…")}" data-lost="${sayIn(locale)("Sin conexión con pilas-grade review: no se ha guardado.", "No connection to pilas-grade review: it was not saved.")}"></p>
</body>
</html>
`.source;
}

/** The bar of every page. `current` is the case on show. */
export function navigation(view: DeskView, current?: ReviewCase): Markup {
  const { cases, lastStep, locale, by } = view;
  const say = sayIn(locale);
  const at = current ? cases.indexOf(current) : -1;
  const waiting = [...cases.slice(at + 1), ...cases.slice(0, Math.max(0, at))].find(
    ({ reasons }) => reasons.length > 0,
  );
  const go = (key: string, label: string, target: ReviewCase | undefined) =>
    markup`<a data-key="${key}" href="${target ? `case?case=${target.key}` : "./"}"><kbd>${key}</kbd> ${label}</a>`;
  const [last, ...rest] = lastStep?.decisions ?? [];
  const undo =
    last &&
    markup`<form action="undo"><input type="hidden" name="step" value="${lastStep?.id}">
<button data-key="u"><kbd>u</kbd> ${say("Deshacer", "Undo")}: ${describeChoice(last, locale)}, ${(last.student ?? last.submission)?.name}${rest.length > 0 && ` +${rest.length}`}</button></form>`;
  return markup`<nav id="navigation" data-live>
${go("q", `${say("Pendientes", "Queue")} (${cases.filter(({ reasons }) => reasons.length > 0).length})`, undefined)}
${go("n", say("Siguiente pendiente", "Next in the queue"), waiting)}
${current && [go("k", say("Anterior", "Previous"), cases[at - 1]), go("j", say("Siguiente", "Next"), cases[at + 1])]}
${undo}<span class="by">${by}</span></nav>`;
}

/** A box for a comment, with the earlier ones to choose from. */
export function commentBox(earlier: readonly string[], locale: Locale, key?: string): Markup {
  const say = sayIn(locale);
  const options = earlier.map((comment) => markup`<option value="${comment}">${comment.slice(0, 80)}</option>`);
  return markup`<input type="hidden" name="action" value="comment">
<label>${key && markup`<kbd>${key}</kbd> `}${say("Comentario", "Comment")} <textarea name="text" rows="3" required${key && markup` data-key="${key}"`}></textarea></label>
<label${key && markup` id="earlier" data-live`}>${key && markup`<kbd>e</kbd> `}${say("Usar uno anterior", "Use an earlier one")}
<select data-fills="text"${key && markup` data-key="e"`}><option value=""></option>${options}</select></label>`;
}
