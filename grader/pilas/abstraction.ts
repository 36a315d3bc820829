// The gate. Failing it caps the grade, so each check here fails only on proof, and passes when in doubt.
import { type Check, type Finding, fail, type Outcome, pass, skip, type Text, text, type Unit } from "pilas-grade";
import { diagnoseMove } from "./games/diagnose.ts";
import type { Verdict } from "./games/game-judge.ts";
import { findInsideUse, USE_THE_OPERATIONS } from "./inside-use.ts";
import type { SharedRuns } from "./shared-runs.ts";

const GAMES_ON_SHARED_STACK = ["cascada", "desborde-1", "segunda"];
const NO_GAME_PASSED = text("Antes debe pasar alguna partida de «juego».", 'A game in "juego" must pass first.');

export function abstractionChecks(shared: SharedRuns): Check[] {
  const check = (name: string, title: Text, judge: (shared: SharedRuns) => Promise<Outcome>): Check => ({
    id: `abstraccion.${name}`,
    title,
    run: () => (shared.assembly().roles.game.unit ? judge(shared) : skip(NO_GAME_PASSED)),
  });
  return [
    check(
      "operaciones",
      text(
        "El juego usa las pilas solo a través de sus operaciones",
        "The game uses its stacks only through their operations",
      ),
      judgeOperations,
    ),
    check(
      "intercambio",
      text("El juego vale para cualquiera de las dos representaciones", "The game suits either representation"),
      judgeSwap,
    ),
    check("pozo", text("El pozo se guarda de verdad en las pilas", "The well is really kept in the stacks"), judgeWell),
  ];
}

async function judgeOperations(shared: SharedRuns): Promise<Outcome> {
  const verdicts = await shared.gameJudge().allVerdicts();
  const proof = findInsideUse(shared.assembly(), verdicts) ?? (await findCompiledInsideUse(shared));
  if (proof) return fail(proof);
  return verdicts.some(({ playthrough }) => playthrough.referee.played.length > 0) ? pass() : skip(NO_GAME_PASSED);
}

async function findCompiledInsideUse(shared: SharedRuns): Promise<Finding | undefined> {
  const gameJudge = shared.gameJudge();
  const unit = await gameJudge.homeStack();
  if (!unit || (await gameJudge.link(unit)).program.fault) return undefined;
  const fault = await shared.assembly().kit.proveInsideUse?.(unit, gameJudge.build);
  return (
    fault && {
      message: text(
        "Esta línea solo compila si el juego sabe cómo es el tipo Pila por dentro: usa sus campos, o lo trata como un puntero.",
        "This line compiles only if the game knows what the type Pila is inside: it uses its fields, or treats it as a pointer.",
      ),
      hint: USE_THE_OPERATIONS,
      location: fault.location,
      cause: "inside-use",
    }
  );
}

async function judgeSwap(shared: SharedRuns): Promise<Outcome> {
  const gameJudge = shared.gameJudge();
  const home = await gameJudge.homeStack();
  const oneSided = home && (await findOneSidedName(shared, home));
  if (oneSided) return fail(oneSided);
  const scripts = await gameJudge.passedScripts(GAMES_ON_SHARED_STACK);
  if (scripts.length === 0) return skip(NO_GAME_PASSED);

  const onOurs = (await gameJudge.allVerdicts()).filter(({ script, unit }) => !unit && scripts.includes(script));
  for (const { script } of onOurs) {
    const playthrough = await gameJudge.playOn(undefined, script, "shared");
    if (playthrough.passed || (await passesOnBothUnits(shared, script))) continue;
    const { location, evidence } = diagnoseMove(playthrough);
    return fail({
      message: text(
        "La misma partida va bien si la copia de una pila es independiente de ella, y mal si comparten los datos, como pasa con nodos enlazados.",
        "The same game goes well if a copy of a stack is independent of it, and wrong if they share their data, as linked nodes do.",
      ),
      hint: text(
        "No copies una pila, ni la pases por valor, para vaciar la copia. Para recorrerla, pásala a una pila auxiliar y devuélvela.",
        "Do not copy a stack, or pass it by value, to empty the copy. To go through it, move it to a spare stack and back.",
      ),
      location,
      evidence,
      borrows: [`juego.${script.name}`],
    });
  }
  return pass();
}

