// Inputs for a program, found by talking to the solution: each read gets a value of its kind until the program ends.
import { Random } from "../../common/random.ts";
import type { Program, Unit } from "../../languages/runtime.ts";
import { guesserFor, type Mark, type Mood } from "../cases/guess.ts";
import { hasRepeats, isSorted } from "../cases/marks.ts";
import { watch } from "../cases/mutants.ts";
import { type Candidate, UNSETTLED } from "../cases/sift.ts";
import type { Solution } from "../part.ts";
import { Field } from "./field.ts";
import { targetsOf } from "./reads.ts";
import { type Answerer, converse, isRefused, printedIn, runWithInput, type Trial } from "./transcript.ts";

const EDGES = "empty zero negative decimals tied large spaces capitals symbols unknown unsorted".split(" ") as Mood[];
const times = (count: number, moods: readonly Mood[]): Mood[] => Array.from({ length: count }, () => moods).flat();
/** The first talks are small, so that they get through, and show how the program ends. */
const OPENING = times(24, ["small"]);
const MOODS = [...times(45, ["plain", "named"]), ...times(5, EDGES), ...times(60, ["named"])];
const USUAL_MAX = 99;
// A talk that needs more steps between two answers would be too long for a slower program.
const EFFORT = 0.01;
const MAX_HEAVY = 4;
const [USUAL_ANSWERS, MOST_ANSWERS, ANSWERS_IN_ALL] = [80, 1500, 12_000];
const MOST_PRINTED = 20_000;
const MIDPOINT = /\(\s*\w+\s*\+\s*\w+\s*\)\s*(div\s+2|>>\s*1|\/\s*2\s*\))/i;

/** A talk that the solution saw through. */
export interface Talk extends Candidate {
  readonly trial: Trial;
  /** The lines of the solution that it ran. */
  readonly lines: ReadonlySet<string>;
}

interface Heard {
  readonly trial: Trial;
  readonly lines: ReadonlySet<string>;
  /** The field of each answer. */
  readonly fields: readonly Field[];
}

export class Interview {
  readonly #program: Program;
  readonly #solution: Solution;
  readonly #seed: number;
  readonly #fieldAt: (site: string, prompt: string, inARow: number) => Field;
  /** A binary search is of no use on values that are not sorted. */
  readonly #needsOrder: boolean;
  readonly #mayMeetTheEnd: boolean;
  readonly #heard = new Map<string, Heard>();
  #limit = USUAL_ANSWERS;
  #answers = 0;
  #heavy = 0;

