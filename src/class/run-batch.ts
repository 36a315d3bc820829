import { graderFingerprint } from "../grading/fingerprint.ts";
import { type ExamSettings, Grader } from "../grading/grader.ts";
import { parseKeysFile } from "../kit/dialogue/keys-file.ts";
import type { Submission } from "../submission/submission.ts";
import type { BatchReply } from "./batch-worker.ts";
import { type ClassRun, type RunOptions, saveRun } from "./class-run.ts";
import { creditStudents } from "./credit.ts";
import { readExtensions, readTimes } from "./deadlines/sheets.ts";
import { Journal } from "./decisions/journal.ts";
import { readTypedChoices } from "./decisions/typed-rows.ts";
import { ExaminationStore } from "./examination-store.ts";
import { gradeClass, type Marking } from "./grade-class.ts";
import type { DecimalMark, Gradebook } from "./gradebooks/gradebook.ts";
import { withGroups } from "./gradebooks/groups-file.ts";
import { matchHandins, refuseStrangers } from "./gradebooks/match-handins.ts";
import { readGradebook } from "./gradebooks/read-gradebook.ts";
import { keysFileOf, readKeys } from "./keys-folder.ts";
import { loadLastShown } from "./last-shown.ts";
import { type Download, withClass } from "./layouts/open-class.ts";
import { Comparison } from "./likeness/comparison.ts";
import { OutFolder } from "./out-folder.ts";
import { startSheets } from "./outputs/start-sheets.ts";
import { type Published, publish } from "./publish.ts";
import type { Result } from "./result.ts";
import { loadRubrics } from "./rubrics.ts";
import { assess, type Standing } from "./standing.ts";

export interface BatchRequest {
  readonly path: string;
  readonly out: string;
  readonly options: RunOptions;
  readonly settings: ExamSettings;
  readonly jobs: number;
  readonly rubric: string | undefined;
  readonly gradebook: string | undefined;
  readonly column: string | undefined;
  readonly decimalMark: DecimalMark | undefined;
  readonly groups: string | undefined;
  readonly times: string | undefined;
  readonly archives: readonly string[];
  readonly excel: boolean;
  onProgress(done: number, total: number): void;
}

export interface BatchOutcome extends Standing, Published {
  readonly out: OutFolder;
}

/** Grades a class, and writes everything under `request.out`. */
export async function runBatch(request: BatchRequest): Promise<BatchOutcome> {
  const { path, rubric, gradebook: sheet, groups, times, archives } = request;
  const out = new OutFolder(request.out);
  out.refuseClashes(
    path,
    [rubric, sheet, groups, times, ...archives].flatMap((input) => input ?? []),
  );
  const gradebook = readRoster(request);
  const enrolledIds = new Set(gradebook?.students.map(({ id }) => id));
  const journal = new Journal(out);
  const use = (download: Download) => examineClass(request, { out, journal, download, gradebook });
  const run = await withClass(path, request.out, use, enrolledIds);
  saveRun(out, run);
  const standing = assess(run, out, journal);
  startSheets(standing, out);
  return { ...standing, ...(await publish(standing, out)), out };
}

function readRoster({ gradebook: path, column, decimalMark, groups }: BatchRequest): Gradebook | undefined {
  const gradebook = path === undefined ? undefined : readGradebook({ path, column, decimalMark });
  return gradebook && groups ? withGroups(gradebook, groups) : gradebook;
}

/** Every input is read and found sound before the first submission is graded. */
async function examineClass(
  request: BatchRequest,
  {
    out,
    journal,
    download,
    gradebook,
  }: { out: OutFolder; journal: Journal; download: Download; gradebook: Gradebook | undefined },
): Promise<ClassRun> {
  const { settings, options, excel } = request;
  const { handins, ...arrangement } = download;
  const { schemes, apply } = await loadRubrics(settings, request.rubric);
  if (gradebook?.lms === download.layout)
    refuseStrangers(matchHandins(download.layout, handins, gradebook), request.gradebook ?? "");
  const times = request.times === undefined ? [] : readTimes(request.times);
  const rubrics = schemes.map(({ rubric }) => rubric);
  readTypedChoices(out, {
    scale: Math.max(...rubrics.map(({ scale }) => scale)),
    manual: Object.assign({}, ...rubrics.map(({ manual }) => manual)),
  });
  readExtensions(out);
  journal.steps();
  loadLastShown(out);
  const keys = new Map(handins.map((handin) => [handin, readKeys(out, handin)]));
  for (const [handin, content] of keys)
    if (content) parseKeysFile(content, out.pathOf(keysFileOf(handin)), "instructor");
  const comparison = await Comparison.open(settings.labs, request.archives, out);
  const fingerprint = await graderFingerprint(settings);

  out.prepare();
  const marking = { out, fingerprint, keys, store: new ExaminationStore(out), score: apply };
  const results = await grade(request, download, marking, comparison);
  const run = { ...arrangement, options, fingerprint, excel, schemes, gradebook, times, results };
  return { ...run, alike: await comparison.pairs(creditStudents(run), out) };
}

async function grade(
  request: BatchRequest,
  { handins }: Download,
  marking: Omit<Marking, "inFlight" | "examine" | "onGraded">,
  comparison: Comparison,
): Promise<Result[]> {
  const jobs = Math.min(request.jobs, handins.length);
  const outlines = new WeakMap<Submission, BatchReply["outlined"]>();
  let grader: Grader<BatchReply> | undefined;
  let done = 0;
  request.onProgress(done, handins.length);
  try {
    return await gradeClass(handins, {
      ...marking,
      // One waiting for each worker, so that none stands idle while the next is read.
      inFlight: jobs * 2,
      async examine(submission, keys) {
        grader ??= new Grader(jobs, new URL("./batch-worker.js", import.meta.url));
        const { examination, outlined } = await grader.examine(submission, { ...request.settings, keys });
        outlines.set(submission, outlined);
        return examination;
      },
      onGraded(result, submission) {
        if (submission) comparison.add(result, submission, outlines.get(submission));
        request.onProgress(++done, handins.length);
      },
    });
  } finally {
    await grader?.close();
  }
}
