import { Dialogues, type Location, type Program, Random, type Run } from "pilas-grade";
import type { StackMode } from "../linking/kit.ts";
import { same } from "../model/rules.ts";
import type { Script } from "../model/script.ts";
import { invertingPilot, type Pilot, scriptedPilot } from "./pilot.ts";
import { Referee } from "./referee.ts";
import { goalsMet, goalsOf, SteeringPilot } from "./steering.ts";

const STEERING_ATTEMPTS = 6;

/** A game linked to a stack. */
export interface Rig {
  readonly program: Program;
  readonly mode: StackMode;
}

export interface Playthrough {
  readonly passed: boolean;
  /** The run that failed, or else the last one. */
  readonly referee: Referee;
  readonly runs: readonly Run<Referee>[];
  readonly wasSteered: boolean;
  readonly rangeError: Location | undefined;
}

/** Takes a game through a script: with the script's own pieces if it accepts them, and else by steering. */
export class Player {
  readonly #seed: number;
  readonly #dialogues = new Dialogues();

  constructor(seed: number) {
    this.#seed = seed;
  }

  async play(rig: Rig, script: Script, locate = false): Promise<Playthrough> {
    const random = new Random(this.#seed, `play ${script.name}`);
    const scripted = await this.run(rig, () => scriptedPilot(script), random.seed(), locate);
    if (!hasPiecesOfItsOwn(scripted.host, script)) return summarise([scripted], false);

    const runs: Run<Referee>[] = [];
    const wanted = goalsOf(script);
    while (runs.length < STEERING_ATTEMPTS && (runs.length === 0 || wanted.size > 0)) {
      const seed = random.seed();
      const run = await this.run(rig, () => new SteeringPilot(script, wanted, seed), seed, locate);
      runs.push(run);
      const met = goalsMet(run.host.played);
      const offersNoSecondGame = run.ending.kind === "finished" && run.host.played.at(-1)?.game === 0;
      if (run.host.slip) break;
      for (const goal of wanted)
        if (met.has(goal) || (offersNoSecondGame && !goal.startsWith("0 "))) wanted.delete(goal);
    }
    return summarise(runs, true);
  }

  run({ program, mode }: Rig, makePilot: () => Pilot, seed: number, locate = false): Promise<Run<Referee>> {
    return this.#dialogues.run(program, {
      makeHost: () => new Referee(makePilot(), mode),
      options: { seed, locate },
      rate: ({ host, ending }) => {
        host.finish(ending);
        // A piece that was not dealt calls for steering, which no guess at a pause can mend.
        const needsSteering = host.slip?.kind === "piece" && host.dealt === 0;
        return {
          passed: !host.slip || needsSteering,
          reached: host.steps.length * 2 - (host.slip?.kind === "inverted-piece" ? 1 : 0),
        };
      },
      // Taking the invert question for a pause also gets further, when the column question refuses the "N".
      confirm: async (runWithGuess) => {
        const { host } = await runWithGuess(() => new Referee(invertingPilot("S"), mode));
        return host.played.length > 0 && host.slip?.kind !== "inverted-piece";
      },
    });
  }
}

/** A piece that is upside down, or left over from an earlier turn, is a mistake. Any other is the game's own choice. */
function hasPiecesOfItsOwn({ slip, dealt, shown, steps }: Referee, script: Script): boolean {
  if (dealt === 0) return shown.length > 0;
  if (slip?.kind !== "piece") return false;
  const { expected, actual } = steps.at(-1) ?? {};
  // A game that skips ahead may, by chance, land on a piece that looks like one of those mistakes.
  const pilot = scriptedPilot(script);
  const dealtLater = Array.from({ length: dealt }, () => pilot.deal()).slice(shown.length);
  if (dealtLater.some((piece) => same(piece, actual?.piece ?? []))) return true;
  const recent = [expected?.piece, script.moves[shown.length - 2]?.piece].flatMap((piece) =>
    piece ? [piece, piece.toReversed()] : [],
  );
  const isMangled = dealt === shown.length && shown.length === 1;
  return !isMangled && !recent.some((piece) => same(piece, actual?.piece ?? []));
}

function summarise(runs: readonly Run<Referee>[], wasSteered: boolean): Playthrough {
  const { host, rangeError } = runs.at(-1) as Run<Referee>;
  return { passed: !host.slip, referee: host, runs, wasSteered, rangeError };
}
