import { type Locale, text } from "../common/text.ts";
import type { Rubric } from "../contract/rubric.ts";
import { type ClassRun, classRubric } from "./class-run.ts";
import { creditStudents } from "./credit.ts";
import { measureLateness } from "./deadlines/lateness.ts";
import { EXTENSIONS_FILE, readExtensions } from "./deadlines/sheets.ts";
import { addressDecisions } from "./decisions/address.ts";
import type { Basis } from "./decisions/decision.ts";
import type { Journal } from "./decisions/journal.ts";
import type { Ledger } from "./decisions/ledger.ts";
import { settle } from "./decisions/settle.ts";
import { readTypedChoices } from "./decisions/typed-rows.ts";
import type { Offered } from "./gradebooks/gradebook.ts";
import { findChanges, type GradeChange, loadLastShown } from "./last-shown.ts";
import type { OutFolder } from "./out-folder.ts";
import { answersIn } from "./questions/answer.ts";
import { findGroups, type Group } from "./questions/groups.ts";
import { disputesIn } from "./questions/in-doubt.ts";
import type { Result } from "./result.ts";
import { Roll } from "./roll.ts";
import type { Credited, Student } from "./student.ts";

/** Where a class stands: what the batch found, with all that people have decided. */
export interface Standing {
  readonly run: ClassRun;
  readonly rubric: Rubric;
  readonly locale: Locale;
  readonly students: readonly Student[];
  /** The ways in which the class differs from the solution, the questions first. */
  readonly groups: readonly Group[];
  /** For each submission that is in a question about firm cases, the parts or routines in dispute. */
  readonly disputes: ReadonlyMap<Result, readonly string[]>;
  readonly changes: readonly GradeChange[];
  /** Rows and decisions that reach nobody. */
  readonly unapplied: readonly string[];
  /** What each typed row was made for. */
  readonly rows: Readonly<Record<string, Basis>>;
  readonly offered: Offered;
  readonly ledger: Ledger;
  /** After the ledger has taken a step: puts these students and their partners in `students` anew, and gives their teams. */
  settleAgain(reached: Iterable<Credited>): Student[][];
}

/** Reads people's decisions from the output folder. It runs nothing and writes nothing. */
export function assess(run: ClassRun, out: OutFolder, journal: Journal): Standing {
  const [rubric, { locale }, shown] = [classRubric(run), run.options, loadLastShown(out)];
  const credited = creditStudents(run);
  const roll = new Roll(credited);
  const context = { students: credited, roll, rubric, locale };
  const sources = { steps: journal.steps(), typed: readTypedChoices(out, rubric), shown };
  const { ledger, rows, unapplied } = addressDecisions(sources, context);
  const [{ deadline }, { times }, extensions] = [rubric, run, readExtensions(out, rubric.deadline)];
  const timed =
    deadline && measureLateness({ deadline, times, extensions, marksLate: run.layout === "canvas" }, context);
  const noDeadline = text("la rúbrica no tiene «deadline»", 'the rubric has no "deadline"')[locale];
  const idle = [times.length > 0 && "--times", extensions.length > 0 && EXTENSIONS_FILE].filter(Boolean);
  const groups = findGroups(run.results, answersIn(journal), locale, run.isFromSolution);
  const disputes = disputesIn(groups);
  const settleOne = (student: Credited) =>
    settle(student, {
      rubric,
      locale,
      isInTeam: roll.teamOf(student).length > 1,
      decisions: ledger.decisionsAbout(student),
      disputed: (student.result && disputes.get(student.result)) ?? [],
      lateness: timed?.lateness.get(student),
    });
  const places = new Map(credited.map((student, place) => [student, place]));
  const students: Student[] = new Array(credited.length);
  const settleAgain = (reached: Iterable<Credited>) =>
    [...new Set([...reached].map((student) => roll.teamOf(student)))].map((team) => {
      const settled = flagSplitTeam(team.map(settleOne), locale);
      for (const [at, member] of team.entries()) students[places.get(member) as number] = settled[at] as Student;
      return settled;
    });
  settleAgain(credited);
  return {
    run,
    rubric,
    locale,
    students,
    groups,
    disputes,
    ledger,
    settleAgain,
    rows,
    offered: shown?.offered ?? {},
    changes: shown ? findChanges(shown, students) : [],
    unapplied: [...unapplied, ...(timed?.unapplied ?? idle.map((source) => `${source}: ${noDeadline}`))],
  };
}

/** A row or an extension for one partner is theirs alone, and whoever typed it may have meant both. */
function flagSplitTeam(team: readonly Student[], locale: Locale): Student[] {
  const favourOf = ({ ruling, lateness }: Student) =>
    Boolean(ruling?.student && ruling.kind !== "accept") || lateness?.extendedTo !== undefined;
  return team.map((student) => {
    const other =
      student.ruling || favourOf(student)
        ? undefined
        : team.find((each) => favourOf(each) && each.grade !== student.grade);
    if (!other) return student;
    const note = text(
      `Comparte la entrega con ${other.name}, cuya nota o plazo se cambió a mano solo para esa persona. Si era para ambos, nombra al grupo.`,
      `Shares the submission with ${other.name}, whose grade or deadline was changed by hand for them alone. If it was meant for both, name the group.`,
    );
    return { ...student, notes: [...student.notes, note[locale]] };
  });
}
