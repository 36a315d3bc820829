// Finding each value that the solution works out in a student's output: slots that agree with it in every scene.
import { NEAR, REFUSAL } from "../doubts.ts";
import { type Difference, omission, unclear } from "./difference.ts";
import type { Line } from "./lines.ts";
import { type Meaning, meaningOf, sharedWords } from "./meaning.ts";
import { FITS, type Fit, fitOf } from "./numbers.ts";
import { type Cell, type Reading, type Slot, strided } from "./reading.ts";

// Rounding moves a last digit now and then. Cutting it off does so half the time.
const SHARE_OF_ROUNDING = 0.25;
// A slot that agrees this often is a wrong try at the result, and no other result.
const SHARE_OF_A_TRY = 0.3;
const SHARE_OF_A_LIKENESS = 0.75;
const MAX_MERGED = 12;

export interface Setting {
  readonly wanted: Reading;
  readonly own: Reading;
  /** The solution's results. A scene in which one is an accident has no cells. */
  readonly results: readonly Slot[];
  /** The scenes to judge. */
  readonly scenes: readonly number[];
  readonly tolerance: number;
  /** The solution rounds, so a whole result of its own may stand for a real. */
  readonly rounds: boolean;
  readonly topic: Meaning;
}

/** A slot of the student's, and how it fits a result in each scene that both have. */
interface Match {
  readonly slot: Slot;
  readonly fits: ReadonlyMap<number, Fit>;
  readonly grade: Fit;
}

export interface Pairing {
  readonly result: Slot;
  /** The student's slots that give it. None if it was not found. */
  readonly slots: readonly Slot[];
  readonly differences: readonly Difference[];
}

export const labelOf = ({ before, after }: Slot): Meaning => meaningOf([before, after]);
const lineOf = (slot: Slot | undefined, scene: number, { lines }: Reading): Line | undefined =>
  slot?.cells[scene]?.[0]?.line ?? lines[scene]?.find(({ shape }) => shape === slot?.shape);
const isRow = ({ cells }: Slot): boolean => cells.some((some) => some && some.length > 1);

export function pairValues(setting: Setting): Pairing[] {
  const { own, results, scenes } = setting;
  const views = own.slots.flatMap((slot) => viewsOf(slot, own));
  const found = results.map((result) => {
    const asked = scenes.filter((scene) => result.cells[scene] && (isRow(result) || result.cells[scene].length > 0));
    const tryAll = (slots: readonly Slot[]): Match[] => slots.map((slot) => matchOf(result, slot, asked, setting));
    const matches = tryAll(views);
    const cover = coverOf(result, asked, matches);
    const merged =
      cover.left.length > 0 && isRow(result) && coverOf(result, asked, tryAll(mergesOf(own, result.isText)));
    return { result, matches, ...(merged && merged.left.length === 0 ? merged : cover) };
  });
  const taken = found.flatMap(({ chosen }) => chosen.map(({ slot }) => slot));
  const isAnyFound = found.some(({ chosen, left }) => chosen.length > 0 && left.length === 0);
  return found.map(({ result, matches, chosen, left }) => {
    const near = chosen
      .filter(({ grade }) => grade === "near")
      .flatMap(({ slot, fits }) =>
        [...fits].flatMap(([scene, fit]) =>
          fit === "same" ? [] : { ...differenceAt(scene, result, slot, setting), question: NEAR },
        ),
      );
    const slots = chosen.map(({ slot }) => slot);
    const missed = left.length > 0 ? explainMisses({ result, matches, slots, left, taken, isAnyFound }, setting) : [];
    return { result, slots: missed.length > 0 ? [] : slots, differences: [...missed, ...near] };
  });
}

function differenceAt(scene: number, result: Slot, slot: Slot | undefined, { wanted, own }: Setting): Difference {
  // In a row of lines, the first that differs says it best.
  const [theirs = [], ours = []] = [result.cells[scene], slot?.cells[scene]];
  const differs = (cell: Cell | undefined, at: number): boolean =>
    !cell || !ours[at] || fitOfCell(cell, ours[at], 0) === "differs";
  const at = Math.max(0, [...theirs, undefined].findIndex(differs));
  const isRagged = theirs.length !== ours.length && new Set([...theirs, ...ours].map(({ line }) => line)).size > 2;
  if (isRagged) return { scene, wanted: theirs[at]?.line, own: ours[at]?.line };
  return {
    scene,
    wanted: theirs[at]?.line ?? lineOf(result, scene, wanted),
    own: ours[at]?.line ?? lineOf(slot, scene, own),
  };
}

