import { type Board, fitSide, isAlive, isEmpty, makeWorld, sameBoard, withDeadBorder } from "../model/board.ts";
import { fullBoard } from "../model/seeded-boards.ts";
import type { Referee } from "./referee.ts";
import { isBreak, type Slip } from "./slip.ts";
import { type Source, Way } from "./way.ts";

/** Few mistakes in the rules spoil a glider and spare a large random world, so one that fails alone blames the loading. */
const GLIDER = makeWorld(8, (row, column) => isAlive(["010", "001", "111"], row - 1, column - 2));
const PLAIN_OWN_RULES = { x: 4, y: 3, z: 5 };
const TRIAL_BOARDS = { load: GLIDER, random: fullBoard(fitSide(14)) };

/** How far one source gets, from best to worst. */
const REACHES = ["right-turn", "wrong-turn", "world", "wrong-world", "nothing"] as const;
type Reach = (typeof REACHES)[number];

interface Trial {
  readonly source: Source;
  readonly reach: Reach;
  readonly slip: Slip | undefined;
}

/** What can be done with a program at all. */
export interface Survey {
  /** The options that give a usable world, the more trustworthy first. */
  readonly sources: readonly Source[];
  /** Set when neither making a world nor loading one draws anything. */
  readonly noWorld: Slip | undefined;
  /** Set when running draws nothing, on any world and in either mode. */
  readonly noRun: Slip | undefined;
  /** Set when running draws with the default rules only. */
  readonly noOwnRules: Slip | undefined;
}

export async function survey(referee: Referee): Promise<Survey> {
  const [load, random] = [await tryOut(referee, "load"), await tryOut(referee, "random")];
  const rank = ({ reach }: Trial): number => REACHES.indexOf(reach);
  const usable = [load, random].filter((trial) => rank(trial) <= REACHES.indexOf("world"));
  const [best] = usable.sort((a, b) => rank(a) - rank(b));
  const sources = usable.map(({ source }) => source);
  const noRun = best?.reach === "world" ? best.slip : undefined;
  const withOwnRules = (way: Way) => [[way.world(GLIDER), way.glance(1, PLAIN_OWN_RULES)]];
  const own = noRun ? undefined : await referee.follow(withOwnRules, sources);
  return {
    sources,
    noWorld: load.reach === "nothing" && random.reach === "nothing" ? random.slip : undefined,
    noRun,
    noOwnRules: own && isBreak(own) ? own : undefined,
  };
}

async function tryOut(referee: Referee, source: Source): Promise<Trial> {
  const script = (way: Way) => [[way.world(TRIAL_BOARDS[source]), way.glance()]];
  const first = await referee.watch(script(new Way(source, 2)).flat());
  const world = first.scenes[0]?.drawings.at(-1)?.canvas.board;
  const slip = first.slip && (await referee.follow(script, [source]));
  return { source, slip, reach: reachOf(world, slip) };
}

function reachOf(world: Board | undefined, slip: Slip | undefined): Reach {
  if (!world) return "nothing";
  const inner = withDeadBorder(world);
  if (slip?.scenes.length === 1 || isEmpty(inner) || sameBoard(inner, fullBoard(world.length))) return "wrong-world";
  if (!slip) return "right-turn";
  return isBreak(slip) ? "world" : "wrong-turn";
}
