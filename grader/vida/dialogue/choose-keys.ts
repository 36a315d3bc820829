import { type Program, STOP, type Unit } from "pilas-grade";
import { AsideFinder, Guesser, type Keyring } from "../../../src/internal.ts";
import { findKeys } from "../keys/find-keys.ts";
import { HANDOUT_KEYS, type LifeKeys, tableOf } from "../keys/keys.ts";
import { type Deviation, isBreak } from "./deviation.ts";
import { Player } from "./player.ts";
import { Referee } from "./referee.ts";
import { type Survey, survey } from "./survey.ts";

interface Newcomer {
  readonly program: Program;
  readonly units: readonly Unit[];
  readonly keyring: Keyring;
  /** It does not use the drawing unit. */
  readonly prints: boolean;
  readonly seed: number;
}

/** A program that draws through our unit is first given our handout's keys, and searched only if those break off. */
export async function chooseKeys({
  program,
  units,
  keyring,
  prints,
  seed,
}: Newcomer): Promise<{ player: Player; survey: Survey }> {
  const tryOut = async (keys: LifeKeys, dialogues: AsideFinder) => {
    const player = new Player(program, keys, dialogues);
    const referee = new Referee(player, { check: "survey", seed });
    return { player, survey: await survey(referee) };
  };
  const makeDialogues = (): AsideFinder => new AsideFinder(keyring.asides, new Guesser(units));
  const isTaught = Object.keys(keyring.taught).length > 0;
  const isPlain = program.fault || (!prints && !isTaught) || (await runsAwayUnasked(program));
  const plain = isPlain ? await tryOut(HANDOUT_KEYS, makeDialogues()) : undefined;
  const breaks = ({ survey: found }: { survey: Survey }): Deviation[] =>
    [found.noWorld, found.noRun, found.noOwnRules].flatMap((deviation) =>
      deviation && isBreak(deviation) ? deviation : [],
    );
  if (plain && breaks(plain).every((deviation) => deviation.kind === "fault" && deviation.fault.kind !== "crash")) {
    keyring.use(tableOf(HANDOUT_KEYS));
    return plain;
  }

  const learned = keyring.asides.splice(plain ? keyring.taughtAsides : keyring.asides.length);
  const isWhole = ({ impasses, isDoubtful, operations }: LifeKeys): boolean =>
    Object.keys(impasses).length === 0 && !isDoubtful && operations.quit !== undefined;
  const keys = await keyring.recall("keys", () => findKeys(program, units, keyring, prints), isWhole);
  // What was not found is tried as our handout has it, which binds a program that uses our unit.
  const operations =
    prints || keys.operations.random?.[0]?.answer !== "1"
      ? keys.operations
      : { ...HANDOUT_KEYS.operations, ...keys.operations };
  const own = await tryOut({ ...keys, operations }, makeDialogues());
  const isNoBetter =
    plain &&
    breaks(own).length >= breaks(plain).length &&
    (keys.menu || breaks(plain)[0]?.kind === "fault" || !plain.survey.noWorld);
  if (isNoBetter) keyring.asides.splice(keyring.taughtAsides, Number.POSITIVE_INFINITY, ...learned);
  const chosen = isNoBetter ? plain : own;
  keyring.use(tableOf(chosen.player.keys));
  return chosen;
}

/** No choice of keys can help a program that never gets as far as its first question. */
async function runsAwayUnasked(program: Program): Promise<boolean> {
  const { ending } = await program.run(() => ({ call: () => undefined, read: () => STOP, pause: () => STOP }));
  return ending.kind === "fault" && ending.fault.kind === "runaway";
}