  constructor(solution: Solution, unit: Unit, program: Program, seed: number) {
    const targets = targetsOf(solution, unit);
    const guesser = guesserFor(solution, unit, [...targets.values()].flat(), { usualMax: USUAL_MAX });
    const fields = new Map<string, Field>();
    this.#fieldAt = (site, prompt, inARow) => {
      const own = targets.get(site) ?? [];
      const { name = "", kind = "text" } = own[inARow % own.length] ?? {};
      const question = prompt.trimEnd().split("\n").at(-1) ?? "";
      // Reads into one variable are one field. A routine that asks for many things is told apart by its question.
      const asksForMany =
        /^(return|)$/.test(name) ||
        solution.tools
          .bodies(unit)
          .some(
            ({ source, name: routine }) =>
              new RegExp(`return ${name}\\b|\\b${routine} *:= *${name}\\b`, "i").test(source) &&
              solution.mutator.dialect.reads.test(source),
          );
      const key = asksForMany ? `${site} ${question.replace(/\d+/g, "")}` : `${name.toLowerCase()} ${kind}`;
      return (
        fields.get(key) ??
        (fields.set(key, new Field(kind, guesser(name === "return" ? "" : name), question)).get(key) as Field)
      );
    };
    this.#program = program;
    this.#solution = solution;
    this.#seed = seed;
    this.#needsOrder = MIDPOINT.test(unit.text);
    this.#mayMeetTheEnd = unit.words.has("eof");
  }

  /** The talks that went well, the smallest first, and the marks of the inputs that the lecturer wrote. */
  async talks(written: readonly (readonly string[])[]): Promise<{ talks: Talk[]; stated: Mark[] }> {
    const examples: Heard[] = [];
    for (const input of written.filter(({ length }) => length <= MOST_ANSWERS))
      examples.push(...(await this.#hear(() => (_, at) => input[at])));
    for (const [number, mood] of OPENING.entries()) {
      // What has not ended by now may have a long loop of a fixed length.
      if (number === OPENING.length - 6 && this.#heard.size === 0) this.#limit = MOST_ANSWERS;
      await this.#talk(number, mood, true);
    }
    const lengths = [...this.#heard.values()].map(({ fields }) => fields.length);
    this.#limit = Math.max(USUAL_ANSWERS, Math.min(MOST_ANSWERS, 3 * Math.min(...lengths)));
    this.#findCounts();
    const moods = new Random(this.#seed, "moods").shuffle(MOODS);
    for (const [number, mood] of moods.entries())
      if (this.#answers < ANSWERS_IN_ALL && lengths.some(Boolean))
        await this.#talk(OPENING.length + number, mood, number % 12 === 0);
    const heard = [...this.#heard.values()].filter((one) => !examples.includes(one));
    const shortest = Math.min(...[...this.#heard.values()].map(({ fields }) => fields.length));
    const talks = heard.map((one): Talk => {
      const answer = printedIn(one.trial);
      const named = one.fields.flatMap(({ guess }, at) =>
        guess.isNamed(one.trial.input[at]) ? `${guess.name}=${one.trial.input[at]}` : [],
      );
      return { ...one, answer, marks: this.#marksOf(one, shortest), ways: [...one.lines, ...new Set(named)] };
    });
    const sizeOf = ({ trial: { input } }: Talk): number => 3 * input.length + input.join("").length;
    return {
      talks: talks.sort((a, b) => sizeOf(a) - sizeOf(b)),
      stated: examples.flatMap((one) => this.#marksOf(one, shortest)),
    };
  }

  /** `explores` tries answers that may end a loop. */
  async #talk(number: number, mood: Mood, explores: boolean): Promise<void> {
    if (this.#heavy >= MAX_HEAVY && mood !== "small" && mood !== "plain") return;
    await this.#hear(() => {
      const random = new Random(this.#seed, `talk ${number}`);
      const [rounds, table] = [mood === "empty" ? 0 : random.pick([1, 2, 2, 3, 3, 4, 5, 6, 9]), random.below(60)];
      const given = new Map<Field, string[]>();
      const sinceClosed = new Map<Field, number>();
      const isOneField = random.chance(50);
      let chosen: Field | undefined;
      return (field, at) => {
        if (at >= this.#limit || (this.#mayMeetTheEnd && at > rounds)) return undefined;
        const earlier = given.get(field) ?? [];
        const round = sinceClosed.get(field) ?? 0;
        const known = [...field.closers].flatMap(([answer, closes]) => (closes ? answer : []));
        const exits =
          known.length > 0 || !explores ? known : [...field.exits, ...(number > 8 && !field.isNumeric ? [""] : [])];
        const closes =
          exits.length > 0 &&
          round >= Math.max(rounds, Number(known.length === 0)) &&
          random.chance(known.length > 0 ? 100 : 50);
        // An edge in one field alone is easier to ask about.
        if (!chosen && random.chance(50)) chosen = field;
        const own =
          isOneField && field !== chosen && EDGES.includes(mood) ? "plain" : this.#heavy >= MAX_HEAVY ? "small" : mood;
        const answer = closes
          ? random.pick(exits)
          : this.#value(field, earlier, [...given.values()].flat(), own, random, table);
        given.set(field, [...earlier.slice(-20), answer]);
        sinceClosed.set(field, field.closers.get(answer) ? 0 : round + 1);
        return answer;
      };
    });
  }

  #value(
    field: Field,
    earlier: readonly string[],
    all: readonly string[],
    mood: Mood,
    random: Random,
    table: number,
  ): string {
    const isAlike = (answer: string): boolean =>
      /^-?[\d.]+$/.test(answer) === field.isNumeric && !field.closers.get(answer);
    const others = all.filter(
      (answer) =>
        isAlike(answer) &&
        (field.kind !== "whole" || !answer.includes(".")) &&
        (field.kind !== "character" || answer.length === 1),
    );
    if (mood === "tied" && !field.isCount && others.length > 0 && random.chance(60))
      return earlier.length > 0 && isAlike(earlier.at(-1) as string)
        ? random.pick([earlier.at(-1) as string, ...earlier.filter(isAlike)])
        : random.pick(others);
    if (
      field.isNumeric &&
      !field.isCount &&
      others.length > 0 &&
      earlier.length === 0 &&
      mood !== "small" &&
      random.chance(20)
    ) {
      // What is looked for is often there, and the limit of a comparison is often a sum.
      const [last = 0, before = 0] = others.slice(-2).reverse().map(Number);
      const related = random.pick([Number(random.pick(others)), last + before, Math.abs(last - before), 2 * last]);
      if (related > 0 && Number.isInteger(related)) return String(related);
    }
    if (this.#needsOrder && mood !== "unsorted" && field.isNumeric && earlier.length > 0)
      return String(Math.trunc(Number(earlier.at(-1))) + 1 + random.below(6));
    const draws = [1, 2, 3, 4]
      .map(() => field.draw(random, mood, table))
      .filter((answer) => !field.closers.get(answer));
    const isMenu = field.exits.filter((one) => Number(one) !== 0 && one !== "-1").length > 1;
    return draws.find((answer) => isMenu || !earlier.includes(answer)) ?? draws[0] ?? "1";
  }

  /** One run, and what it shows of the fields. Nothing if the solution refuses it, or has been through it before. */
  async #hear(makeSpeaker: () => (field: Field, at: number) => string | undefined): Promise<Heard[]> {
    let fields: Field[] = [];
    const makeAnswerer = (): Answerer => {
      const speak = makeSpeaker();
      let [last, inARow] = ["", 0];
      fields = [];
      return ({ site, text }, at) => {
        [last, inARow] = [site, site === last ? inARow + 1 : 0];
        const field = this.#fieldAt(site, text, inARow);
        const answer = speak(field, at);
        if (answer !== undefined) fields.push(field);
        return answer;
      };
    };
    const { result: trial, lines } = await watch(this.#solution, () =>
      converse(this.#program, makeAnswerer, { effort: EFFORT }),
    );
    const { input, ending, stretches } = trial;
    const printed = printedIn(trial);
    this.#answers += input.length;
    if (ending.kind === "fault" && ending.fault.kind === "runaway" && input.length < this.#limit) this.#heavy++;
    const hasEnded =
      ending.kind === "finished" && (stretches.length === input.length + 1 || input.length < this.#limit);
    if (!hasEnded || isRefused(trial, printed) || printed.length > MOST_PRINTED + 100 * input.length) {
      this.#learnFromRefusal(trial, fields, printed);
      return [];
    }
    await this.#findClosers(trial, fields);
    for (const [at, field] of fields.entries()) {
      field.accept(input[at] as string);
      field.isRepeated ||= fields.indexOf(field) < at;
    }
    const key = input.join("\n");
    return this.#heard.has(key) ? [] : [this.#heard.set(key, { trial, lines, fields }).get(key) as Heard];
  }

  #learnFromRefusal({ input, ending, stretches, rangeError }: Trial, fields: readonly Field[], printed: string): void {
    const { file, line } = (ending.kind === "fault" ? ending.fault.location : undefined) ?? {};
    const last = fields.at(-1);
    const choked =
      ending.kind === "fault" &&
      ending.fault.kind === "crash" &&
      stretches[input.length - 1]?.site === `${file}:${line}`;
    if (last && choked && !rangeError && (!last.isNumeric || input.at(-1)?.includes("."))) {
      last.kind = last.isNumeric ? "whole" : "real";
      return;
    }
    // A text that the source converts out of sight.
    if (/\bNaN\b/.test(printed))
      for (const field of fields.filter(({ kind }) => kind === "text").slice(-1)) field.kind = "number";
    const suspects = new Set(fields.filter((field, at) => field.isUntried(input[at] as string)));
    for (const field of suspects) field.blame += 1 / suspects.size;
  }

  /** An answer ends a loop if the solution asks for more once a plain one takes its place. */
  async #findClosers({ input, stretches }: Trial, fields: readonly Field[]): Promise<void> {
    for (const field of new Set(fields)) {
      const at = fields.lastIndexOf(field);
      const answer = input[at] as string;
      if (field.closers.has(answer) || fields.indexOf(field) === at || !(field.exits.includes(answer) || answer === ""))
        continue;
      const plain = input
        .slice(0, at)
        .findLast((one, place) => fields[place] === field && !field.closers.get(one) && one !== answer);
      if (plain === undefined) continue;
      const other = await runWithInput(this.#program, input.with(at, plain), { effort: EFFORT });
      const sitesOf = (all: Trial["stretches"]): string => all.map(({ site }) => site).join();
      const goesOn =
        other.stretches.length > stretches.length ||
        other.ending.kind === "fault" ||
        other.stretches
          .slice(at + 1)
          .some(({ site }, after) => site === stretches[at]?.site && stretches[at + 1 + after]?.site !== site);
      field.closers.set(answer, goesOn && sitesOf(other.stretches) !== sitesOf(stretches));
    }
  }

  /** A count is read once, and some other field is then read about that many times. */
  #findCounts(): void {
    const heard = [...this.#heard.values()];
    for (const field of new Set(heard.flatMap(({ fields }) => fields))) {
      const talks = heard.filter(({ fields }) => fields.includes(field));
      const countIn = ({ trial, fields }: Heard): number => Number(trial.input[fields.indexOf(field)]);
      const isCounted = (other: Field, talk: Heard): boolean => {
        const reads = talk.fields.filter((one) => one === other).length;
        return reads === countIn(talk) - 1 || (reads > 0 && reads % countIn(talk) === 0) || countIn(talk) < 1;
      };
      const varies = new Set(talks.map(({ fields }) => fields.length)).size > 1 && new Set(talks.map(countIn)).size > 2;
      field.isCount =
        varies &&
        !field.isRepeated &&
        talks
          .flatMap(({ fields }) => fields)
          .some((other) => other.isRepeated && talks.every((talk) => isCounted(other, talk)));
    }
  }

  #marksOf({ trial: { input }, fields }: Heard, shortest: number): Mark[] {
    const valuesOf = (field: Field): string[] =>
      input.filter((answer, at) => fields[at] === field && !field.closers.get(answer));
    const distinct = [...new Set(fields)];
    const isEmpty = distinct.some((field) =>
      field.isCount ? Number(valuesOf(field)[0]) < 1 : input.length === shortest && valuesOf(field).length === 0,
    );
    if (isEmpty) return [`empty::${UNSETTLED}`];
    const marks = fields.flatMap((field, at) => field.marksOf(input[at] as string));
    for (const field of distinct) {
      const values = valuesOf(field).flatMap((one) => (field.kind === "numbers" ? one.split(" ") : one));
      if (hasRepeats(values.filter((one) => !field.guess.isNamed(one) && !field.exits.includes(one))))
        marks.push(`tied:${field.guess.name}`);
      if (this.#needsOrder && field.isNumeric && !isSorted(values.map(Number)))
        marks.push(`unsorted:${field.guess.name}:${UNSETTLED}`);
    }
    if (
      hasRepeats(
        distinct
          .filter((one) => one.isNumeric && !one.isRepeated && !one.isCount && one.guess.options.length < 2)
          .flatMap(valuesOf),
      )
    )
      marks.push("tied:");
    return [...new Set(marks)];
  }
}
