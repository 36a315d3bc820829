import { UserError } from "../common/errors.ts";
import { text } from "../common/text.ts";
import { graderFingerprint } from "../grading/fingerprint.ts";
import { type ExamSettings, Grader } from "../grading/grader.ts";
import type { Rubric } from "../grading/rubric.ts";
import { findChanges, loadPastGrades, type PastGrade, saveGrades } from "./changes.ts";
import { creditStudents } from "./credit.ts";
import { EXAMINATIONS, ExaminationStore } from "./examination-store.ts";
import { gradeClass } from "./grade-class.ts";
import { fillGradebook } from "./gradebooks/fill-gradebook.ts";
import type { Gradebook } from "./gradebooks/gradebook.ts";
import { matchHandins, type Owners } from "./gradebooks/match-handins.ts";
import { readGradebook } from "./gradebooks/read-gradebook.ts";
import { groupBy } from "./group-by.ts";
import { type Download, withClass } from "./layouts/open-class.ts";
import { OUTPUTS, OutFolder } from "./out-folder.ts";
import { FailureTally } from "./outputs/failure-tally.ts";
import { Feedback } from "./outputs/feedback.ts";
import { gradesCsv } from "./outputs/grades-csv.ts";
import { indexPage } from "./outputs/index-page.ts";
import { listNotices, type Notice } from "./outputs/notices.ts";
import { ResultsJson } from "./outputs/results-json.ts";
import { writeReports } from "./outputs/write-reports.ts";
import { applyOverrides, OVERRIDES_FILE, type OverrideLine, overridesTemplate, readOverrides } from "./overrides.ts";
import type { Result } from "./result.ts";
import { loadRubrics, type Rubrics } from "./rubrics.ts";
import type { Student } from "./student.ts";

export interface BatchRequest {
  readonly path: string;
  readonly out: string;
  readonly settings: ExamSettings;
  readonly jobs: number;
  readonly rubric: string | undefined;
  readonly gradebook: string | undefined;
  readonly column: string | undefined;
  readonly excel: boolean;
  onProgress(done: number, total: number): void;
}

export interface BatchOutcome {
  readonly layout: Download["layout"];
  readonly results: readonly Result[];
  readonly students: readonly Student[];
  readonly notices: readonly Notice[];
  /** How many grades went into the gradebook's copy, if one was asked for. */
  readonly gradesFilledIn: number | undefined;
  readonly out: OutFolder;
}

/** Every input, read and found sound before the first submission is graded. */
interface Batch {
  readonly request: BatchRequest;
  readonly out: OutFolder;
  readonly download: Download;
  readonly rubrics: Rubrics;
  readonly gradebook: Gradebook | undefined;
  readonly owners: Owners;
  readonly overrides: readonly OverrideLine[];
  readonly past: readonly PastGrade[] | undefined;
  readonly fingerprint: string;
}

/** Grades a class, and writes everything under `request.out`. */
export function runBatch(request: BatchRequest): Promise<BatchOutcome> {
  return withClass(request.path, request.out, async (download) => {
    const batch = await readInputs(request, download);
    const { out } = batch;
    out.prepare(EXAMINATIONS, OUTPUTS.feedback);
    if (!out.has(OVERRIDES_FILE))
      out.write(OVERRIDES_FILE, overridesTemplate(request.settings.locale, request.excel ? ";" : ","));
    const store = new ExaminationStore(out, batch.fingerprint);
    return publish(batch, store, await grade(batch, store));
  });
}

async function readInputs(request: BatchRequest, download: Download): Promise<Batch> {
  const { settings, gradebook: path, column } = request;
  const out = new OutFolder(request.out, request.path, [path ?? [], request.rubric ?? []].flat());
  const rubrics = await loadRubrics(settings, request.rubric);
  const gradebook = path === undefined ? undefined : readGradebook({ path, column });
  const scale = Math.max(...rubrics.usable.map((rubric) => rubric.scale));
  return {
    request,
    out,
    download,
    rubrics,
    gradebook,
    owners: gradebook && path ? matchHandins(download, gradebook, path) : new Map(),
    overrides: out.has(OVERRIDES_FILE) ? readOverrides(out.pathOf(OVERRIDES_FILE), scale) : [],
    past: loadPastGrades(out),
    fingerprint: await graderFingerprint(settings),
  };
}

