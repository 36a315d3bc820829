import { availableParallelism } from "node:os";
import { keepSharedWork } from "../common/shared-work.ts";
import type { Locale } from "../common/text.ts";
import type { ClassAnswer } from "../contract/differences.ts";
import type { TaughtKeys } from "../contract/keys.ts";
import type { Examination, Report } from "../contract/report.ts";
import type { RubricSubject } from "../contract/rubric.ts";
import { loadRubric } from "../contract/rubric.ts";
import type { Submission } from "../submission/submission.ts";
import { score } from "./score.ts";
import { WorkerPool } from "./worker-pool.ts";

/** All that decides an examination, besides the files. It crosses to the workers, so it is plain data. */
export interface ExamSettings {
  /** The paths of the labs to choose from. With only one, nothing is detected. */
  readonly labs: readonly string[];
  readonly locale: Locale;
  readonly seed: number;
  /** Run only this check or group. */
  readonly only?: string | undefined;
  /** An instructor's folder of further fixtures. */
  readonly fixtures?: string | undefined;
  /** The instructor's keys for this submission, which override any that it holds. */
  readonly keys?: TaughtKeys | undefined;
  /** What the lecturer has said of the differences in a class. */
  readonly answers?: readonly ClassAnswer[] | undefined;
  /** Other submissions that are right, from which the search for a bug learns what is missing. */
  readonly rightPrograms?: readonly Submission[] | undefined;
  /** An earlier search has tried in vain all but what those lend. */
  readonly onlyLoans?: boolean | undefined;
  /** `false` leaves out the search for the line with the bug, and with it the cap for one slip. */
  readonly diagnoses?: boolean | undefined;
  /** Refuse to run a native program where there is no sandbox, instead of going on and saying so. */
  readonly requireSandbox?: boolean | undefined;
}

export interface ExamTask {
  readonly submission: Submission;
  readonly settings: ExamSettings;
}

/** An examination, with what a rubric needs to know of the lab that it was made for. */
export interface Examined {
  readonly examination: Examination;
  readonly subject: RubricSubject;
}

/** Examines submissions in worker threads. Another `worker` may add to each reply. */
export class Grader<Reply extends Examined = Examined> {
  readonly #pool: WorkerPool<ExamTask, Reply>;

  constructor(jobs: number = availableParallelism(), worker: URL = new URL("./worker.js", import.meta.url)) {
    keepSharedWork();
    this.#pool = new WorkerPool(worker, jobs);
  }

  /**
   * Throws `SubmissionError` when there is nothing to grade, `UserError` when the settings or the machine are at fault,
   * and anything else for a fault of the grader's own.
   */
  examine(submission: Submission, settings: ExamSettings): Promise<Reply> {
    return this.#pool.run({ submission, settings });
  }

  async grade(submission: Submission, settings: ExamSettings, rubricPath?: string): Promise<Report> {
    const { examination, subject } = await this.examine(submission, settings);
    return score(examination, loadRubric(subject, rubricPath), subject.checks);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
