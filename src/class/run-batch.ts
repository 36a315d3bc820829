import { parseKeysFile } from "../dialogue/keys-file.ts";
import { graderFingerprint } from "../grading/fingerprint.ts";
import { type ExamSettings, Grader } from "../grading/grader.ts";
import { isBuiltIn, isCode, labModule } from "../grading/load-lab.ts";
import type { Submission } from "../submission/submission.ts";
import type { BatchReply } from "./batch-worker.ts";
import { type BatchRunOptions, type ClassRun, classRubric, saveRun } from "./class-run.ts";
import { creditStudents } from "./credit.ts";
import { readExtensions, readTimes } from "./deadlines/sheets.ts";
import { Journal } from "./decisions/journal.ts";
import { readTypedChoices } from "./decisions/typed-rows.ts";
import { ExaminationStore } from "./examination-store.ts";
import {
  type FolderMemory,
  likelyLab,
  recall,
  refuseLostInputs,
  refuseLostRubric,
  refuseOldTimes,
  refuseOtherLab,
  remember,
} from "./folder-memory.ts";
import { gradeClass, type Marking } from "./grade-class.ts";
import type { DecimalMark, Gradebook } from "./gradebooks/gradebook.ts";
import { matchHandins, refuseStrangers } from "./gradebooks/match-handins.ts";
import { readGradebook, withEarlierGroups, withGroups } from "./gradebooks/read-gradebook.ts";
import { keysFileOf, readKeys } from "./keys-folder.ts";
import { loadLastShown } from "./last-shown.ts";
import { type Download, withClass } from "./layouts/open-class.ts";
import { learnFromClass } from "./learn-from-class.ts";
import { CopySearch } from "./likeness/copy-search.ts";
import { OUTPUTS, OutFolder } from "./out-folder.ts";
import { startSheets } from "./outputs/start-sheets.ts";
import { type Published, publish } from "./publish.ts";
import { answersIn } from "./questions/answer.ts";
import type { Result } from "./result.ts";
import { loadRubrics } from "./rubrics.ts";
import { assess, type Standing } from "./standing.ts";

export interface BatchRequest {
  readonly path: string;
  readonly out: string;
  /** Without a seed, the folder's is used, whatever `settings` has. */
  readonly options: Omit<BatchRunOptions, "seed"> & { readonly seed: number | undefined };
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
  /** The options that were not given, and that the folder supplied. */
  readonly kept: readonly string[];
}

/** Grades a class, and writes everything under `request.out`. */
export async function runBatch(request: BatchRequest): Promise<BatchOutcome> {
  const { path, rubric, gradebook: sheet, groups, times, archives } = request;
  const out = new OutFolder(request.out);
  out.refuseClashes(
    path,
    [rubric, sheet, groups, times, ...archives].flatMap((input) => input ?? []),
  );
  const memory = recall(out);
  const { run: earlier } = memory;
  const gradebook = readRoster(request, memory);
  const enrolledIds = new Set(gradebook?.students.map(({ id }) => id));
  const journal = new Journal(out);
  const use = (download: Download) => examineClass(request, { out, journal, memory, download, gradebook });
  const run = await withClass(path, request.out, use, enrolledIds);
  if (memory.lab && run.results.some(({ summary }) => summary)) refuseOtherLab(memory.lab, classRubric(run), out);
  if (earlier?.times.length && !times) refuseOldTimes("--times", earlier, run);
  if (earlier?.gradebook?.students.some(({ status, time }) => status ?? time) && !sheet)
    refuseOldTimes("--gradebook", earlier, run);
  saveRun(out, run);
  const standing = assess(run, out, journal);
  startSheets(standing, out);
  const kept = [
    !rubric && memory.rubricPath && "--rubric",
    !request.options.fixtures && run.options.fixtures && "--fixtures",
    !sheet && gradebook && "--gradebook",
    !groups && gradebook?.unknownMembers && "--groups",
    !times && run.times.length > 0 && "--times",
  ].flatMap((option) => option || []);
  return { ...standing, ...(await publish(standing, out)), out, kept };
}

