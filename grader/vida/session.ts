import {
  type Check,
  type Finding,
  fail,
  type LabContext,
  type Outcome,
  once,
  pass,
  Random,
  skip,
  type Text,
  text,
} from "pilas-grade";
import { Player } from "./dialogue/player.ts";
import { Referee, type Script, type Standard } from "./dialogue/referee.ts";
import { type Survey, survey } from "./dialogue/survey.ts";
import { type Source, Way } from "./dialogue/way.ts";
import { explain, unfollowable } from "./explain/explain.ts";
import { buildProgram, findProgram } from "./program.ts";

/** The check that every other needs. */
export const FIRST_CHECK = "mundo.menu";

/** A check that passes when the program follows a script. */
export interface Exercise {
  readonly id: string;
  readonly title: Text;
  readonly needs?: readonly string[];
  readonly judgesBorder?: boolean;
  /** What is likely to be wrong when a run of this script is. */
  readonly hint?: Text;
  readonly script: (random: Random, survey: Survey) => Script | Promise<Script>;
}

/** All that the checks of one submission share. Nothing is built or run until a check asks for it. */
export class Session {
  readonly #context: LabContext;
  readonly #ruleChecks: Check[] = [];

  constructor(context: LabContext) {
    this.#context = context;
  }

  readonly program = once(() => findProgram(this.#context.workspace));
  readonly survey = once(async () => survey(await this.#referee("survey", {})));

  mentionsDrawing(): boolean {
    return this.#context.workspace.units.some(({ words }) => words.has("pintamundo"));
  }

  random(label: string): Random {
    return new Random(this.#context.seed, label);
  }

  /** A referee for any check but those of the rules. */
  referee(id: string, judgesBorder = false): Promise<Referee> {
    return this.#referee(id, { judgesBorder, areRulesRight: this.#areRulesRight });
  }

  check(exercise: Exercise): Check {
    const { id, title, needs = [FIRST_CHECK], judgesBorder } = exercise;
    return { id, title, needs, run: once(async () => this.#perform(exercise, await this.referee(id, judgesBorder))) };
  }

  /** A check that holds the program to the true rules. */
  ruleCheck(exercise: Exercise): Check {
    const { id, judgesBorder } = exercise;
    const run = once(async () => this.#perform(exercise, await this.#referee(id, { judgesBorder })));
    const check = { ...this.check(exercise), run };
    this.#ruleChecks.push(check);
    return check;
  }

  /** Why a script cannot be tried, if it cannot. Only the checks of option 2 fail for it; the others are blocked. */
  async obstacle(id: string, script: Script): Promise<Outcome | undefined> {
    const { sources, noRun, noOwnRules } = await this.survey();
    const steps = script(new Way("load", 2)).flat();
    if (sources.length === 0 && steps.some(({ isSetup }) => isSetup)) {
      return skip(text("Antes debe dar un mundo la opción 1 o la 3.", "Option 1 or option 3 must give a world first."));
    }
    const runs = steps.filter((step) => step.kind === "run");
    const slip = runs.length > 0 && (noRun ?? (runs.some(({ rules }) => rules) && noOwnRules));
    if (!slip) return undefined;
    if (/^(reglas|ejecucion)\./.test(id)) return fail(unfollowable(slip));
    return skip(text("Antes debe funcionar la opción 2.", "Option 2 must work first."));
  }

  /** The sources to follow a script with. One that sets up no world needs none in particular. */
  async sources(): Promise<readonly Source[]> {
    const { sources } = await this.survey();
    return sources.length > 0 ? sources : ["random"];
  }

  async #perform({ id, script: write, hint }: Exercise, referee: Referee): Promise<Outcome> {
    const script = await write(this.random(id), await this.survey());
    const obstacle = await this.obstacle(id, script);
    if (obstacle) return obstacle;
    const slip = await referee.follow(script, await this.sources());
    return outcomeOf(slip && explain(slip, hint));
  }

  readonly #player = once(async () => {
    const { unit } = this.program();
    if (!unit) throw new Error(`a check that runs the program must need ${FIRST_CHECK}`);
    return new Player(await buildProgram(this.#context.workspace, unit));
  });

  async #referee(label: string, standard: Omit<Standard, "seed">): Promise<Referee> {
    return new Referee(await this.#player(), { ...standard, seed: this.random(`run ${label}`).seed() });
  }

  readonly #areRulesRight = once(async () => {
    for (const check of this.#ruleChecks) if ((await check.run()).status !== "pass") return false;
    return true;
  });
}

export function outcomeOf(finding: Finding | undefined): Outcome {
  return finding ? fail(finding) : pass();
}
