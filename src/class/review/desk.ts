import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { UserError } from "../../common/errors.ts";
import { type ClassRun, loadRun, RUN_FILE, saveRun } from "../class-run.ts";
import { EXTENSIONS_FILE } from "../deadlines/sheets.ts";
import { Journal, type JournalStep } from "../decisions/journal.ts";
import { typedFiles } from "../decisions/typed-rows.ts";
import { keysFileOf, readKeys } from "../keys-folder.ts";
import { KEYS, type OutFolder } from "../out-folder.ts";
import { publish } from "../publish.ts";
import type { Result } from "../result.ts";
import { assess, type Standing } from "../standing.ts";
import { loadWork } from "../work-store.ts";
import { casesOf, type ReviewCase } from "./cases.ts";
import { decisionsFrom, type Form, refuse, refuseOutdated, viewOf } from "./orders.ts";
import type { Runner } from "./runner.ts";

/** In a large class the page goes on after this long, while the rest of the reports are written. */
const MOST_WAIT_MS = 2_000;

/** The class as the pages show it. */
export interface DeskView extends Standing {
  readonly cases: readonly ReviewCase[];
  /** Who is reviewing. */
  readonly by: string;
  /** Their latest step, which they can undo. */
  readonly lastStep: JournalStep | undefined;
}

/** An output folder under review. The folder is the truth: whatever changes in it is read, and reaches the outputs. */
export class Desk {
  readonly out: OutFolder;
  readonly runner: Runner;
  readonly #by: string;
  readonly #journal: Journal;
  #known: { readonly signature: string; readonly view: DeskView } | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #publishing: Promise<void> = Promise.resolve();

  constructor(out: OutFolder, runner: Runner, by: string) {
    this.out = out;
    this.runner = runner;
    this.#by = by;
    this.#journal = new Journal(out);
  }

  view(): Promise<DeskView> {
    return this.#inTurn(() => this.#refresh());
  }

  /** One step, on one case or on several. */
  decide(form: Form): Promise<void> {
    return this.#change(async (view) => {
      const subjects = form.getAll("case").map((key) => findCase(view, key));
      if (subjects.length === 0) refuse("No hay ninguna entrega marcada.", "No submission is ticked.");
      const [first] = subjects as [ReviewCase];
      if (form.has("view") && form.get("view") !== viewOf(first, view)) refuseOutdated();
      const work = form.get("line") && first.result ? await loadWork(this.out, first.result.workHash) : undefined;
      this.#journal.add(this.#by, {
        decisions: subjects.flatMap((subject) => decisionsFrom(form, subject, view, work)),
      });
    });
  }

  undo(form: Form): Promise<void> {
    return this.#change(async ({ lastStep }) => {
      if (!lastStep || lastStep.id !== form.get("step"))
        refuse("No hay nada que deshacer.", "There is nothing to undo.");
      this.#journal.add(this.#by, { decisions: [], undoes: lastStep.id });
    });
  }

  /** Keys that cannot be played are refused, and the grade stays. Empty ones, or those found, take the instructor's away. */
  teachKeys(form: Form): Promise<void> {
    return this.#change(async (view) => {
      const result = playable(findCase(view, form.get("case")));
      const typed = form.get("keys")?.replace(/\r\n?/g, "\n");
      const keys = typed?.trim() ? typed : undefined;
      const { problem, examination } = await this.runner.regrade(result, view.run, keys);
      if (problem && problem.kind !== "student") throw new UserError(problem.message);
      const untaught = await this.runner.regrade(result, view.run, undefined);
      if (keys && (problem || examination !== untaught.examination))
        this.out.writeDurably(keysFileOf(result.handin), keys);
      else this.out.remove(keysFileOf(result.handin));
    });
  }

  /** Reads what has changed in the folder, and waits until it is in the outputs. */
  async flush(): Promise<void> {
    await this.view();
    await this.#publishing;
  }

  /** Waits until the outputs are whole. */
  async close(): Promise<void> {
    await this.#turn;
    await this.#publishing.finally(() => this.runner.close());
  }

  #change(act: (view: DeskView) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      await act(await this.#refresh());
      await this.#refresh();
      await Promise.race([this.#publishing, setTimeout(MOST_WAIT_MS, undefined, { ref: false })]);
    });
  }

  #inTurn<Outcome>(work: () => Promise<Outcome>): Promise<Outcome> {
    const outcome = this.#turn.then(work);
    this.#turn = outcome.catch(() => {});
    return outcome;
  }

  async #refresh(): Promise<DeskView> {
    const signature = this.#signature();
    if (this.#known?.signature === signature) return this.#known.view;
    const run = loadRun(this.out);
    if (!this.#known) this.out.prepare();
    if (await this.#playNewKeys(run)) return this.#refresh();
    const standing = assess(run, this.out, this.#journal);
    const lastStep = this.#journal.steps().findLast(({ by }) => by === this.#by);
    const view = { ...standing, cases: casesOf(standing), by: this.#by, lastStep };
    this.#known = { signature, view };
    this.#publishing = this.#publishing.catch(() => {}).then(() => this.#publish(view));
    this.#publishing.catch(() => {});
    return view;
  }

  async #publish(view: DeskView): Promise<void> {
    if (this.#known?.view !== view) return;
    try {
      await publish(view, this.out);
    } catch (error) {
      // A spreadsheet may be holding grades.csv, so the next look at the folder tries again.
      if (this.#known.view === view) this.#known = { view, signature: "" };
      throw error;
    }
  }

  /** Grades again each submission whose keys file is not the one that it was played with. */
  async #playNewKeys(run: ClassRun): Promise<boolean> {
    const stamp = this.#stampOf(RUN_FILE);
    const results = [];
    for (const result of run.results) {
      const keys = result.filesHash && readKeys(this.out, result.handin);
      results.push(keys === result.keys ? result : await this.runner.regrade(result, run, keys));
    }
    const hasChanged = results.some((result, index) => result !== run.results[index]);
    // A batch that ended meanwhile knows better.
    if (hasChanged && stamp === this.#stampOf(RUN_FILE)) saveRun(this.out, { ...run, results });
    return hasChanged;
  }

  #signature(): string {
    const keys = this.out.has(KEYS) ? this.out.list(KEYS).map((name) => `${KEYS}/${name}`) : [];
    const files = [RUN_FILE, EXTENSIONS_FILE, ...typedFiles(this.out), ...keys];
    return JSON.stringify([files.map((name) => this.#stampOf(name)), this.#journal.names()]);
  }

  #stampOf(name: string): string {
    const stats = statSync(this.out.pathOf(name), { throwIfNoEntry: false });
    return `${name} ${stats?.size} ${stats?.mtimeMs}`;
  }
}

export function findCase({ cases }: DeskView, key: string | null | undefined): ReviewCase {
  return (
    cases.find((each) => each.key === key) ??
    refuse("Esa entrega ya no está en la clase.", "That submission is no longer in the class.")
  );
}

export function playable({ result }: ReviewCase): Result {
  return result?.filesHash ? result : refuse("No hay ningún programa.", "There is no program.");
}
