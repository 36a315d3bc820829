import { type Markup, markup } from "../../reports/markup.ts";
import { fillGradebook } from "../gradebooks/fill-gradebook.ts";
import { listNotices } from "../outputs/notices.ts";
import { isProvisional } from "../student.ts";
import { earlierComments, type ReviewCase, type SharedCause, sharedCauses } from "./cases.ts";
import type { DeskView } from "./desk.ts";
import { caseLink, commentBox, gradesOf, navigation, sayIn, shell } from "./shell.ts";

export function queuePage(view: DeskView): string {
  const { cases, locale, students, run } = view;
  const say = sayIn(locale);
  const waiting = cases.filter(({ reasons }) => reasons.length > 0);
  const provisional = students.filter(isProvisional).length;
  const earlier = earlierComments(cases);
  const causes = sharedCauses(cases, view).map((cause) => causeForm(cause, earlier, view));
  const pairs = run.alike.map(
    ({ sides, score }, index) =>
      markup`<li><a href="alike?pair=${index}">${sides[0].name} · ${sides[1].name}</a> ${Math.round(score * 100)}%</li>`,
  );
  // The pairs have their own list here, and a change is what the reader has just made.
  const notices = listNotices(
    { ...view, changes: [], run: { ...run, alike: [] } },
    run.gradebook && fillGradebook(run.gradebook, view),
  );
  const title = `${say("Revisión", "Review")} · ${view.rubric.lab}`;
  const body = markup`${navigation(view)}<main>
<section id="queue" data-live><h1>${title}</h1>
<p>${say("Notas provisionales (*), fuera de la hoja de calificaciones", "Provisional grades (*), outside the gradebook")}: ${provisional}</p>
<h2>${say("Necesitan a una persona", "Need a person")} (${waiting.length})</h2>
${waiting.length > 0 ? table(waiting, view) : markup`<p>${say("No queda nada pendiente.", "Nothing is waiting.")}</p>`}</section>
${causes.length > 0 && markup`<section id="causes"><h2>${say("Fallan por la misma causa", "Fail for the same cause")}</h2>${causes}</section>`}
${pairs.length > 0 && markup`<section id="alike"><h2>${say("Se parecen entre sí", "Alike")} (${pairs.length})</h2><ul>${pairs}</ul></section>`}
<section id="rest" data-live><h2>${say("El resto", "The rest")} (${cases.length - waiting.length})</h2>
${table(
  cases.filter(({ reasons }) => reasons.length === 0),
  view,
)}
${notices.map(({ title: heading, items }) => markup`<details><summary>${heading} (${items.length})</summary><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul></details>`)}
</section></main>`;
  return shell(locale, title, body);
}

function table(cases: readonly ReviewCase[], { locale }: DeskView): Markup {
  const rows = cases.map(
    (each) =>
      markup`<tr><th scope="row">${caseLink(each)}</th><td class="number">${gradesOf(each, locale)}</td><td>${each.reasons.join(" ")}</td></tr>\n`,
  );
  return markup`<table>${rows}</table>`;
}

function causeForm({ title, hint, cases }: SharedCause, earlier: readonly string[], { locale }: DeskView): Markup {
  const ticks = cases.map(
    (each) =>
      markup`<li><input type="checkbox" name="case" value="${each.key}" aria-label="${each.title}" checked> ${caseLink(each)}</li>`,
  );
  return markup`<details><summary><strong>${cases.length}</strong> · ${title}${hint && markup`<br><small>${hint}</small>`}</summary>
<form action="decide" data-clears><ul class="ticks">${ticks}</ul>${commentBox(earlier, locale)}
<button>${sayIn(locale)("Comentar las marcadas", "Comment on those ticked")}</button></form></details>`;
}
