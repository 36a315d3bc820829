// A greedy search over causes: keep an edit that helps and breaks nothing, and search on from the edited program.
import { once } from "../../common/once.ts";
import { type Locale, text } from "../../common/text.ts";
import type { Check, Outcome } from "../../contract/lab.ts";
import { type Certainty, groupOf, type Suspect } from "../../contract/report.ts";
import type { Edit, Mutator } from "../../runtime/edits/edit.ts";
import { wasStoppedByTheClock } from "../../runtime/faults.ts";
import type { OpenWorkspace, Unit } from "../../runtime/runtime.ts";
import type { EditableWorkspace } from "../edits/editable-workspace.ts";
import { findEdits, mutatorFor } from "../edits/find-edits.ts";
import { lineKey } from "../edits/observer.ts";
import { Variant } from "../edits/variant.ts";
import { type Cases, gatherCases } from "./cases.ts";
import { ownOutput } from "./own-output.ts";
import { ranked } from "./ranking.ts";
import { type Repair, RepairSearch } from "./search.ts";
import { earns, isGroupWhole, Stage } from "./stage.ts";
import { holds, routinesOf, stretchBehind, unwrittenIn } from "./stretch.ts";
import {
  alternativesTo,
  MAX_SUSPECTS,
  placeOf,
  type SuspectPlace,
  suspectsFrom,
  type TypeErrorAt,
} from "./suspects.ts";
import { Trials } from "./trials.ts";
import type { Witness } from "./witness.ts";

/** In runs, for a whole submission. */
const BUDGET = 1800;
/** What one search may take of what is left, while another waits. */
const SHARE_OF_A_SEARCH = 0.6;
/** Past the budget, cases are only watched, to name a stretch. Past this, not even that. */
const LAST_CALL = 1.5 * BUDGET;
/** An edit with lower odds, which leaves its cases wrong, has most often helped by accident. */
const WORTH_A_GUESS = 0.6;
/** In real programs of a dozen lines, 99 mends in 100 were among the first 45 edits. */
const [FEWEST_BUILDS, BUILDS_A_LINE] = [60, 5];
const MAX_SOURCE_LENGTH = 60_000;
/** With less than this running, an edit writes the program rather than mends it. */
const FEWEST_LINES_OF_A_SLIP = 4;

/** An examined submission that failed something. */
export interface FailedSubmission {
  readonly editable: EditableWorkspace;
  readonly workspace: OpenWorkspace;
  readonly locale: Locale;
  /** The checks that can fail, with how each came out. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
  readonly typeErrors: readonly TypeErrorAt[];
  /** False when one check was asked for alone. */
  readonly hasWholeGroups: boolean;
  /** No edits are tried but those that right programs lend. */
  readonly onlyLoans: boolean;
  /** Lists the lab's checks again, with nothing remembered. */
  listChecks(): readonly Check[];
  /** The files of programs that are known to be right. */
  rightUnits(): Promise<readonly Unit[]>;
}

export interface Diagnosis {
  readonly suspects: Suspect[];
  readonly mended: string[][];
  /** The last lines that the program printed in a check's failing case. */
  readonly printed: Map<string, string[]>;
}

/** An edit that was kept, with the search that found it. */
interface Kept extends Repair {
  /** The check that it was looked for to mend. */
  readonly id: string;
  readonly search: RepairSearch;
  readonly trials: Trials;
}

/** Looks for the place of each cause of failure, for as long as the budget lasts. */
export async function diagnose(submitted: FailedSubmission): Promise<Diagnosis> {
  return new BugFinder(submitted, await mutatorFor(submitted.workspace.language)).run();
}

class BugFinder {
  readonly #submitted: FailedSubmission;
  readonly #mutator: Mutator;
  readonly #printed = new Map<string, string[]>();
  readonly #kept: Kept[] = [];
  /** The places of failures that no edit helps. */
  readonly #unmended: SuspectPlace[] = [];
  readonly #givenUp = new Set<string>();
  readonly #asHandedIn: Stage;
  #stage: Stage;