async function passesOnBothUnits(shared: SharedRuns, script: Verdict["script"]): Promise<boolean> {
  const sound = await shared.soundStacks();
  for (const unit of sound) if (!(await shared.gameJudge().playOn(unit, script)).passed) return false;
  return sound.length === 2;
}

/** A game that builds with one correct unit and not with the other, through a name that only the first offers. */
async function findOneSidedName(shared: SharedRuns, home: Unit): Promise<Finding | undefined> {
  const gameJudge = shared.gameJudge();
  const sound = await shared.soundStacks();
  const other = sound.find((unit) => unit !== home);
  if (!other || !sound.includes(home) || (await gameJudge.link(home)).program.fault) return undefined;
  const { fault } = (await gameJudge.link(other)).program;
  const offers = (unit: Unit, name: string): boolean =>
    unit.exports.some((exported) => exported.name.toLowerCase() === name.toLowerCase());
  const importer = shared.assembly().units.find(({ path }) => path === fault?.location?.file);
  const name = home.exports.find(({ name }) => !offers(other, name) && importer?.words.has(name.toLowerCase()))?.name;
  if (!fault || !name || (await findCompiledInsideUse(shared))) return undefined;
  return {
    message: text(
      `El juego usa «${name}», que está en ${home.path} y no en ${other.path}.`,
      `The game uses "${name}", which is in ${home.path} and not in ${other.path}.`,
    ),
    hint: text(
      "El juego solo puede usar lo que ofrecen las dos unidades.",
      "The game may use only what both units offer.",
    ),
    location: fault.location,
  };
}

/** Three matches in a row need two different values from under a top, which a forgetful stack cannot give. */
async function judgeWell(shared: SharedRuns): Promise<Outcome> {
  const gameJudge = shared.gameJudge();
  const isDeep = ({ playthrough }: Verdict): boolean =>
    playthrough.runs.some(({ host }) => host.played.some(({ drop }) => drop.points === 3));
  const passed = (await gameJudge.allVerdicts()).filter((verdict) => verdict.playthrough.passed);
  const witnesses = passed.filter(isDeep);
  if (witnesses.length === 0) return skip(text("Antes debe pasar juego.cascada.", "juego.cascada must pass first."));

  for (const { script, unit } of witnesses) {
    const { passed: isUnmoved, referee } = await gameJudge.playOn(unit, script, "forgetful");
    const wasLiedTo = referee.stackEvents.some(({ name }) => name === "Insertar");
    // A game may push through an operation of the student's own, where nothing can be forgotten for it.
    if (!isUnmoved || (!wasLiedTo && (unit || shared.assembly().stackUnits.length === 0))) return pass();
  }
  const { script, unit } = witnesses[0] as Verdict;
  const { referee } = await gameJudge.player.play(await gameJudge.link(unit), script, {
    locate: true,
    overlooked: gameJudge.overlooked,
  });
  return fail({
    message: text(
      "El juego hace lo mismo aunque sus pilas devuelvan valores falsos: decide las parejas sin mirarlas.",
      "The game does the same even when its stacks give back false values: it decides matches without looking at them.",
    ),
    hint: text(
      "Cada columna es una pila de tu unidad, y su cima se consulta con CIMA_PILA. No guardes los caracteres en otro sitio.",
      "Each column is a stack of your unit, and its top is read with CIMA_PILA. Do not keep the characters anywhere else.",
    ),
    location: referee.steps.flatMap(({ calls }) => calls).find(({ name }) => name === "Anular")?.location,
  });
}
