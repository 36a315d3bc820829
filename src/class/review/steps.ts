// The step that each of the pages' forms asks for. Each gives nothing if it would change nothing.
import { randomBytes } from "node:crypto";
import { UserError } from "../../common/errors.ts";
import { formatKeysFile } from "../../dialogue/keys-file.ts";
import { isForFiles, type PairRuling, type RubricItem } from "../decisions/decision.ts";
import type { StepContent } from "../decisions/journal.ts";
import { parseRuling } from "../decisions/typed-rows.ts";
import { readKeys } from "../keys-folder.ts";
import { type AlikePair, pairId } from "../likeness/pairs.ts";
import { answerTo, verdictsFor } from "../questions/answer.ts";
import type { Result } from "../result.ts";
import { loadWork } from "../work-store.ts";
import type { ReviewCase } from "./cases.ts";
import type { Desk, DeskView } from "./desk.ts";
import { decisionsFrom, type FormFields, refuse, refuseOutdated, textIn, viewOf } from "./orders.ts";

export type StepMaker = (form: FormFields, view: DeskView, desk: Desk) => Promise<StepContent | undefined>;

export const PAIR_VERDICTS: readonly PairRuling["verdict"][] = ["copied", "independent", "open"];

/** By the form's address. */
export const STEP_MAKERS: Readonly<Record<string, StepMaker>> = {
  async decide(form, view, { out }) {
    const subject = subjectOf(form, view);
    const work = form.get("line") && subject.result ? await loadWork(out, subject.result.workHash) : undefined;
    const decisions = decisionsFrom(form, subject, view, work);
    return decisions.length > 0 ? { decisions } : undefined;
  },

  /** Makes or rewords a rubric item, and gives it to a group's members, or if it is new to the cases named. */
  async item(form, view) {
    const group = view.groups.find(({ id }) => id === form.get("group"));
    if (form.has("group") && !group) refuseOutdated();
    const id = group ? itemIdOf(group) : form.get("item") || randomBytes(6).toString("hex");
    const [before, text] = [view.ledger.item(id), textIn(form)];
    if (!text && !before) refuse("El comentario está vacío.", "The comment is empty.");
    const isForGroup = before?.isForGroup ?? (form.has("view") ? undefined : true);
    const item: RubricItem = { id, points: pointsIn(form, view), text, scale: view.rubric.scale, isForGroup };
    const named =
      group?.members.map((result) => view.cases.of(result)) ?? form.getAll("case").map((key) => findCase(view, key));
    const lacks = ({ students, decisions, result }: ReviewCase) =>
      students.length > 0 && !decisions.some((each) => each.item === id && isForFiles(each, result));
    const subjects = text && (group || !before) ? named.filter(lacks) : [];
    const giving = new URLSearchParams({ action: "give", item: id, only: form.get("only") ?? "" });
    return { item, decisions: subjects.flatMap((subject) => decisionsFrom(giving, subject, view, undefined)) };
  },

  async pair(form, view) {
    const pair = findPair(view, form.get("pair"));
    const id = pairId(pair);
    const verdict =
      PAIR_VERDICTS.find((each) => each === form.get("verdict")) ?? view.ledger.rulingOn(id)?.verdict ?? "open";
    return { decisions: [], pair: { id, names: pair.sides.map(({ name }) => name), verdict, note: textIn(form) } };
  },

  async answer(form, view, { unreadable }) {
    if (unreadable) throw unreadable;
    const group = view.groups.find(({ id, isQuestion }) => isQuestion && id === form.get("group"));
    const verdict = group && verdictsFor(group).find((each) => each === form.get("verdict"));
    return group && verdict ? { decisions: [], answers: [answerTo(group, verdict)] } : refuseOutdated();
  },

  /** The reviewer's last step, or any answer. */
  async undo(form, { journal, by }) {
    const step = [journal.lastBy(by), ...journal.answerSteps()].find((each) => each?.id === form.get("step"));
    return step ? { decisions: [], undoes: step.id } : refuse("No hay nada que deshacer.", "There is nothing to undo.");
  },

  keys(form, view, desk) {
    const typed = form.get("keys")?.replace(/\r\n?/g, "\n");
    return teach(playable(subjectOf(form, view)), typed?.trim() ? typed : undefined, view, desk);
  },

  async teach(form, view, desk) {
    const result = playable(subjectOf(form, view));
    const { learnt } = await desk.runner.play(result, view.run, form.getAll("answer"));
    if (!learnt) return refuse("Esta práctica no aprende teclas: escríbelas.", "This lab learns no keys: type them.");
    if ("problem" in learnt) throw new UserError(learnt.problem);
    return teach(result, formatKeysFile(learnt), view, desk);
  },
};

/** Keys that cannot be played are refused, and the grade stays. None, or those found, take the instructor's away. */
async function teach(
  result: Result,
  given: string | undefined,
  { run }: DeskView,
  { runner, out }: Desk,
): Promise<StepContent | undefined> {
  const { problem, examination } = await runner.regrade(result, run, given);
  if (problem && problem.kind !== "student") throw new UserError(problem.message);
  const untaught = await runner.regrade(result, run, undefined);
  const keys = problem || examination !== untaught.examination ? given : undefined;
  const before = readKeys(out, result.handin);
  const submission = { name: result.handin.name, id: result.handin.id };
  return keys === before ? undefined : { decisions: [], taught: { submission, keys, before } };
}

function pointsIn(form: FormFields, { rubric: { scale } }: DeskView): number {
  const typed = form.get("value")?.trim() || "0";
  const { kind, value } = parseRuling(typed) ?? {};
  if (value === 0 || (kind === "adjust" && value && Math.abs(value) <= scale)) return value;
  return refuse(
    `«${typed}» no son puntos con su signo, como -0,5 o +1, hasta ${scale}.`,
    `"${typed}" is not points with their sign, such as -0.5 or +1, up to ${scale}.`,
  );
}

/** The one rubric item of a group that is wrong in one way. */
export function itemIdOf(group: { readonly id: string }): string {
  return `group-${group.id}`;
}

/** The case of the page that sent the form, if it is still as that page showed it. */
function subjectOf(form: FormFields, view: DeskView): ReviewCase {
  const subject = findCase(view, form.get("case"));
  return form.has("view") && form.get("view") !== viewOf(subject, view) ? refuseOutdated() : subject;
}

export function findCase({ cases }: DeskView, key: string | null): ReviewCase {
  return (
    cases.all[cases.placeOf(key ?? "")] ??
    refuse("Esa entrega ya no está en la clase.", "That submission is no longer in the class.")
  );
}

export function findPair({ run }: DeskView, id: string | null): AlikePair {
  return run.alike.find((pair) => pairId(pair) === id) ?? refuse("No existe esa pareja.", "There is no such pair.");
}

export function playable({ result }: ReviewCase): Result {
  return result?.filesHash ? result : refuse("No hay ningún programa.", "There is no program.");
}