/** The ways in which a slot may hold a result: whole, by columns, at its ends, or between numberings. */
function viewsOf(slot: Slot, own: Reading): Slot[] {
  if (!isRow(slot)) return [slot];
  const end = (column: number): Slot => ({
    ...slot,
    column: column < 0 ? Infinity : 0,
    cells: slot.cells.map((cells) => (cells?.length ? [cells.at(column) as Cell] : cells)),
  });
  const columns = own.columnsOf(slot);
  return [slot, ...(columns.length > 1 ? columns : [end(0), end(-1)]), strided(slot, 0, 2), strided(slot, 1, 2)];
}

/** A row may be printed by two statements, or by many. */
function mergesOf(own: Reading, isText: boolean): Slot[] {
  const slots = own.slots.filter((slot) => slot.isText === isText && !own.prompts.has(slot.shape));
  const few = slots.slice(0, MAX_MERGED);
  const groups = [
    slots.filter((slot) => own.roleOf(slot) === "result"),
    ...few.flatMap((first, at) => few.slice(at + 1).map((second) => [first, second])),
  ];
  return groups
    .filter(({ length }) => length > 1)
    .map((group) => ({
      ...(group[0] as Slot),
      cells: own.scenes.map((_, scene) =>
        group.flatMap(({ cells }) => cells[scene] ?? []).sort((a, b) => a.order - b.order),
      ),
    }));
}

function matchOf(result: Slot, slot: Slot, asked: readonly number[], { tolerance, rounds }: Setting): Match {
  const [theirs, ours] = [result, slot].map(finestOf) as [number, number];
  const fits = new Map<number, Fit>();
  for (const scene of asked) {
    const [wanted = [], own] = [result.cells[scene], slot.cells[scene]];
    if (!own || (own.length === 0 && !isRow(result))) continue;
    const each = wanted.map((cell, at) => {
      const fit = own[at] ? fitOfCell(cell, own[at], tolerance, theirs, ours) : "differs";
      const isRounded = rounds && theirs === 1 && Math.abs((cell.number ?? 0) - (own[at]?.number ?? Infinity)) <= 0.5;
      return fit === "differs" && isRounded ? "near" : fit;
    });
    fits.set(scene, isSpeltOut(wanted, own) ? "same" : own.length === wanted.length ? worstOf(each) : "differs");
  }
  const all = [...fits.values()];
  const isRounding =
    all.filter((fit) => fit === "last digit").length <=
    Math.max(1, (SHARE_OF_ROUNDING * all.length) / (isRow(result) ? 0.25 : 1));
  const worst = worstOf(all);
  return { slot, fits, grade: worst === "last digit" ? (isRounding ? "same" : "near") : worst };
}

const worstOf = (fits: readonly Fit[]): Fit => FITS.findLast((fit) => fits.includes(fit)) ?? "same";

const finest = new WeakMap<Slot, number>();

/** A program that prints 3.5 and 4 prints that result with one decimal. */
function finestOf(slot: Slot): number {
  if (!finest.has(slot))
    finest.set(
      slot,
      slot.cells.flatMap((cells) => cells ?? []).reduce((least, { unit = 1 }) => Math.min(least, unit), 1),
    );
  return finest.get(slot) as number;
}

function fitOfCell(wanted: Cell, own: Cell, tolerance: number, theirs = wanted.unit ?? 1, ours = own.unit ?? 1): Fit {
  if (wanted.number === undefined || own.number === undefined)
    return wanted.written === own.written ? "same" : "differs";
  const unitOf = ({ written, unit = 1 }: Cell, least: number): number => (/e/i.test(written) ? unit : least);
  return fitOf(
    { number: wanted.number, unit: unitOf(wanted, theirs) },
    { number: own.number, unit: unitOf(own, ours) },
    tolerance,
  );
}

/** "1 0 1" for "101", either way round. */
function isSpeltOut(first: readonly Cell[], second: readonly Cell[]): boolean {
  const [whole, parts] = first.length === 1 ? [first, second] : [second, first];
  return (
    whole.length === 1 &&
    parts.length > 1 &&
    parts.length === whole[0]?.written.length &&
    parts.map(({ written }) => written).join("") === whole[0].written
  );
}

