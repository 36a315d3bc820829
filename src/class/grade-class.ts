import { setImmediate } from "node:timers/promises";
import { SubmissionError, UserError } from "../common/errors.ts";
import { joinTexts, text } from "../common/text.ts";
import type { ClassAnswer } from "../contract/differences.ts";
import type { TaughtKeys } from "../contract/keys.ts";
import type { Examination, Report } from "../contract/report.ts";
import { parseKeysFile } from "../dialogue/keys-file.ts";
import type { ExamSettings } from "../grading/grader.ts";
import { EmptySubmissionError } from "../submission/read-submission.ts";
import { changedSince, findReceipt } from "../submission/receipt.ts";
import type { Submission } from "../submission/submission.ts";
import { type ExaminationStore, examinationName } from "./examination-store.ts";
import { addsNothing, keysFileOf } from "./keys-folder.ts";
import type { Upload } from "./layouts/layout.ts";
import type { OutFolder } from "./out-folder.ts";
import { answersReaching, digestOfAnswers } from "./questions/answer.ts";
import { type Problem, type Result, summarise } from "./result.ts";
import { hashFiles, hashWork, readDocuments, saveWork } from "./work-store.ts";

export interface Examiner {
  readonly out: OutFolder;
  readonly store: ExaminationStore;
  readonly fingerprint: string;
  /** All that the lecturer has said of the class. */
  readonly answers: readonly ClassAnswer[];
  examine(
    submission: Submission,
    changes: Pick<ExamSettings, "keys" | "answers" | "rightPrograms" | "onlyLoans">,
  ): Promise<Examination>;
  score(examination: Examination): Report;
}

export interface Marking extends Examiner {
  /** How many submissions may be in memory at once. */
  readonly inFlight: number;
  /** The text of the instructor's keys files. */
  readonly keys: ReadonlyMap<Upload, string | undefined>;
  onGraded(result: Result, submission: Submission | undefined): void;
}

/** Gives every submission a result, in order. Only a failure to write to the output folder stops it. */
export async function gradeClass(uploads: readonly Upload[], marking: Marking): Promise<Result[]> {
  const results: Result[] = [];
  const queue = uploads.entries();
  let hasStopped = false;
  const work = async () => {
    for (const [index, upload] of queue) {
      // Stored results need no waiting, so without this a signal would not be heard.
      await setImmediate();
      if (hasStopped) return;
      const { known, submission } = await receive(upload, marking.out);
      const result = submission ? await gradeFiles(known, submission, marking.keys.get(upload), marking) : known;
      results[index] = result;
      marking.onGraded(result, submission);
    }
  };
  await Promise.all(Array.from({ length: marking.inFlight }, work)).finally(() => {
    hasStopped = true;
  });
  return results;
}

async function receive(handin: Upload, out: OutFolder): Promise<{ known: Result; submission: Submission | undefined }> {
  let problem: Problem | undefined;
  const submission = await handin.read().catch((error) => {
    problem = problemOf(error);
    return undefined;
  });
  const documents = await readDocuments(await handin.entries().catch(() => []), submission !== undefined);
  const work = { files: submission?.files ?? [], documents };
  const workHash = hashWork(work);
  saveWork(out, workHash, work);
  const facts = submission ? { filesHash: hashFiles(submission.files), ...readReceipt(submission) } : { remarks: [] };
  return { known: { handin, workHash, problem, ...facts }, submission };
}

/** Examines the files with these keys and the answers that reach them, unless that has been done, and scores them. */
export async function gradeFiles(
  before: Result,
  submission: Submission,
  keys: string | undefined,
  examiner: Examiner,
): Promise<Result> {
  const { out, store, fingerprint, examine, score } = examiner;
  const known = { ...before, keys, summary: undefined, problem: undefined, examination: undefined };
  // A failure to write must stop the batch, so nothing is saved where a failure is the submission's problem.
  const fresh = new Map<string, Examination>();
  async function examineWith(taught: TaughtKeys | undefined, answers: readonly ClassAnswer[] = []) {
    const name = examinationName(fingerprint, before.filesHash ?? "", taught && keys, digestOfAnswers(answers));
    const stored = store.load(name);
    if (!stored) fresh.set(name, await examine(submission, { keys: taught, answers }));
    return { name, taught, examination: stored ?? (fresh.get(name) as Examination) };
  }
  let result: Result;
  try {
    const path = out.pathOf(keysFileOf(before.handin));
    const taught = keys === undefined ? undefined : parseKeysFile(keys, path, "instructor");
    // Taught keys are trusted, so the grader's own guesses must not come back as a person's word.
    const untaught = taught && (await examineWith(undefined).catch(() => undefined));
    const first = untaught && addsNothing(taught, untaught.examination.keys) ? untaught : await examineWith(taught);
    const differsIn = first.examination.differences?.flatMap(({ owner, wrong, doubts }) =>
      wrong.length + doubts.length > 0 ? owner : [],
    );
    const answers = answersReaching(differsIn, examiner.answers);
    const { name, examination } = answers.length > 0 ? await examineWith(first.taught, answers) : first;
    const summary = summarise(score(examination), examination);
    const reused = !fresh.has(name) && !store.isFresh(name);
    result = { ...known, examination: name, differsIn, answered: digestOfAnswers(answers), summary, reused };
  } catch (error) {
    result = { ...known, differsIn: undefined, answered: undefined, problem: problemOf(error) };
  }
  for (const [name, examination] of fresh) store.save(name, examination);
  return result;
}

function readReceipt(submission: Submission): Pick<Result, "receipt" | "remarks"> {
  try {
    const receipt = findReceipt(submission);
    if (receipt === undefined) return { remarks: [] };
    const { time, group, authors } = receipt;
    const [changed] = changedSince(receipt, submission);
    const remark = text(
      `${changed} cambió después de hacer el recibo.`,
      `${changed} changed after the receipt was made.`,
    );
    return { receipt: { time, group, authors }, remarks: changed === undefined ? [] : [remark] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const lead = text("El recibo no se puede leer y no cuenta.", "The receipt cannot be read, and credits nobody.");
    return { remarks: [joinTexts([lead, error.text])] };
  }
}

function problemOf(error: unknown): Problem {
  if (error instanceof EmptySubmissionError) return { kind: "empty", message: error.text };
  if (error instanceof SubmissionError) return { kind: "student", message: error.text };
  if (error instanceof UserError) return { kind: "setup", message: error.text };
  const detail = (error instanceof Error ? error.message : String(error)).slice(0, 200);
  return {
    kind: "grader",
    message: text(
      `Ha fallado el corrector, no la entrega (${detail}).`,
      `The grader failed, not the submission (${detail}).`,
    ),
  };
}
