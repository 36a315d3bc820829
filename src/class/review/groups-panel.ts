// The top of the first page: the questions about the exercise, and the groups that are wrong in one way.
import { sayIn } from "../../common/text.ts";
import { isSource } from "../../languages/list.ts";
import { type Markup, markup } from "../../reports/markup.ts";
import { signed } from "../decisions/decision.ts";
import type { OutFolder } from "../out-folder.ts";
import { VERDICTS, verdictsFor } from "../questions/answer.ts";
import type { Group } from "../questions/groups.ts";
import { loadWork } from "../work-store.ts";
import type { DeskView } from "./desk.ts";
import { isShown, listing } from "./listing.ts";
import { caseLink, hidden, itemFields } from "./shell.ts";
import { verdictWords } from "./status.ts";
import { itemIdOf } from "./steps.ts";

/** The others' code is a click away, and is shown as these are answered. */
const QUESTIONS_WITH_CODE = 5;

export async function questionsPanel(view: DeskView, out: OutFolder): Promise<Markup | false> {
  const say = sayIn(view.locale);
  const questions = view.groups.filter(({ isQuestion }) => isQuestion);
  const answered = answeredList(view);
  if (questions.length === 0 && !answered) return false;
  const cards = questions.map(async (group, index) => {
    const buttons = verdictsFor(group).map((verdict) => {
      const key = VERDICTS.indexOf(verdict) + 1;
      return markup`<button name="verdict" value="${verdict}"${index === 0 ? markup` data-key="${key}"><kbd>${key}</kbd> ` : markup`>`}${verdictWords(view.locale)[verdict]}</button> `;
    });
    const code = index < QUESTIONS_WITH_CODE && (await codeOf(group, out));
    return markup`<article id="question-${group.id}" class="sides"><div><h3>${heading(group)}</h3>${contrastOf(group, view)}
<form action="answer">${hidden({ group: group.id })}${buttons}</form>
<details><summary>${say("Entregas", "Submissions")} (${group.members.length})</summary>${membersOf(group, view)}</details></div>
<div><small>${caseLink(view.cases.of(group.members[0]))}</small><div tabindex="0">${code}</div></div></article>`;
  });
  return markup`<section id="questions"><h2>${say("Preguntas sobre el ejercicio", "Questions about the exercise")} (${questions.length})</h2>
${await Promise.all(cards)}${answered}</section>`;
}

function answeredList({ journal, locale }: DeskView): Markup | false {
  const say = sayIn(locale);
  const rows = journal.answerSteps().flatMap(({ id, by, answers = [] }) =>
    answers.map(
      ({ verdict, owner, title, contrast }) =>
        markup`<li id="answered-${id}"><strong>${verdictWords(locale)[verdict]}</strong> · <code>${owner}</code> ${title} <code>${contrast?.input.slice(0, 80)}</code> <small>${by}</small>
<form action="undo">${hidden({ step: id })}<button>${say("Deshacer", "Undo")}</button></form></li>`,
    ),
  );
  const save = say("Guardar las respuestas en lab.yaml", "Save the answers to lab.yaml");
  return (
    rows.length > 0 &&
    markup`<ul id="answered">${rows}</ul><form action="save"><button data-key="s" data-confirms="${save}"><kbd>s ↵</kbd> ${save}</button></form>`
  );
}

export function wrongGroupsPanel(view: DeskView): Markup | false {
  const { locale, ledger, cases } = view;
  const say = sayIn(locale);
  const groups = view.groups.filter(({ isQuestion, members }) => !isQuestion && members.length > 1);
  const forms = groups.map((group) => {
    const item = ledger.item(itemIdOf(group));
    const given = group.members.filter((result) =>
      cases.of(result).decisions.some((each) => item && each.item === item.id),
    );
    const said =
      item &&
      markup` <ins>${signed(item.points, locale)} ${item.text} (${given.length} / ${group.members.length})</ins>`;
    return markup`<details id="group-${group.id}"><summary>${heading(group)}${said}</summary>${contrastOf(group, view)}${membersOf(group, view)}
<form action="item" id="item-${group.id}" class="row">${hidden({ group: group.id })}${itemFields(locale, item && { points: signed(item.points, locale), text: item.text })}
<button>${say("Poner a todas", "Give to all")}</button></form></details>`;
  });
  return (
    forms.length > 0 &&
    markup`<section id="groups"><h2>${say("Fallan del mismo modo", "Wrong in the same way")} (${forms.length})</h2>${forms}</section>`
  );
}

function heading({ members, owner, title }: Group): Markup {
  const hint = members[0].summary?.causes.find(({ id }) => id === owner)?.hint;
  return markup`<span class="badge">${members.length}</span> <code>${owner}</code> ${title} <small>${hint}</small>`;
}

function contrastOf({ contrast }: Group, { locale }: DeskView): Markup | undefined {
  const say = sayIn(locale);
  const box = (label: string, value: string) =>
    markup`<figure><figcaption>${label}</figcaption><pre>${value}</pre></figure>`;
  return (
    contrast &&
    markup`<div class="contrast">${box(say("Caso", "Case"), contrast.input)}${box(say("La solución da", "The solution gives"), contrast.expected)}${box(say("El grupo da", "The group gives"), contrast.actual)}</div>`
  );
}

function membersOf({ members }: Group, { cases }: DeskView): Markup {
  return markup`<ul class="members">${members.map((result) => markup`<li>${caseLink(cases.of(result))}</li>`)}</ul>`;
}

async function codeOf({ members: [member] }: Group, out: OutFolder): Promise<Markup[]> {
  const { files } = await loadWork(out, member.workHash);
  const sources = files.filter((file) => isSource(file.path) && isShown(file));
  return Promise.all(sources.map(async (file) => markup`<h4>${file.path}</h4>${await listing(file)}`));
}
