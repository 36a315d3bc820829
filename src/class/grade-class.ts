import { setImmediate } from "node:timers/promises";
import { SubmissionError, UserError } from "../common/errors.ts";
import { joinTexts, text } from "../common/text.ts";
import type { Examination, Report } from "../grading/report.ts";
import { EmptySubmissionError } from "../submission/read-submission.ts";
import { changedSince, findReceipt } from "../submission/receipt.ts";
import type { Submission } from "../submission/submission.ts";
import { type ExaminationStore, hashFiles } from "./examination-store.ts";
import type { Handin } from "./layouts/layout.ts";
import type { Problem, Result, Summary } from "./result.ts";

export interface Marking {
  readonly store: ExaminationStore;
  /** How many submissions may be in memory at once. */
  readonly inFlight: number;
  examine(submission: Submission): Promise<Examination>;
  score(examination: Examination): Report;
  onGraded(): void;
}

/** Gives every submission a result, in order. Only a failure to write to the store stops it. */
export async function gradeClass(handins: readonly Handin[], marking: Marking): Promise<Result[]> {
  const results: Result[] = [];
  const queue = handins.entries();
  let hasStopped = false;
  const work = async () => {
    for (const [index, handin] of queue) {
      // Stored results need no waiting, so without this a signal would not be heard.
      await setImmediate();
      if (hasStopped) return;
      results[index] = await gradeHandin(handin, marking);
      marking.onGraded();
    }
  };
  await Promise.all(Array.from({ length: marking.inFlight }, work)).finally(() => {
    hasStopped = true;
  });
  return results;
}

async function gradeHandin(handin: Handin, { store, examine, score }: Marking): Promise<Result> {
  let known: Result = { handin, remarks: [] };
  let fresh: [filesHash: string, Examination] | undefined;
  try {
    const submission = await handin.read();
    const filesHash = hashFiles(submission);
    known = { handin, filesHash, ...readReceipt(submission) };
    const stored = store.load(filesHash);
    const examination = stored ?? (await examine(submission));
    if (!stored) fresh = [filesHash, examination];
    known = { ...known, summary: summarise(score(examination)), reused: stored !== undefined };
  } catch (error) {
    known = { ...known, problem: problemOf(error) };
  }
  if (fresh) store.save(...fresh);
  return known;
}

function summarise({ lab, language, score, maxScore, scoreBeforeGate, review, groups }: Report): Summary {
  return { lab, language, score, maxScore, scoreBeforeGate, review, groups };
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
