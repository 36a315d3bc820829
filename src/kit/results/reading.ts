// Over many inputs, what a program prints falls into fixed text, slots that hold values, and phrases that come and go.
import { groupBy } from "../../common/group-by.ts";
import { once } from "../../common/once.ts";
import { type Line, type LineReader, type PrintedValue, typedValues } from "./lines.ts";

const MAX_COLUMNS = 6;
const MAX_STRIDE = 4;

/** What one run was given and printed. */
export interface RunOutput {
  readonly input: readonly string[];
  /** What it printed before each read, and after the last. */
  readonly turns: readonly string[];
  /** Where each read is made. */
  readonly sites: readonly (string | number | undefined)[];
}

/** What is compared at once: a whole run, or what follows one of its answers. */
export interface Scene {
  /** The run's place among the outputs. */
  readonly run: number;
  readonly turn?: number;
}

/** The values that one line has at one place. */
export interface ValueSlot {
  /** Equal for the columns of one place. */
  readonly place: string;
  readonly column: number;
  readonly shape: string;
  readonly isText: boolean;
  /** The fixed words on each side. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** By scene. Nothing where the line is not printed. */
  readonly cells: readonly (readonly ValueInLine[] | undefined)[];
}

export type ValueInLine = PrintedValue & { readonly line: Line };

/** A slot that is no result is the input coming back, a count of lines or questions, or a number of the source. */
export type Role = "result" | "echo" | "numbering" | "label";

/** A line, or a word of some lines, with how often each scene has it. */
export interface Phrase {
  readonly lines: readonly Line[];
  readonly counts: readonly number[];
}