function readRoster(
  { gradebook: path, column, decimalMark, groups }: BatchRequest,
  memory: FolderMemory,
): Gradebook | undefined {
  if (path === undefined) return memory.run?.gradebook;
  const gradebook = readGradebook({ path, column, decimalMark: decimalMark ?? memory.decimalMark });
  return groups ? withGroups(gradebook, groups) : withEarlierGroups(gradebook, memory.run?.gradebook);
}

interface Inputs {
  readonly out: OutFolder;
  readonly journal: Journal;
  readonly memory: FolderMemory;
  readonly download: Download;
  readonly gradebook: Gradebook | undefined;
}

/** Every input is read and found sound before the first submission is graded. */
async function examineClass(
  request: BatchRequest,
  { out, journal, memory, download, gradebook }: Inputs,
): Promise<ClassRun> {
  const { seed = memory.seed, fixtures = memory.run?.options.fixtures } = request.options;
  const options = { ...request.options, seed, fixtures };
  const settings = { ...request.settings, seed, fixtures };
  const { handins, ...arrangement } = download;
  if (memory.lab) refuseOtherLab(memory.lab, await likelyLab(request.settings, handins, memory.lab), out);
  refuseLostInputs(memory, { ...request, ...request.options }, out);
  const { schemes, apply } = await loadRubrics(settings, request.rubric ?? memory.rubricPath);
  if (!request.rubric) refuseLostRubric(memory, schemes, out);
  if (gradebook?.lms === download.layout)
    refuseStrangers(
      matchHandins(download.layout, handins, gradebook),
      request.gradebook ?? out.pathOf(OUTPUTS.gradebook),
    );
  const { deadline } = schemes[0].rubric;
  const times = request.times === undefined ? (memory.run?.times ?? []) : readTimes(request.times, deadline);
  const rubrics = schemes.map(({ rubric }) => rubric);
  readTypedChoices(out, {
    scale: Math.max(...rubrics.map(({ scale }) => scale)),
    manual: Object.assign({}, ...rubrics.map(({ manual }) => manual)),
  });
  readExtensions(out, deadline);
  const answers = answersIn(journal);
  loadLastShown(out);
  const keys = new Map(handins.map((handin) => [handin, readKeys(out, handin)]));
  for (const [handin, content] of keys)
    if (content) parseKeysFile(content, out.pathOf(keysFileOf(handin)), "instructor");
  const comparison = await CopySearch.open(settings.labs, request.archives, out);
  const fingerprint = await graderFingerprint(settings);

  out.prepare();
  remember(out, { seed, lab: memory.lab, decimalMark: request.decimalMark ?? memory.decimalMark }, request.rubric);
  const marking = { out, fingerprint, keys, answers, store: new ExaminationStore(out), score: apply };
  const results = await grade({ ...request, settings }, download, marking, comparison);
  const isFromSolution = settings.labs.map(labModule).some((module) => !isCode(module) && !isBuiltIn(module));
  const run = {
    ...arrangement,
    options,
    fingerprint,
    isFromSolution,
    excel: request.excel,
    schemes,
    gradebook,
    times,
    results,
  };
  return { ...run, alike: await comparison.pairs(creditStudents(run), out) };
}

async function grade(
  request: BatchRequest,
  { handins }: Download,
  marking: Omit<Marking, "inFlight" | "examine" | "onGraded">,
  comparison: CopySearch,
): Promise<Result[]> {
  const jobs = Math.min(request.jobs, handins.length);
  const programs = new WeakMap<Submission, BatchReply["fingerprinted"]>();
  let grader: Grader<BatchReply> | undefined;
  let done = 0;
  request.onProgress(done, handins.length);
  try {
    const full: Marking = {
      ...marking,
      // One waiting for each worker, so that none stands idle while the next is read.
      inFlight: jobs * 2,
      async examine(submission, changes) {
        grader ??= new Grader(jobs, new URL("./batch-worker.js", import.meta.url));
        const { examination, fingerprinted } = await grader.examine(submission, { ...request.settings, ...changes });
        programs.set(submission, fingerprinted);
        return examination;
      },
      onGraded(result, submission) {
        if (submission) comparison.add(result, submission, programs.get(submission));
        request.onProgress(++done, handins.length);
      },
    };
    return await learnFromClass(handins, await gradeClass(handins, full), full);
  } finally {
    await grader?.close();
  }
}
