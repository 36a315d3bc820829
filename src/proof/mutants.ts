import { existsSync } from "node:fs";
import { join } from "node:path";
import { once } from "../common/once.ts";
import { packagePath } from "../common/package.ts";
import { type Locale, text } from "../common/text.ts";
import type { Lab, Proof } from "../grading/lab.ts";
import type { Report } from "../grading/report.ts";
import { isWithin, readReferenceCode } from "../kit/reference-code.ts";
import { applyChanges, type Edit } from "../languages/edits/edit.ts";
import { findEdits, mutatorFor } from "../languages/edits/find-edits.ts";
import { openWorkspace } from "../languages/open-workspace.ts";
import type { Language, Unit } from "../languages/runtime.ts";
import type { Submission } from "../submission/submission.ts";
import { readYaml } from "./labelled.ts";

const LONGEST_QUOTE = 70;

/** The reference with one mechanical change. */
export interface Mutant {
  /** `file:line: the line so far[old → new]` */
  readonly name: string;
  /** What follows the change on its line. */
  readonly rest: string;
  /** It touches only a refusal of the reference's, or what it prints whatever the input. */
  readonly isUnspecified: boolean;
  readonly submission: Submission;
}

/** What is doubtful, or only worth knowing. Neither makes the claim false. */
export interface Remarks {
  readonly warnings?: readonly string[];
  readonly asides?: readonly string[];
}

type Reasons = readonly { readonly mutants: readonly string[] }[];
type ListedMutants = Partial<Record<Language, { equivalent?: Reasons; breaksTheAbstraction?: Reasons }>>;

export async function mutantsOf(reference: Submission, lab: Lab, language: Language): Promise<Mutant[]> {
  const [workspace, mutator] = await Promise.all([openWorkspace(reference, language, lab), mutatorFor(language)]);
  const edits = (workspace?.units ?? []).flatMap((unit) => findEdits(unit, mutator).filter(({ proves }) => proves));
  await workspace?.close();
  const codeOf = once((unit: Unit) => readReferenceCode(unit, language));
  const byResult = new Map<string, Mutant>();
  for (const edit of edits.sort((a, b) => a.unit.path.localeCompare(b.unit.path, "en") || a.at - b.at)) {
    const { path } = edit.unit;
    const source = applyChanges(edit.source, edit.changes);
    const bytes = Buffer.from(source, language === "pascal" ? "latin1" : "utf8");
    const files = reference.files.map((file) => (file.path === path ? { path, bytes } : file));
    const { refusals, wording } = await codeOf(edit.unit);
    const isUnspecified = edit.changes.every((change) => isWithin(change, [...refusals, ...wording]));
    const rest = /^[^\r\n]{0,70}/.exec(edit.source.slice(edit.changes[0]?.end))?.[0].trimEnd() ?? "";
    byResult.set(`${path}\n${source}`, { name: nameOf(edit), rest, isUnspecified, submission: { files } });
  }
  return [...byResult.values()];
}

function nameOf({ unit, line, source, changes: [change] }: Edit): string {
  const { start = 0, end = 0, text: replacement = "" } = change ?? {};
  const quote = (code: string): string => {
    const flat = code.replace(/\s+/g, " ").trim();
    return flat.length > LONGEST_QUOTE ? `${flat.slice(0, LONGEST_QUOTE)}…` : flat;
  };
  const before = source.slice(source.lastIndexOf("\n", start - 1) + 1, start).trimStart();
  return `${unit.path}:${line}: ${before}[${quote(source.slice(start, end))} → ${quote(replacement)}]`;
}

/**
 * Grades every mutant of the reference. Each must lose points, and none may close the gate, unless the lab's
 * `equivalent-mutants.yaml` says why. Some always change nothing, so a lab file with no such list gets only warnings.
 */
export async function proveMutants(
  lab: Lab,
  language: Language,
  reference: Submission,
  grade: (submission: Submission) => Promise<Report | undefined>,
  locale: Locale,
  onProgress?: (done: number, total: number) => void,
): Promise<Proof & Remarks> {
  const mutants = await mutantsOf(reference, lab, language);
  let done = 0;
  const verdicts = await Promise.all(
    mutants.map(({ submission }) =>
      grade(submission)
        .then(verdictOf)
        .finally(() => onProgress?.(++done, mutants.length)),
    ),
  );
  const named = (verdict: string): string[] =>
    mutants.filter((_, at) => verdicts[at] === verdict).map(({ name }) => name);
  const path = join(lab.paths.fixtures, "equivalent-mutants.yaml");
  const listed = existsSync(path)
    ? readYaml<ListedMutants>(path, packagePath("schemas/equivalent-mutants.schema.json"))[language]
    : undefined;
  const [equivalent, gated] = [listed?.equivalent, listed?.breaksTheAbstraction].map((reasons = []) =>
    reasons.flatMap((one) => one.mutants),
  );
  const survivors = named("survives");
  const isLabFile = lab.record !== undefined && lab.variant === undefined;
  const unlisted = mutants.filter(({ name }, at) => verdicts[at] === "survives" && !equivalent?.includes(name));
  const excused = unlisted.filter(({ isUnspecified }) => isLabFile && isUnspecified);
  const unnoticed = unlisted
    .filter((one) => !excused.includes(one))
    .map(({ name, rest }) => {
      const shown = listed ? name : name + rest;
      return text(`ninguna prueba nota: ${shown}`, `no check notices: ${shown}`);
    });
  const isStrict = listed !== undefined || !isLabFile;
  const problems = [
    ...(isStrict ? unnoticed : []),
    ...named("gated")
      .filter((name) => !gated?.includes(name))
      .map((name) => text(`cierra la puerta: ${name}`, `trips the gate: ${name}`)),
    ...(equivalent ?? [])
      .filter((name) => !survivors.includes(name))
      .map((name) => text(`está en la lista, y no sobrevive: ${name}`, `listed, and does not survive: ${name}`)),
  ];
  const [all, unbuilt, kept] = [mutants.length, named("unbuilt").length, survivors.length];
  const claim = text(
    `${language}: de ${all} cambios a la referencia, ${all - unbuilt - kept} pierden puntos, ${unbuilt} no compilan y ${kept} sacan la nota máxima`,
    `${language}: of ${all} changes to the reference, ${all - unbuilt - kept} lose points, ${unbuilt} do not compile and ${kept} keep full marks`,
  );
  const places = [...new Set(excused.map(({ name }) => name.split(": ")[0]))].join(", ");
  const aside = text(
    `${excused.length} solo tocan un rechazo o una pregunta, que no se corrigen: ${places}`,
    `${excused.length} touch only a refusal or a prompt, which are never graded: ${places}`,
  );
  return {
    claim,
    problems: problems.map((problem) => problem[locale]),
    warnings: isStrict ? [] : unnoticed.map((warning) => warning[locale]),
    asides: excused.length > 0 ? [aside[locale]] : [],
  };
}

/** The report is in English. There is none if the change left nothing to grade. */
function verdictOf(report: Report | undefined): "unbuilt" | "gated" | "survives" | "loses" {
  if (!report || report.checks.some(({ message }) => /^(Compile|Syntax) error/.test(message))) return "unbuilt";
  return report.gated ? "gated" : report.score === report.maxScore ? "survives" : "loses";
}