export class Reading {
  readonly scenes: readonly Scene[];
  /** By scene. */
  readonly lines: readonly (readonly Line[])[];
  readonly slots: readonly ValueSlot[];
  /** Every line, with what varies only with the questions that are asked left out. */
  readonly phrases: readonly Phrase[];
  /** The shapes of its questions, and of the lines that go with them. */
  readonly prompts: ReadonlySet<string>;
  readonly #outputs: readonly RunOutput[];
  readonly #reader: LineReader;
  readonly #typed = [false, true].map((isText) =>
    once((run: number) => typedValues(this.#outputs[run]?.input ?? [], isText)),
  );

  constructor(
    outputs: readonly RunOutput[],
    parsed: readonly (readonly Line[])[],
    reader: LineReader,
    scenes: readonly Scene[],
  ) {
    this.#outputs = outputs;
    this.#reader = reader;
    this.scenes = scenes;
    const byTurn = once((run: number) => groupBy(parsed[run] ?? [], ({ turn }) => turn));
    this.lines = scenes.map(({ run, turn }) => (turn === undefined ? parsed[run] : byTurn(run).get(turn)) ?? []);
    this.prompts = promptsOf(outputs, parsed);
    this.slots = slotsOf(this.lines);
    this.phrases = phrasesOf(this.lines, ({ shape }) => (this.prompts.has(shape) ? [] : [shape]));
  }

  /** The slot as it is compared: its columns, if it has a few values that are always there, and otherwise itself. */
  readonly columnsOf = once((slot: ValueSlot): ValueSlot[] => {
    const widthOf = (lists: readonly (readonly ValueInLine[] | undefined)[]): number => {
      const [width = 1, other] = new Set(lists.flatMap((cells) => cells?.length || []));
      return other === undefined && width <= MAX_COLUMNS ? width : 1;
    };
    const split = (one: ValueSlot, width: number): ValueSlot[] =>
      Array.from({ length: width }, (_, at) => strided(one, at, width));
    const inLines = split(
      slot,
      widthOf([
        ...groupBy(
          slot.cells.flatMap((cells) => cells ?? []),
          ({ line }) => line,
        ).values(),
      ]),
    );
    const columns = inLines.flatMap((one) => split(one, widthOf(one.cells)));
    // The input in another order is a result, although each of its values is only the input.
    const isShuffled = columns.every((one) => this.roleOf(one) === "echo") && this.roleOf(slot) !== "echo";
    return columns.length === 1 || isShuffled ? [slot] : columns;
  });

  readonly roleOf = once((slot: ValueSlot): Role => {
    const runs = [
      ...groupBy(
        this.scenes.flatMap(({ run }, at) => (slot.cells[at] ?? []).map((cell) => ({ run, cell }))),
        ({ run }) => run,
      ),
    ];
    const lists = runs.map(([run, found]) => ({ run, cells: found.map(({ cell }) => cell) }));
    const cells = lists.flatMap((list) => list.cells);
    const isConstant =
      new Set(slot.cells.flatMap((some) => some?.map(({ written }) => written).join() ?? [])).size === 1;
    const isFixed =
      isConstant || (this.prompts.has(slot.shape) && new Set(cells.map(({ written }) => written)).size === 1);
    if (isFixed && (slot.isText ? this.#outputs.length > 1 : cells.every(({ number = 0 }) => this.sourceHas(number))))
      return "label";
    if (this.#isEcho(slot, lists)) return "echo";
    const hasNeighbours =
      this.prompts.has(slot.shape) || cells.every(({ line }) => line.runs.flatMap(({ values }) => values).length > 1);
    const counts = ({ number = -1 }: ValueInLine, at: number, all: readonly ValueInLine[]): boolean =>
      [0, 1, ...(at > 0 ? [0, 1].map((step) => (all[at - 1]?.number ?? 0) + step) : [2])].includes(number);
    const isNumbering =
      hasNeighbours &&
      lists.every(
        (list) => list.cells.every(counts) && new Set(list.cells.map(({ line }) => line)).size === list.cells.length,
      ) &&
      lists.some((list) => list.cells.length > 1 && list.cells.some(({ number = 0 }) => number > 1));
    return isNumbering ? "numbering" : "result";
  });

  /** Whether each value is the one typed at the same place, every so many places, or as many answers back. */
  #isEcho({ isText }: ValueSlot, lists: readonly { run: number; cells: readonly ValueInLine[] }[]): boolean {
    const typedOf = this.#typed[Number(isText)] as (run: number) => { key: string; turn: number }[];
    const typedBy = once((run: number) => new Map(typedOf(run).map(({ turn }, at) => [turn, at + 1])));
    const lastTyped = (run: number, { line }: ValueInLine): number => {
      for (let turn = line.turn; turn > 0 && turn > line.turn - 20; turn--)
        if (typedBy(run).has(turn)) return typedBy(run).get(turn) as number;
      return 0;
    };
    const inLine = (cells: readonly ValueInLine[], at: number): number =>
      cells.slice(at + 1, at + 12).filter(({ line }) => line === cells[at]?.line).length;
    const offsets = [0, 1, 2, 3, 4, 5, 6, 7];
    const rules = offsets.flatMap((offset) => [
      ...Array.from(
        { length: MAX_STRIDE + 1 },
        (_, stride) => (_: number, __: readonly ValueInLine[], at: number) => offset + stride * at,
      ),
      (run: number, cells: readonly ValueInLine[], at: number) =>
        lastTyped(run, cells[at] as ValueInLine) - 1 - offset - inLine(cells, at),
    ]);
    return rules.some((rule) =>
      lists.every(({ run, cells }) => cells.every((cell, at) => isSame(cell, typedOf(run)[rule(run, cells, at)]?.key))),
    );
  }

  sourceHas(number: number): boolean {
    return this.#reader.numbers.has(Math.abs(number));
  }

  /** The answers that lead to a scene, the latest first. */
  lastAnswers(scene: number): string[] {
    const { run = 0, turn } = this.scenes[scene] ?? {};
    return this.#outputs[run]?.input.slice(0, turn).slice(-MAX_STRIDE).reverse() ?? [];
  }

  /** Whether a scene's value is one of those that were typed. */
  wasTyped(cell: ValueInLine, scene: number): boolean {
    const typedOf = this.#typed[Number(cell.number === undefined)];
    return typedOf?.(this.scenes[scene]?.run ?? 0).some(({ key }) => isSame(cell, key)) ?? false;
  }
}

function isSame({ written, number, unit = 1 }: PrintedValue, typed: string | undefined): boolean {
  if (number === undefined || typed === undefined) return written === typed;
  return Math.abs(number - Number(typed)) <= unit / 2 + 1e-9;
}

export function strided(slot: ValueSlot, start: number, stride: number): ValueSlot {
  if (stride === 1) return slot;
  const cells = slot.cells.map((some) => some?.filter((_, at) => at % stride === start));
  return { ...slot, column: slot.column * stride + start, cells };
}

function slotsOf(scenes: readonly (readonly Line[])[]): ValueSlot[] {
  const slots = new Map<string, ValueSlot & { cells: (ValueInLine[] | undefined)[] }>();
  for (const [scene, lines] of scenes.entries()) {
    for (const [at, line] of lines.entries()) {
      for (const [
        number,
        {
          place: [words, colons],
          isText,
          values,
        },
      ] of line.runs.entries()) {
        // A line of bare values goes by the words above it.
        const heading = line.words.length === 0 && at > 0 ? headingOf(lines, at) : undefined;
        const place = `${heading?.shape ?? ""}|${line.shape}|${words}|${colons}|${isText}|${line.file}`;
        if (!slots.has(place)) {
          const [from = 0, to] = [
            line.runs.findLast((run, one) => one < number && run.place[0] < words),
            line.runs.find((run) => run.place[0] > words),
          ].map((run) => run?.place[0]);
          const before = heading?.words ?? line.words.slice(from, words);
          slots.set(place, {
            place,
            column: 0,
            shape: line.shape,
            isText,
            before,
            after: line.words.slice(words, to),
            cells: Array.from(scenes, () => undefined),
          });
        }
        const { cells } = slots.get(place) as { cells: (ValueInLine[] | undefined)[] };
        cells[scene] ??= [];
        for (const value of values) cells[scene].push({ ...value, line });
      }
    }
  }
  // A line that is there without its values has none, which is a result too.
  const shapes = scenes.map((lines) => new Set(lines.map(({ shape }) => shape)));
  for (const { place, shape, cells } of slots.values())
    for (const scene of scenes.keys())
      if (shapes[scene]?.has(shape || (place.split("|")[0] as string) || "\0")) cells[scene] ??= [];
  return [...slots.values()];
}

const headings = new WeakMap<Line, Line | undefined>();

function headingOf(lines: readonly Line[], at: number): Line | undefined {
  const [line, above] = [lines[at], lines[at - 1]] as [Line, Line];
  const isApart = above.turn !== line.turn || above.file !== line.file;
  const heading = isApart ? undefined : above.words.length > 0 ? above : headings.get(above);
  headings.set(line, heading && (heading.runs.length === 0 || heading.written.endsWith(":")) ? heading : undefined);
  return headings.get(line);
}

/** The lines that have each key, joined where they always come together. */
export function phrasesOf(
  scenes: readonly (readonly Line[])[],
  keysOf: (line: Line) => readonly string[],
): (Phrase & { keys: string[] })[] {
  const found = new Map<string, { line: Line; counts: number[] }>();
  for (const [scene, lines] of scenes.entries()) {
    for (const line of lines) {
      for (const key of keysOf(line)) {
        const entry = found.get(key) ?? { line, counts: scenes.map(() => 0) };
        found.set(key, entry);
        entry.counts[scene] = (entry.counts[scene] ?? 0) + 1;
      }
    }
  }
  return [...groupBy([...found], ([, { counts }]) => counts.join()).values()].map((together) => ({
    keys: together.map(([key]) => key),
    lines: together.map(([, { line }]) => line),
    counts: together[0]?.[1].counts ?? [],
  }));
}

/** The shapes that come whenever one of some reads comes next, or has just been answered, and at no other time. */
function promptsOf(outputs: readonly RunOutput[], parsed: readonly (readonly Line[])[]): Set<string> {
  const sides = [0, -1].map((side) => {
    const siteAt = (run: number, turn: number): unknown => outputs[run]?.sites[turn + side];
    const turns = outputs.flatMap(({ turns }, run) => turns.map((_, turn) => siteAt(run, turn)));
    return { siteAt, visits: groupBy(turns, (site) => site) };
  });
  const all = parsed.flatMap((lines, run) => lines.map((line) => ({ line, run })));
  const isFirstSite = ({ line, run }: (typeof all)[number]): boolean =>
    outputs[run]?.sites[line.turn] === outputs[run]?.sites[0] && parsed[run]?.[0]?.turn === 0;
  const shapes = [...groupBy(all, ({ line }) => line.shape)].filter(([shape, found]) => {
    if (shape === "") return false;
    // One routine may ask every question, and then its last line is the question.
    if (found.every((one) => one.line.isLast && (/[:?>]$/.test(one.line.written) || isFirstSite(one)))) return true;
    const turns = [...new Map(found.map(({ line, run }) => [`${run} ${line.turn}`, { line, run }])).values()];
    return sides.some(({ siteAt, visits }) =>
      [...groupBy(turns, ({ line, run }) => siteAt(run, line.turn))].every(
        ([site, some]) =>
          site !== undefined &&
          some.length === visits.get(site)?.length &&
          some.some(({ line, run }) => line.turn < (outputs[run]?.input.length ?? 0)),
      ),
    );
  });
  return new Set(shapes.map(([shape]) => shape));
}
