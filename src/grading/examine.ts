import { channel } from "node:diagnostics_channel";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { allChecks, allGroups, checkRunner } from "../analysis/checks.ts";
import { withDiagnosis } from "../analysis/diagnosis/findings.ts";
import { EditableWorkspace } from "../analysis/edits/editable-workspace.ts";
import { userError } from "../common/errors.ts";
import { once } from "../common/once.ts";
import { VERSION } from "../common/package.ts";
import { Keyring } from "../contract/keyring.ts";
import { type Check, type Lab, note, type Outcome } from "../contract/lab.ts";
import { groupOf, selects } from "../contract/report.ts";
import { keysIn } from "../dialogue/keys-file.ts";
import { decodeFile } from "../languages/list.ts";
import type { Unit, Workspace } from "../runtime/runtime.ts";
import { selectSources } from "../runtime/sources.ts";
import { readSubmission } from "../submission/read-submission.ts";
import type { Submission } from "../submission/submission.ts";
import type { Examined, ExamSettings, ExamTask } from "./grader.ts";
import { describeLab } from "./load-lab.ts";
import { gatherDifferences, locationsOf, toResult } from "./localize.ts";
import { withPassedOver } from "./passed-over.ts";
import { recognise } from "./recognise.ts";

/** Its verdicts are thrown away, so an endless loop need not run to the limit again. */
const EFFORT_OF_A_SECOND_SEARCH = 0.1;

const subjectOf = once((lab: Lab) => once((fixtures: string | undefined) => describeLab(lab, fixtures)));

/** Runs a lab's checks on a submission, in this thread. */
export async function examine(submission: Submission, settings: ExamSettings): Promise<Examined> {
  const { locale, seed, only, fixtures, answers } = settings;
  const { lab, workspace, notices } = await recognise(submission, settings.labs, settings.requireSandbox);
  try {
    const subject = subjectOf(lab)(fixtures);
    const keys = new Keyring(lab.keyNames && (settings.keys ?? keysIn(submission)), lab.keyNames);
    const editable = new EditableWorkspace(workspace, settings.rightPrograms && EFFORT_OF_A_SECOND_SEARCH);
    const context = { workspace: editable.workspace, seed, fixtures, keys, answers };
    const checks = allChecks(lab, context, () => workspace.rangeErrors());
    const outcomeOf = checkRunner(checks);
    const outcomes = new Map<Check, Outcome>();
    const selected = select(checks, only);
    for (const check of selected) check.begin?.();
    for (const check of selected) {
      // A TypeScript run never waits, so what was begun gets its turn here.
      await setImmediate();
      outcomes.set(check, withPassedOver(asAdvice(check, await outcomeOf(check)), submission, lab, workspace));
    }
    const results = [...outcomes].map(([check, outcome]) => toResult(check, outcome, locale));
    const found = { checks: results, review: [...new Set(results.flatMap(({ review }) => review ?? []))] };
    // Taken before the search, whose runs are not the student's.
    const facts = { keys: keys.used, notices: [...notices, ...workspace.notices()].map((notice) => notice[locale]) };
    const submitted = {
      editable,
      workspace,
      locale,
      listChecks: () => lab.checks(context),
      rightUnits: once(() => rightUnits(lab, workspace, settings)),
      onlyLoans: settings.onlyLoans === true,
      hasWholeGroups: !only?.includes("."),
    };
    const diagnosed = await withDiagnosis(found, settings.diagnoses === false ? new Map() : outcomes, submitted);

    const named = new Set([...results.flatMap(locationsOf), ...(diagnosed.suspects ?? [])].map(({ file }) => file));
    const groups = Object.entries(allGroups(lab)).filter(([id]) => results.some((result) => groupOf(result.id) === id));
    const examination = {
      graderVersion: VERSION,
      lab: lab.name,
      labTitle: lab.title[locale],
      language: workspace.language,
      locale,
      seed: lab.ignoresSeed ? undefined : seed,
      only,
      ...facts,
      groups: groups.map(([id, title]) => ({ id, title: title[locale] })),
      ...diagnosed,
      differences: gatherDifferences([...outcomes.values()], locale),
      sources: Object.fromEntries(
        workspace.units.filter(({ path }) => named.has(path)).map((unit) => [unit.path, unit.text]),
      ),
    };
    return { examination, subject };
  } finally {
    await workspace.close();
  }
}

function asAdvice(check: Check, outcome: Outcome): Outcome {
  return check.advisory && outcome.status === "fail" && outcome.finding ? note(outcome.finding) : outcome;
}

function select(checks: readonly Check[], only: string | undefined): readonly Check[] {
  const selected = checks.filter(({ id }) => only === undefined || selects(only, id));
  if (selected.length > 0) return selected;
  const siblings = checks.filter(({ id }) => groupOf(id) === groupOf(only ?? ""));
  const choices = [
    ...new Set(siblings.length > 0 ? siblings.map(({ id }) => id) : checks.map(({ id }) => groupOf(id))),
  ];
  throw userError(
    `No existe la prueba ni el grupo «${only}». Elige entre: ${choices.join(", ")}.`,
    `There is no check or group "${only}". Choose from: ${choices.join(", ")}.`,
  );
}

/** The files of the programs from which the search for a bug learns what is missing. They are read, and never run. */
async function rightUnits(
  lab: Lab,
  { language, define }: Workspace,
  { rightPrograms = [], onlyLoans }: ExamSettings,
): Promise<Unit[]> {
  const unitsOf = ({ files }: Submission): Unit[] =>
    selectSources(files, language, lab.supplied).map((file) => define(file.path, decodeFile(file)));
  if (onlyLoans) return rightPrograms.flatMap(unitsOf);
  const folder = join(lab.paths.reference, language);
  const solution = existsSync(folder) ? [await readSubmission(folder)] : [];
  return [
    ...Object.entries(lab.solution?.(language) ?? {}).map(([path, source]) => define(path, source)),
    ...[...solution, ...rightPrograms].flatMap(unitsOf),
  ];
}

/** A worker's examination. */
export async function examineTask({ submission, settings }: ExamTask): Promise<Examined> {
  const examined = await examine(submission, settings);
  const { lab, language, checks } = examined.examination;
  // Each of these runs other code, which the bundle keeps compiled.
  channel("pilas-grade:examined").publish([lab, language, checks.some(({ status }) => status === "fail")]);
  return examined;
}
