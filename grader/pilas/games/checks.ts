import {
  type Check,
  type Finding,
  fail,
  note,
  type Outcome,
  once,
  pass,
  plainName,
  skip,
  type Text,
  text,
} from "pilas-grade";
import { isNeutralStackName } from "../linking/roles.ts";
import { positionsOf } from "../model/script.ts";
import type { Game, Session } from "../session.ts";
import { judgeCalls } from "./calls.ts";
import { diagnose, dialogueLost } from "./diagnose.ts";
import { invertingPilot } from "./pilot.ts";
import { rootFailure } from "./same-cause.ts";
import type { Table, Verdict } from "./table.ts";

const OTHER_KEYS_FOR_YES = ["Y", "I", "1", "SI", "V", "R"];

export function gameChecks(session: Session): Check[] {
  const check = (name: string, title: Text, judge: () => Promise<Outcome> | Outcome): Check => ({
    id: `juego.${name}`,
    title,
    run() {
      const { problem } = session.assembly().roles.game;
      return problem ? fail(problem) : judge();
    },
  });
  const otherKeys = once(() => findOtherKeys(session.table(), session.seed));
  const advice = (name: string, title: Text, judge: () => Promise<Outcome> | Outcome): Check => ({
    id: `juego.${name}`,
    title,
    advisory: true,
    run: () => (session.assembly().roles.game.unit ? judge() : skip(text("Falta el juego.", "There is no game."))),
  });
  return [
    ...session.games.map((game) => check(game.name, game.title, () => judgeGame(session, game, otherKeys))),
    check(
      "llamadas",
      text(
        "PintaVacio abre cada partida y cada jugada dibuja solo en su columna",
        "PintaVacio opens each game, and a move draws only in its own column",
      ),
      () => judgeCalls(session.table()),
    ),
    advice(
      "llena-fin",
      text("Una pareja en una columna llena no acaba la partida", "A match on a full column does not end the game"),
      () => judgeFullMatch(session),
    ),
    advice(
      "enlace",
      text("El juego no elige una de las dos pilas", "The game does not choose one of the two stacks"),
      () => judgeLink(session),
    ),
  ];
}

async function judgeGame(
  session: Session,
  game: Game,
  otherKeys: () => Promise<Finding | undefined>,
): Promise<Outcome> {
  const all = await session.table().allVerdicts();
  const verdict = all[session.games.indexOf(game)] as Verdict;
  const { playthrough, unit } = verdict;
  if (playthrough.passed) {
    const isOffered = playthrough.referee.played.at(-1)?.game !== 0 || positionsOf(game.moves).at(-1)?.game === 0;
    return pass(
      isOffered
        ? undefined
        : text("No ofrece otra partida, que es opcional.", "It offers no second game, which is optional."),
    );
  }
  const isOnFlawedStack = unit && !(await session.soundStacks()).includes(unit);
  if (isOnFlawedStack) {
    return skip(
      text(
        `El juego solo se puede montar con ${unit.path}, que debe pasar antes sus pruebas.`,
        `The game can only be built with ${unit.path}, which must pass its own checks first.`,
      ),
    );
  }
  const { kit, roles } = session.assembly();
  const explain = async ({ playthrough }: Verdict): Promise<Finding> => {
    const kind = playthrough.referee.slip?.kind;
    const mistake = (kind === "well" || kind === "no-stack") && roles.game.unit && kit.gameMistake?.(roles.game.unit);
    return (kind === "inverted-piece" && (await otherKeys())) || { ...diagnose(playthrough), ...mistake };
  };
  const root = await explain(rootFailure(verdict, all));
  const own = await explain(verdict);
  return fail(root.review ? root : { ...own, cause: own.review ? own.cause : root.cause });
}

/** A game that inverts on some other key is not wrong about inverting: its dialogue is not the one that we know. */
async function findOtherKeys(table: Table, seed: number): Promise<Finding | undefined> {
  const rig = await table.rig(await table.homeStack());
  const inverts = async (key: string): Promise<boolean> => {
    const { host } = await table.player.run(rig, () => invertingPilot(key), seed);
    return host.played.length > 1 && host.slip?.kind !== "inverted-piece";
  };
  if (await inverts("S")) return undefined;
  for (const key of OTHER_KEYS_FOR_YES) {
    if (await inverts(key))
      return dialogueLost(text(`invierte con «${key}» y no con «S»`, `it inverts on "${key}" and not on "S"`));
  }
  return undefined;
}

async function judgeFullMatch(session: Session): Promise<Outcome> {
  const runs = (await session.table().allVerdicts()).flatMap(({ playthrough }) => playthrough.runs);
  if (runs.every(({ host }) => host.played.length === 0))
    return skip(text("El juego no llega a jugar.", "The game does not get to play."));
  const ended = runs.find(({ host }) => host.endedOnFullMatch && !host.slip);
  if (!ended) return pass();
  return note({
    message: text(
      "La partida acaba cuando cae sobre una columna llena un carácter igual a su cima.",
      "The game ends when a character equal to the top of a full column falls on it.",
    ),
    hint: text(
      "Ese carácter empareja y no llega a ser el 16.º: mira primero si hay pareja.",
      "That character matches, and never becomes the 16th: look for a match first.",
    ),
  });
}

function judgeLink(session: Session): Outcome {
  const { stackImports, stackUnits } = session.assembly();
  const isSharedName = (name: string): boolean =>
    stackUnits.length > 1 && stackUnits.every((unit) => plainName(unit.name) === plainName(name));
  const named = stackImports.find(({ imported: { name } }) => !isNeutralStackName(name) && !isSharedName(name));
  if (!named) return pass();
  const { imported, importer } = named;
  return note({
    message: text(
      `El juego nombra una pila concreta, «${imported.name}». Se ha probado con las dos.`,
      `The game names one stack, "${imported.name}". It has been tried with both.`,
    ),
    hint: text(
      "Si usa uni-pila (Uni_Pila en Pascal), se puede cambiar de pila sin tocar el juego.",
      "If it uses uni-pila (Uni_Pila in Pascal), the stack can be changed without touching the game.",
    ),
    location: { file: importer.path, line: imported.line },
  });
}