/** The fewest slots that never disagree and between them have every scene, and the scenes that are left. */
function coverOf(
  result: Slot,
  asked: readonly number[],
  matches: readonly Match[],
): { chosen: Match[]; left: number[] } {
  const label = labelOf(result);
  const chosen: Match[] = [];
  let left = [...asked];
  for (const grade of ["same", "near"]) {
    for (const fitting = matches.filter((match) => match.grade === grade); ; ) {
      const worth = ({ fits, slot }: Match): number =>
        left.filter((scene) => fits.has(scene)).length * (1 + sharedWords(labelOf(slot), label, []) / 1000);
      const [best] = fitting.map((match) => ({ match, worth: worth(match) })).sort((a, b) => b.worth - a.worth);
      if (!best?.worth) break;
      chosen.push(best.match);
      left = left.filter((scene) => !best.match.fits.has(scene));
    }
  }
  // A rare line may agree by chance.
  if (left.length > (1 - SHARE_OF_A_TRY) * asked.length) return { chosen: [], left: [...asked] };
  // Printing nothing is a way to show an empty row.
  return { chosen, left: chosen.length > 0 ? left.filter((scene) => result.cells[scene]?.length !== 0) : left };
}

interface Miss {
  readonly result: Slot;
  readonly matches: readonly Match[];
  /** The slots that give the result in the other scenes. */
  readonly slots: readonly Slot[];
  readonly left: readonly number[];
  /** Those that give any result. */
  readonly taken: readonly Slot[];
  readonly isAnyFound: boolean;
}

/** A result is wrong where the student has a try at it. One that is left out, or put in words, is in doubt. */
function explainMisses({ result, matches, slots, left, taken, isAnyFound }: Miss, setting: Setting): Difference[] {
  const { wanted, own, results, scenes, topic } = setting;
  const others = [topic, ...results.filter((other) => other !== result).map(labelOf)];
  const isTaken = (slot: Slot): boolean =>
    taken.some(({ place, column }) => place === slot.place && (column === slot.column || isRow(slot)));
  const isBeside = ({ cells }: Slot): boolean =>
    slots.some((slot) => scenes.filter((scene) => slot.cells[scene] && cells[scene]).length > 2);
  const givesAsMany =
    own.slots.flatMap((slot) => own.columnsOf(slot)).filter((slot) => own.roleOf(slot) === "result").length ===
    results.length;
  const tries = matches
    .filter(
      ({ slot, fits }) =>
        slot.isText === result.isText &&
        !own.prompts.has(slot.shape) &&
        !isBeside(slot) &&
        left.some((scene) => fits.has(scene)),
    )
    .map((match) => {
      const { slot, fits } = match;
      const agreed = [...fits]
        .filter(([, fit]) => fit !== "differs")
        .map(([scene]) => result.cells[scene]?.map(({ written }) => written).join());
      const isWorkedOut = !isTaken(slot) && own.roleOf(slot) === "result";
      const share = new Set(agreed).size > 1 ? agreed.length / fits.size : 0;
      const named = isTaken(slot) ? 0 : sharedWords(labelOf(slot), labelOf(result), others);
      const isLike = share >= SHARE_OF_A_TRY || (givesAsMany && risesWith(result, slot, [...fits.keys()]));
      const isTry = named > 0 || (isWorkedOut && (isLike || !isAnyFound || slots.length > 0));
      return {
        ...match,
        isTry,
        isWorkedOut,
        worth: share + Math.min(named, 2) / 4 + Number(isWorkedOut) / 4 + Number(isRow(slot) === isRow(result)) / 8,
      };
    })
    .sort((a, b) => b.worth - a.worth);
  const isLeft = new Set(left);
  /** Its own words for these scenes, which it says in no other. */
  const remarkIn = (scene: number): Line | undefined =>
    own.phrases.find(
      ({ counts }) =>
        counts[scene] &&
        scenes.every((other) => !counts[other] || isLeft.has(other)) &&
        (slots.length > 0 || scenes.some((other) => !counts[other])),
    )?.lines[0];
  const saysMore = own.phrases.some(({ counts }) => new Set(scenes.map((scene) => counts[scene])).size > 1);
  const isMute = !isAnyFound && !saysMore && !tries.some(({ isWorkedOut }) => isWorkedOut);
  return left.flatMap((scene): Difference | [] => {
    const cells = result.cells[scene] ?? [];
    const best = tries.find(({ isTry, fits }) => isTry && fits.has(scene));
    const remark = remarkIn(scene);
    if (best) return best.fits.get(scene) === "differs" ? differenceAt(scene, result, best.slot, setting) : [];
    const words = own.lines[scene]?.flatMap((line) => line.words).join(" ") ?? "";
    const isSaid = result.isText
      ? ` ${words} `.includes(` ${cells.map(({ written }) => written).join(" ")} `)
      : remark && cells.every(({ number }) => number === 0);
    const isTried = slots.length > 0 || tries.some(({ isTry }) => isTry);
    if (isTried && (isSaid || cells.length === 0)) return [];
    const missing = { ...differenceAt(scene, result, undefined, setting), own: remark };
    const isZero = cells.every(({ number }) => number === 0);
    if (isTried && (remark || !isZero)) return remark ? { ...missing, question: REFUSAL } : missing;
    if (isMute) return { ...missing, own: own.lines[scene]?.findLast(({ shape }) => !own.prompts.has(shape)) };
    const siblings = results.filter(({ shape }) => shape === result.shape);
    return omission(
      scene,
      lineOf(result, scene, wanted) as Line,
      siblings.length > 1 ? siblings.indexOf(result) + 1 : undefined,
    );
  });
}

