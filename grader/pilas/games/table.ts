import { once, type Program, Random, type Unit } from "pilas-grade";
import type { StackLayers, StackMode } from "../linking/kit.ts";
import { disguise, type Script } from "../model/script.ts";
import type { Game, Session } from "../session.ts";
import { Player, type Playthrough, type Rig } from "./player.ts";

/** How one game went, and on which stack. */
export interface Verdict {
  readonly script: Script;
  readonly playthrough: Playthrough;
  /** The student's unit that it was played on, where the grader's own stack would not do. */
  readonly unit: Unit | undefined;
  /** Every playthrough that was tried on the way, by stack. `undefined` is the grader's. */
  readonly tried: ReadonlyMap<Unit | undefined, Playthrough>;
}

/** Plays the games of one submission, each once, on a stack that is known to be correct. */
export class Table {
  readonly player: Player;
  readonly #session: Session;
  #mayNeedOwnStack = true;

  constructor(session: Session) {
    this.#session = session;
    this.player = new Player(session.seed);
  }

  readonly build = once(async (stack: StackLayers): Promise<Program> => {
    const assembly = this.#session.assembly();
    const pieces = (await this.#session.pieces().canBeScripted()) ? "scripted" : "own";
    return assembly.game(assembly.roles.game.unit as Unit, stack, pieces);
  });

  /** The game on one of the student's units, or with none on the grader's stack. */
  async rig(unit: Unit | undefined, mode: StackMode = "separate"): Promise<Rig> {
    const assembly = this.#session.assembly();
    return { program: await this.build(unit ? assembly.kit.studentStack(unit, mode) : assembly.sealedStack()), mode };
  }

  /** The grader's stack, unless the game can only be built with one of the student's. */
  readonly homeStack = once(async (): Promise<Unit | undefined> => {
    if (!(await this.rig(undefined)).program.fault) return undefined;
    const sound = await this.#session.soundStacks();
    for (const unit of new Set([...sound, ...this.#session.assembly().stackUnits])) {
      if (!(await this.rig(unit)).program.fault) return unit;
    }
    // It builds with none. Its error is clearest with a unit that the student knows.
    return sound[0];
  });

  readonly #verdict = once(async (game: Game): Promise<Verdict> => {
    const verdict = await this.#judge(game);
    if (!verdict.playthrough.passed || verdict.playthrough.wasSteered || !game.isFixed) return verdict;
    const disguised = await this.#judge(disguise(game, new Random(this.#session.seed, game.name)));
    return disguised.playthrough.passed ? verdict : disguised;
  });

  /** Always in one order, since a game profits from what the earlier ones taught about the program. */
  async allVerdicts(): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    for (const game of this.#session.assembly().roles.game.unit ? this.#session.games : [])
      verdicts.push(await this.#verdict(game));
    return verdicts;
  }

  /** Those of the named games that passed, or else the last few that did. */
  async passedScripts(names: readonly string[]): Promise<Script[]> {
    const passed = (await this.allVerdicts())
      .filter(({ playthrough }) => playthrough.passed)
      .map(({ script }) => script);
    const named = passed.filter(({ name }) => names.includes(name));
    return named.length > 0 ? named : passed.slice(-names.length);
  }

  async playOn(unit: Unit | undefined, script: Script, mode?: StackMode): Promise<Playthrough> {
    const rig = await this.rig(unit, mode);
    const playthrough = await this.player.play(rig, script);
    return playthrough.passed && looksInside(playthrough) ? this.player.play(rig, script, true) : playthrough;
  }

  /**
   * A game may count on something that a correct unit of the student's does and ours does not, so it gets the best that
   * any gives it. Breaking on the other unit costs that unit's check, and looking inside a stack is the gate's business.
   */
  async #judge(script: Script): Promise<Verdict> {
    const home = await this.homeStack();
    const playthrough = await this.playOn(home, script);
    const tried = new Map([[home, playthrough]]);
    const verdict = { script, playthrough, unit: home, tried };
    const isInside = looksInside(playthrough);
    if (playthrough.passed || (!isInside && (home || !this.#mayNeedOwnStack || hasRunAway(playthrough))))
      return verdict;

    const sound = await this.#session.soundStacks();
    for (const unit of sound) if (!tried.has(unit)) tried.set(unit, await this.playOn(unit, script));
    const reach = (unit: Unit | undefined): number =>
      tried.get(unit)?.passed ? Infinity : (tried.get(unit)?.referee.steps.length ?? 0);
    const [unit] = sound.toSorted((a, b) => reach(b) - reach(a) || 0);
    if (unit && (isInside || reach(unit) > reach(home)))
      return { ...verdict, unit, playthrough: tried.get(unit) as Playthrough };
    this.#mayNeedOwnStack = false;
    return verdict;
  }
}

function looksInside({ runs }: Playthrough): boolean {
  return runs.some(({ host }) => host.stackEvents.some(({ name }) => name === "Campo" || name === "Metodo"));
}

function hasRunAway({ referee: { slip } }: Playthrough): boolean {
  return slip?.kind === "fault" && slip.fault.kind !== "crash";
}