async function grade({ request, download: { handins }, rubrics }: Batch, store: ExaminationStore): Promise<Result[]> {
  const jobs = Math.min(request.jobs, handins.length);
  let grader: Grader | undefined;
  let done = 0;
  request.onProgress(done, handins.length);
  try {
    return await gradeClass(handins, {
      store,
      // One waiting for each worker, so that none stands idle while the next is read.
      inFlight: jobs * 2,
      async examine(submission) {
        grader ??= new Grader(jobs);
        return (await grader.examine(submission, request.settings)).examination;
      },
      score: rubrics.apply,
      onGraded: () => request.onProgress(++done, handins.length),
    });
  } finally {
    await grader?.close();
  }
}

async function publish(batch: Batch, store: ExaminationStore, graded: readonly Result[]): Promise<BatchOutcome> {
  const { request, out, download, gradebook, fingerprint, past } = batch;
  const { locale, seed } = request.settings;
  const rubric = classRubric(graded, batch.rubrics);
  const results = graded.map((result) => flagOtherLab(result, rubric.lab));
  const credited = creditStudents(results, gradebook?.students ?? [], batch.owners);
  const { students, unapplied } = applyOverrides(credited, batch.overrides);

  const json = new ResultsJson(out.begin(OUTPUTS.results), {
    fingerprint,
    seed,
    locale,
    layout: download.layout,
    rubric,
  });
  const feedback = new Feedback(out, locale, gradebook?.lms);
  const failures = new FailureTally(rubric.lab);
  const reportOf = ({ summary, filesHash = "" }: Result) =>
    summary && batch.rubrics.apply(store.load(filesHash) ?? vanished(out));
  await writeReports({ results, students }, reportOf, { json, feedback, failures });

  const filled = gradebook && fillGradebook(gradebook, students, rubric.scale);
  // Sakai takes the grades back inside the zip.
  if (filled && gradebook.lms === "sakai" && download.layout === "sakai")
    feedback.addToZip(`${download.root}/grades.csv`, filled.csv);
  const changes = past ? findChanges(past, students) : [];
  const notices = listNotices(
    { students, passedOver: download.passedOver, filled, unappliedOverrides: unapplied, changes },
    locale,
  );
  feedback.finish();
  json.finish();
  if (filled) out.write(OUTPUTS.gradebook, filled.csv);
  out.write(OUTPUTS.grades, gradesCsv(students, { locale, excel: request.excel }));
  out.write(
    OUTPUTS.index,
    indexPage({ locale, seed, scale: rubric.scale, students, pages: feedback.pages, failures, notices }),
  );
  // Last, so that an interrupted run leaves its changes for the next to list.
  saveGrades(out, students);
  return { layout: download.layout, results, students, notices, gradesFilledIn: filled?.written, out };
}

/** The rubric of the lab that most of the class handed in. */
function classRubric(results: readonly Result[], { usable }: Rubrics): Rubric {
  const byLab = groupBy(results, ({ summary }) => summary?.lab ?? "");
  const count = ({ lab }: Rubric) => byLab.get(lab)?.length ?? 0;
  return usable.reduce((most, rubric) => (count(rubric) > count(most) ? rubric : most));
}

function flagOtherLab(result: Result, classLab: string): Result {
  const lab = result.summary?.lab ?? classLab;
  const remark = text(
    `Se ha corregido como «${lab}», pero la clase entrega «${classLab}». Fíjala con --lab.`,
    `It was graded as "${lab}", but the class handed in "${classLab}". Name the lab with --lab.`,
  );
  return lab === classLab ? result : { ...result, remarks: [...result.remarks, remark] };
}

function vanished({ path }: OutFolder): never {
  throw new UserError(
    text(
      `Algo ha borrado ficheros de ${path} durante la corrección. Ejecuta la misma orden otra vez.`,
      `Something removed files from ${path} during the run. Run the same command again.`,
    ),
  );
}