/** Whether a slot is mostly larger where the result is, as a wrong formula for it would be. */
function risesWith(result: Slot, slot: Slot, scenes: readonly number[]): boolean {
  const stepOf = ({ cells }: Slot, at: number): number =>
    Math.sign((cells[scenes[at + 1] ?? 0]?.[0]?.number ?? 0) - (cells[scenes[at] ?? 0]?.[0]?.number ?? 0));
  const steps = scenes
    .slice(1)
    .map((_, at) => stepOf(result, at) * stepOf(slot, at))
    .filter(Boolean);
  return steps.length > 4 && steps.filter((step) => step > 0).length >= SHARE_OF_A_LIKENESS * steps.length;
}

/** Two results that are given under each other's words, or in each other's places. */
export function crossedLabels(pairings: readonly Pairing[], setting: Setting): Difference[] {
  const found = pairings.flatMap(({ result, slots: [slot] }) => (slot ? { result, slot } : []));
  const sidesOf = (slot: Slot, { slots }: Reading): Meaning[] => {
    const inLine = slots.filter(({ shape }) => shape === slot.shape);
    if (new Set(inLine.map(({ place }) => place)).size < 2) return [labelOf(slot)];
    const [leads, trails] = [
      inLine.every(({ before }) => before.length > 0),
      inLine.every(({ after }) => after.length > 0),
    ];
    return [...(leads || !trails ? [slot.before] : []), ...(trails || !leads ? [slot.after] : [])].map((words) =>
      meaningOf([words]),
    );
  };
  return found.flatMap((first, at) =>
    found.slice(at + 1).flatMap((second) => {
      const scenes = setting.scenes.filter((scene) => {
        const [a, b] = [first, second].map(({ result }) => result.cells[scene]?.map(({ written }) => written).join());
        return a !== undefined && b !== undefined && a !== b;
      });
      const readings = (side: "result" | "slot", reading: Reading): Meaning[][] => {
        const [ones, others] = [first, second].map((pair) => sidesOf(pair[side], reading)) as [Meaning[], Meaning[]];
        return Array.from(
          { length: Math.max(ones.length, others.length) },
          (_, side) => [ones[side] ?? ones[0], others[side] ?? others[0]] as Meaning[],
        );
      };
      const evidence = readings("result", setting.wanted).flatMap(([a, b]) =>
        readings("slot", setting.own).map(([x, y]) => {
          const names = (own: Meaning, other: Meaning, label: Meaning, rival: Meaning): number =>
            Math.sign(sharedWords(own, label, [rival, other]));
          const [A, B, X, Y] = [a, b, x, y] as [Meaning, Meaning, Meaning, Meaning];
          return { straight: names(X, Y, A, B) + names(Y, X, B, A), crossed: names(X, Y, B, A) + names(Y, X, A, B) };
        }),
      );
      const [straight, crossed] = (["straight", "crossed"] as const).map((way) =>
        Math.max(...evidence.map((one) => one[way])),
      ) as [number, number];
      const isReordered =
        first.result.place === second.result.place &&
        first.slot.place === second.slot.place &&
        first.result.column < second.result.column !== first.slot.column < second.slot.column;
      if (!isReordered && crossed <= straight) return [];
      const siblings = found.filter(({ result }) => result.place === first.result.place);
      const isPlain = isReordered
        ? siblings.length > 2 && isOrdered(first.result, second.result, scenes)
        : crossed === 2 && straight === 0;
      return scenes.map((scene) => {
        const [wanted, own] = [
          lineOf(first.result, scene, setting.wanted),
          lineOf(isReordered ? first.slot : second.slot, scene, setting.own),
        ];
        return isPlain || !wanted || !own ? { scene, wanted, own } : unclear(scene, wanted, own);
      });
    }),
  );
}

/** Whether one is always the larger, as in a sorted row. */
function isOrdered(first: Slot, second: Slot, scenes: readonly number[]): boolean {
  return (
    new Set(scenes.map((scene) => (first.cells[scene]?.[0]?.number ?? 0) < (second.cells[scene]?.[0]?.number ?? 0)))
      .size === 1
  );
}
