// A part of a lab is made in three steps. Its plan is read from the lab file and the reference, its cases are recorded
// by running the reference, and its checks need only those two. Both are plain data, so a student's copy can hold them.
import type { Text } from "../common/text.ts";
import type { Check, Outcome } from "../grading/lab.ts";
import type { Routine, RoutineTools } from "../languages/routines.ts";
import type { Unit, Workspace } from "../languages/runtime.ts";

/** A value in the lab file, which can be refused with its line. */
export interface Place {
  at(...keys: (string | number)[]): Place;
  refuse(cause: Text): never;
  /** The same sentence, with its file and line, for what is doubtful but allowed. */
  remark(cause: Text): Text;
}

export interface PlannedCheck {
  /** Its id, without the group. */
  readonly name: string;
  readonly title: Text;
  readonly weight: number;
  readonly isHidden?: boolean | undefined;
  /** The name of a check that must pass first. */
  readonly needs?: string | undefined;
}

export interface Plan {
  /** The file that students are asked for, without its extension. */
  readonly file: string;
  readonly checks: readonly PlannedCheck[];
}

/** Each check's cases, by its name. */
export type Recorded<Case> = Readonly<Record<string, readonly Case[]>>;

/** A submission or the reference, in one language. */
export interface Sources {
  readonly workspace: Workspace;
  readonly tools: RoutineTools;
  /** The files that the lab's other parts ask for. */
  readonly otherFiles: readonly string[];
}

/** A part, as its reference in one language defines it. */
export interface Planned<P extends Plan, Case> {
  readonly plan: P;
  /** The reference's file, and those of its routines that students must write. */
  readonly unit: Unit;
  readonly routines: readonly Routine[];
  /** The keys of `arguments` that name nothing in this language. Another may know them. */
  readonly unknownArguments: readonly { readonly key: string; readonly refuse: () => never }[];
  /** Where its cases would let a wrong solution through is added to `weaknesses`. */
  record(seed: number, weaknesses?: Text[]): Promise<Recorded<Case>>;
}

/** Gives the outcome of the check with this name. */
export type Judge = (name: string) => Promise<Outcome>;

/** A part's checks, as a lab lists them. */
export function checksOfPart(id: string, checks: readonly Omit<PlannedCheck, "weight">[], judge: Judge): Check[] {
  return checks.map(({ name, title, needs }) => ({
    id: `${id}.${name}`,
    title,
    needs: needs === undefined ? [] : [`${id}.${needs}`],
    run: () => judge(name),
  }));
}
