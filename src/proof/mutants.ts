import { existsSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../common/package.ts";
import { type Locale, text } from "../common/text.ts";
import type { Lab, Proof } from "../grading/lab.ts";
import type { Report } from "../grading/report.ts";
import { applyChanges, type Edit } from "../languages/edits/edit.ts";
import { findEdits, mutatorFor } from "../languages/edits/find-edits.ts";
import { openWorkspace } from "../languages/open-workspace.ts";
import type { Language } from "../languages/runtime.ts";
import type { Submission } from "../submission/submission.ts";
import { readYaml } from "./labelled.ts";

const LONGEST_QUOTE = 70;

/** The reference with one mechanical change. */
export interface Mutant {
  /** `file:line: the line so far[old → new]` */
  readonly name: string;
  readonly submission: Submission;
}

type Reasons = readonly { readonly mutants: readonly string[] }[];
type ListedMutants = Partial<Record<Language, { equivalent?: Reasons; breaksTheAbstraction?: Reasons }>>;

export async function mutantsOf(reference: Submission, lab: Lab, language: Language): Promise<Mutant[]> {
  const [workspace, mutator] = await Promise.all([openWorkspace(reference, language, lab), mutatorFor(language)]);
  const edits = (workspace?.units ?? []).flatMap((unit) => findEdits(unit, mutator).filter(({ proves }) => proves));
  await workspace?.close();
  const byResult = new Map<string, Mutant>();
  for (const edit of edits.sort((a, b) => a.unit.path.localeCompare(b.unit.path, "en") || a.at - b.at)) {
    const { path } = edit.unit;
    const source = applyChanges(edit.source, edit.changes);
    const bytes = Buffer.from(source, language === "pascal" ? "latin1" : "utf8");
    const files = reference.files.map((file) => (file.path === path ? { path, bytes } : file));
    byResult.set(`${path}\n${source}`, { name: nameOf(edit), submission: { files } });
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
 * `equivalent-mutants.yaml` says why.
 */
export async function proveMutants(
  lab: Lab,
  language: Language,
  reference: Submission,
  grade: (submission: Submission) => Promise<Report | undefined>,
  locale: Locale,
): Promise<Proof> {
  const mutants = await mutantsOf(reference, lab, language);
  const verdicts = await Promise.all(mutants.map(({ submission }) => grade(submission).then(verdictOf)));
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
  const problems = [
    ...survivors
      .filter((name) => !equivalent?.includes(name))
      .map((name) => text(`ninguna prueba nota: ${name}`, `no check notices: ${name}`)),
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
  return { claim, problems: problems.map((problem) => problem[locale]) };
}

/** The report is in English. There is none if the change left nothing to grade. */
function verdictOf(report: Report | undefined): "unbuilt" | "gated" | "survives" | "loses" {
  if (!report || report.checks.some(({ message }) => /^(Compile|Syntax) error/.test(message))) return "unbuilt";
  return report.gated ? "gated" : report.score === report.maxScore ? "survives" : "loses";
}