  constructor(submitted: FailedSubmission, mutator: Mutator) {
    this.#submitted = submitted;
    this.#mutator = mutator;
    this.#asHandedIn = new Stage(new Variant([], submitted.workspace, mutator), submitted.outcomes, {
      ...submitted,
      mutator,
    });
    this.#stage = this.#asHandedIn;
  }

  async run(): Promise<Diagnosis> {
    const { typeErrors, locale } = this.#submitted;
    const placed = (): number =>
      this.#kept.filter(({ verdict }) => verdict.mended.length > 0).length + this.#unmended.length;
    while (this.#stage.cost < LAST_CALL && placed() < MAX_SUSPECTS) {
      const [id] = this.#failures();
      if (id === undefined) break;
      await this.#pursue(id);
    }
    const places = [
      ...this.#unmended.filter(({ checks: [id = ""] }) => !earns(this.#stage.outcomes.get(id))),
      ...this.#kept.flatMap((kept) => this.#placesOf(kept)),
    ];
    // Among several bugs the best edit still comes first, but is in the right place only about nine times in ten.
    const isOnlyBug =
      this.#kept.length === 1 && ![...this.#stage.outcomes.values()].some(({ status }) => status === "fail");
    const suspects = suspectsFrom(places, typeErrors, locale).map(
      (one): Suspect => (one.certainty === "sure" && !isOnlyBug ? { ...one, certainty: "likely" } : one),
    );
    return { suspects, mended: this.#slips(), printed: this.#printed };
  }

  /** The failures that are left to explain, the next first. */
  #failures(): string[] {
    const { outcomes } = this.#stage;
    // A case that the clock stopped would take seconds for each edit, and might not go the same way twice.
    const open = [...outcomes].filter(
      ([id, { status, finding, retry }]) =>
        status === "fail" && !this.#givenUp.has(id) && (!finding?.review || (retry && !wasStoppedByTheClock(finding))),
    );
    return open.map(([id]) => id).sort((a, b) => Number(this.#borrows(a)) - Number(this.#borrows(b)));
  }

  /** A failure in a case that is another check's is explained by that check, if it fails too. */
  #borrows(id: string): boolean {
    const { outcomes } = this.#stage;
    return outcomes.get(id)?.finding?.borrows?.some((other) => other !== id && outcomes.has(other)) ?? false;
  }

  #causeOf(id: string): string {
    return this.#stage.outcomes.get(id)?.finding?.cause ?? id;
  }

  /** Keeps an edit for this failure's group, or else gives the failure up. */
  async #pursue(id: string): Promise<void> {
    const stage = this.#stage;
    const { finding: { location, review } = {}, retry } = stage.outcomes.get(id) as Outcome;
    const first = await stage.watch(id);
    // What an edited program prints is not the student's to see.
    const printed = ownOutput((await this.#asHandedIn.watch(id)).events);
    if (printed.length > 0 && this.#submitted.outcomes.get(id)?.status === "fail") this.#printed.set(id, printed);
    const isUnbuilt = first.fault?.kind === "build";
    if (isUnbuilt && location && !review)
      return this.#giveUp(id, { ...location, certainty: "likely", kind: "stops-here" });
    if (isUnbuilt || first.progress === 1) return this.#giveUp(id);
    const unwritten = unwrittenIn(this.#routinesIn(first), first, location);
    if (unwritten && !review) return this.#giveUp(id, { ...unwritten, certainty: "likely", kind: "unwritten" });
    if (first.visits.size === 0) return this.#giveUp(id);

    const group = this.#failures().filter((other) => groupOf(other) === groupOf(id));
    const marked = [location, first.fault?.location, ...this.#submitted.typeErrors.map((error) => error.location)];
    const cases = {
      ...(await gatherCases(first, group, stage.outcomes, (other, one) => stage.watch(other, one))),
      marked: marked.flatMap((place) => place ?? []),
    };
    const queue = stage.cost < BUDGET ? ranked(await this.#editsFor(cases), cases, this.#mutator.buildCost) : [];
    const trials = new Trials([...new Set(queue.map(({ edit }) => edit))], cases, stage);
    const search = new RepairSearch(queue, trials);
    const causes = new Set(group.map((one) => this.#causeOf(one)));
    const isAlone = this.#failures().every((other) => causes.has(this.#causeOf(other)) || this.#borrows(other));
    const last = this.#kept.at(-1);
    const earlier = last && groupOf(last.id) === groupOf(id) ? last : undefined;
    const share = isAlone && !earlier ? 1 : SHARE_OF_A_SEARCH;
    const repair = await search.run(stage.cost + Math.min(share * (BUDGET - stage.cost), this.#mostFor(first)));
    // A program that may be right is told of nothing less than an edit that mends the whole group.
    if (repair && (!review || isGroupWhole(id, repair.verdict.outcomes)))
      return this.#keep({ ...repair, id, search, trials });
    // The edit that was kept leads nowhere, so it may have helped by accident.
    const whole = isAlone || earlier?.verdict.mended.length ? await earlier?.search.resume(BUDGET) : undefined;
    if (earlier && whole && isGroupWhole(id, whole.verdict.outcomes)) {
      this.#kept.pop();
      return this.#keep({ ...earlier, ...whole });
    }
    const promising = [...search.promising, ...(earlier ? [earlier.edit] : [])];
    // A check with no case of its own is about how the code is written, and no value is wrong.
    return this.#giveUp(id, review || (!retry && !first.fault) ? undefined : this.#stretchOf(cases, promising));
  }

  /** The most that one search may cost. Where each edit is built alone, a short program has few that are worth it. */
  #mostFor({ visits }: Witness): number {
    const { dialect, buildCost } = this.#mutator;
    return dialect.switchOf ? Infinity : buildCost * Math.max(FEWEST_BUILDS, BUILDS_A_LINE * visits.size);
  }

  async #editsFor({ failing }: Cases): Promise<Edit[]> {
    const { workspace, rightUnits, onlyLoans } = this.#submitted;
    const [{ supplied }] = failing;
    const right = await rightUnits();
    const isRun = ({ path }: Unit): boolean => failing.some(({ units }) => units.some((run) => run.path === path));
    return workspace.units
      .filter((unit) => unit.text.length <= MAX_SOURCE_LENGTH && isRun(unit))
      .flatMap((unit) => {
        const hasRun = (line: number) => failing.some(({ visits }) => visits.has(lineKey({ file: unit.path, line })));
        return findEdits(unit, this.#mutator, { supplied, hasRun, right, onlyLoans });
      });
  }

  async #keep(kept: Kept): Promise<void> {
    const { edit } = kept;
    // The edit before may have helped by accident, and this one may do the whole work without it.
    const last = this.#kept.at(-1);
    const isEnough = last && (await last.search.mendsAll(edit)) && (await last.trials.keepsPassing(edit));
    const verdict = isEnough && last.helps.length > 0 ? await last.trials.confirm(edit, "faulty", last.id) : undefined;
    const lost = [...(last?.verdict.mended ?? []), ...kept.verdict.mended].some((id) => !verdict?.mended.includes(id));
    if (last && verdict && !lost) {
      this.#kept.pop();
      return this.#keep({ ...last, edit, verdict, isComplete: true, rivals: kept.rivals });
    }
    this.#kept.push(kept);
    this.#stage = kept.trials.stage.keeping(edit, kept.verdict);
  }

  #stretchOf(cases: Cases, promising: readonly Edit[]): Omit<SuspectPlace, "checks"> | undefined {
    const [lead] = cases.failing;
    const typeError = this.#submitted.typeErrors.find(({ location }) => lead.visits.has(lineKey(location)));
    if (typeError && this.#kept.length === 0) return { ...typeError.location, certainty: "guess", kind: "type-error" };
    const { location, message } = this.#stage.outcomes.get(lead.id)?.finding ?? {};
    const stretch = stretchBehind(this.#routinesIn(lead), cases, {
      shownAt: lead.fault?.location ?? location,
      message: message?.en ?? "",
      promising: promising.map(({ unit, line }) => ({ file: unit.path, line })),
    });
    const title = this.#submitted.listChecks().find(({ id }) => id === lead.id)?.title;
    const detail = title && text(`No consiguen esto: «${title.es}».`, `They fail to do this: "${title.en}".`);
    return stretch && { ...stretch, certainty: "guess", kind: "wrong-value", detail };
  }

  /** With a failure go those of the same cause, and those whose cases run its place. With no place, its group goes. */
  async #giveUp(id: string, place?: Omit<SuspectPlace, "checks">): Promise<void> {
    const stage = this.#stage;
    const checks: string[] = [];
    for (const other of this.#failures()) {
      const canRun = place && stage.outcomes.get(other)?.retry && stage.cost < LAST_CALL;
      const isAlike =
        this.#causeOf(other) === this.#causeOf(id) ||
        (canRun ? runs(await stage.watch(other), place) : groupOf(other) === groupOf(id));
      if (isAlike) checks.push(other);
    }
    for (const check of checks) this.#givenUp.add(check);
    if (place) this.#unmended.push({ ...place, checks });
  }

  #routinesIn({ units }: Witness) {
    const own = this.#submitted.workspace.units.filter(({ path }) => units.some((run) => run.path === path));
    return own.filter((unit) => unit.text.length <= MAX_SOURCE_LENGTH).flatMap(this.#routinesOf);
  }

  readonly #routinesOf = once((unit: Unit) => routinesOf(unit, this.#mutator));

  #placesOf({ id, edit, verdict, helps, isComplete, rivals }: Kept): SuspectPlace[] {
    const { outcomes } = this.#stage;
    const checks = [...new Set([...helps, ...verdict.mended])];
    // An edit is believed once nothing is left wrong where it acts.
    const isWhole = isGroupWhole(id, outcomes);
    const isInDoubt = checks.some(
      (check) => (outcomes.get(check)?.finding ?? this.#submitted.outcomes.get(check)?.finding)?.review,
    );
    const isSettled = this.#submitted.hasWholeGroups && isWhole && !isInDoubt;
    // A step that is moved has two places, and the student may have left it out of the other.
    const isOnlyWay = isComplete && rivals.length === 0 && !mayCompensate(edit) && edit.kind !== "misplaced";
    const doubt: Certainty = isWhole || (isComplete && verdict.mended.length > 0) ? "likely" : "guess";
    if (doubt === "guess") return edit.odds >= WORTH_A_GUESS ? [placeOf(edit, doubt, checks)] : [];
    return [placeOf(edit, isSettled && isOnlyWay ? "sure" : doubt, checks), ...alternativesTo(edit, rivals, checks)];
  }

  /** For each edit that mends a whole group with no other's help, the checks that it mends. */
  #slips(): string[][] {
    const isSlip = ({ id, edit, verdict, trials }: Kept): boolean =>
      isGroupWhole(id, verdict.outcomes) &&
      !edit.isBorrowed &&
      (trials.failing[0]?.visits.size ?? 0) >= FEWEST_LINES_OF_A_SLIP;
    const count = this.#submitted.hasWholeGroups ? this.#kept.findIndex((kept) => !isSlip(kept)) : 0;
    return this.#kept
      .slice(0, count < 0 ? undefined : count)
      .map(({ verdict: { mended, outcomes } }) => mended.filter((id) => isGroupWhole(id, outcomes)));
  }
}

function runs({ visits, fault }: Witness, place: Omit<SuspectPlace, "checks">): boolean {
  const { file, line, endLine = line } = place;
  const lines = Array.from({ length: endLine - line + 1 }, (_, at) => lineKey({ file, line: line + at }));
  return holds(place, fault?.location) || lines.some((key) => visits.has(key));
}

/**
 * Whether an edit may only make up for a bug elsewhere. Code that is added or borrowed can do the work in its own way,
 * code that is taken away may have lacked a step, and two values can be swapped back wherever they pass.
 */
function mayCompensate({ source, changes, kind, isBorrowed }: Edit): boolean {
  const isCut = changes.every(({ start, end, text: left }) => source.slice(start, end).includes(left));
  return (
    isBorrowed === true ||
    /^(missing-(statement|case|branch|break|guard)|extra-statement|argument-order)$/.test(kind) ||
    (isCut && (kind === "arithmetic" || kind === "condition"))
  );
}
