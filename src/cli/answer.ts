// Answering a class's questions without a browser.
import { type BatchRunOptions, loadRun, saveRun } from "../class/class-run.ts";
import { Journal, type RecordedAnswer } from "../class/decisions/journal.ts";
import type { OutFolder } from "../class/out-folder.ts";
import { publish } from "../class/publish.ts";
import { answersIn, answerTo, verdictsFor } from "../class/questions/answer.ts";
import { gradeAgain } from "../class/questions/grade-again.ts";
import { listQuestions } from "../class/questions/list-questions.ts";
import { saveToLab } from "../class/questions/save-to-lab.ts";
import { assess } from "../class/standing.ts";
import { UserError, userError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import type { ExamSettings } from "../grading/grader.ts";
import { LOCALE, say } from "./options.ts";
import { printLines } from "./output.ts";

export interface AnswerRequest {
  readonly out: OutFolder;
  readonly by: string;
  /** Each is `ID=VERDICT`, or `ID=undo`. */
  readonly typed: readonly string[];
  /** Whether all the folder's answers go to the lab file too. */
  readonly saves: boolean;
  settingsFor(stored: BatchRunOptions): ExamSettings;
}

/** Records the answers, grades the class again, and prints the questions that are left. */
export async function answerQuestions({ out, by, typed, saves, settingsFor }: AnswerRequest): Promise<void> {
  const [before, journal] = [loadRun(out), new Journal(out)];
  const { groups } = assess(before, out, journal);
  const steps = typed.map((one): Parameters<Journal["add"]>[1] => {
    const [id, word] = one.toLowerCase().split(/\s*=\s*/);
    const earlier = journal.steps().findLast(({ answers }) => answers?.some(({ question }) => question === id));
    if (earlier && word === "undo") return { decisions: [], undoes: earlier.id };
    const group =
      groups.find((each) => each.isQuestion && each.id === id) ?? refuseUnknown(String(id), earlier?.answers);
    const verdict = verdictsFor(group).find((each) => each === word);
    if (verdict) return { decisions: [], answers: [answerTo(group, verdict)] };
    const forms = verdictsFor(group)
      .map((each) => `${id}=${each}`)
      .join(", ");
    throw userError(`Una respuesta es una de estas: ${forms}.`, `An answer is one of these: ${forms}.`);
  });
  out.prepare();
  for (const step of steps) journal.add(by, step);
  const run = await gradeAgain(before, answersIn(journal), out, settingsFor);
  if (run !== before) saveRun(out, run);
  const standing = assess(run, out, journal);
  await publish(standing, out);
  const left = listQuestions(standing.groups, out.path, LOCALE);
  const changed = standing.changes.length;
  printLines(
    ...(typed.length > 0 ? [say(`Notas que cambian: ${changed}.`, `Grades that change: ${changed}.`)] : []),
    ...(left.length > 0 ? left : [say("No queda ninguna pregunta.", "No question is left.")]),
  );
  const saved = new Set<string>();
  for (const answer of saves ? answersIn(journal) : [])
    saved.add(await saveToLab(answer, settingsFor(run.options).labs[0] as string, out));
  for (const path of saved) printLines(say(`Guardado en ${path}.`, `Saved in ${path}.`));
}

function refuseUnknown(id: string, earlier: readonly RecordedAnswer[] | undefined): never {
  throw new UserError(
    earlier
      ? text(`${id} ya tiene respuesta. Deshazla antes: ${id}=undo.`, `${id} is answered. Undo that first: ${id}=undo.`)
      : text(
          `No hay ninguna pregunta ${id}. Las lista --questions.`,
          `There is no question ${id}. --questions lists them.`,
        ),
  );
}
