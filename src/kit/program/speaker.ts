// The answers of one talk with the solution.
import { once } from "../../common/once.ts";
import type { Random } from "../../common/random.ts";
import type { Mood } from "../cases/traits.ts";
import type { InputField } from "./field.ts";

const REMEMBERED = 20;
/** How many of the lowest and of the highest values are given only once, among at least so many different ones. */
const [PODIUM, FEWEST_FOR_A_PODIUM] = [3, 12];
const EDGES_OF_TEXTS: readonly Mood[] = ["spaces", "capitals", "symbols", "unknown"];

export interface SpeakingStyle {
  readonly mood: Mood;
  /** It tries answers that may end a loop, where none is known yet. */
  readonly explores: "no" | "exits" | "empty lines too";
  /** It keeps each field's numbers in order. */
  readonly sorts: boolean;
  readonly rounds?: number | undefined;
  /** The values in the files that the solution reads. */
  readonly cells: readonly string[];
}

export class Speaker {
  /** How many rounds it gives a loop before it ends it. */
  readonly rounds: number;
  readonly #random: Random;
  readonly #manner: SpeakingStyle;
  readonly #side: number;
  /** An edge in one field alone is easier to ask about. */
  readonly #isEdgeInOne: boolean;
  readonly #given = new Map<InputField, string[]>();
  readonly #numbersOf = once((_: InputField) => new Set<number>());
  readonly #sinceClosed = new Map<InputField, number>();
  #edged: InputField | undefined;

  constructor(random: Random, manner: SpeakingStyle) {
    this.#random = random;
    this.#manner = manner;
    this.rounds = manner.rounds ?? (manner.mood === "empty" ? 0 : random.pick([1, 2, 2, 3, 3, 4, 5, 6, 9]));
    this.#side = random.below(60);
    this.#isEdgeInOne = !["plain", "small", "named", "empty"].includes(manner.mood) && random.chance(50);
  }

  /** `printed` is what the solution has said since the last answer. */
  answer(field: InputField, printed: string): string {
    const round = this.#sinceClosed.get(field) ?? 0;
    const answer =
      this.#exit(field, round) ??
      this.#cell(field) ??
      this.#offThePodium(field, this.#related(field, printed) ?? this.#fresh(field));
    this.#given.set(field, [...this.#earlier(field).slice(-REMEMBERED), answer]);
    this.#sinceClosed.set(field, field.closes(answer) ? 0 : round + 1);
    return answer;
  }

  #exit(field: InputField, round: number): string | undefined {
    const { explores } = this.#manner;
    const known = [...field.closers.keys()].filter((answer) => field.closes(answer));
    if (known.length > 0) return round >= this.rounds ? this.#random.pick(known) : undefined;
    const exits = [...field.exits, ...(explores === "empty lines too" && !field.isNumeric ? [""] : [])];
    const tries = explores !== "no" && exits.length > 0 && round >= Math.max(1, this.rounds) && this.#random.chance(50);
    return tries ? this.#random.pick(exits) : undefined;
  }

  /** What is typed may be looked for in a file. */
  #cell(field: InputField): string | undefined {
    const { cells } = this.#manner;
    const fits = (cell: string): boolean => (field.isNumeric ? /^-?\d+$/.test(cell) : /\p{L}/u.test(cell));
    const fitting =
      field.isCount || field.options.length > 1 ? [] : cells.filter((one) => fits(one) && !field.closes(one));
    return fitting.length > 0 && this.#random.chance(70) ? this.#random.pick(fitting) : undefined;
  }

  /** A tie, a value that is looked for and is there, or the limit of a comparison, which is often a sum. */
  #related(field: InputField, printed: string): string | undefined {
    const [random, { mood, sorts }, earlier] = [this.#random, this.#manner, this.#earlier(field)];
    if (field.isCount || field.kind === "numbers") return undefined;
    const others = [...this.#given.keys()]
      .filter(({ kind }) => kind === field.kind)
      .flatMap((one) => this.#earlier(one));
    if (mood === "tied" && others.length > 0 && random.chance(60))
      return random.pick(earlier.length > 0 ? [...earlier, ...earlier.slice(-1), ...earlier.slice(-1)] : others);
    if (!field.isNumeric || mood === "small") return undefined;
    if (sorts && mood !== "unsorted" && earlier.length > 0)
      return String(Math.trunc(Number(earlier.at(-1))) + 1 + random.below(6));
    const [last = 0, before = 0] = others.slice(-2).reverse().map(Number);
    const shown = mood === "named" ? (printed.match(/\d+/g) ?? []).map(Number).slice(0, 3) : [];
    const number = random.pick([
      ...others.map(Number).slice(-4),
      ...shown,
      last + before,
      Math.abs(last - before),
      2 * last,
    ]);
    const isUsable =
      number > 0 && Number.isInteger(number) && !field.closes(String(number)) && !earlier.includes(String(number));
    return isUsable && random.chance(earlier.length === 0 ? 20 : 5) ? String(number) : undefined;
  }

  #fresh(field: InputField): string {
    const canHaveIt = field.isNumeric !== EDGES_OF_TEXTS.includes(this.#manner.mood);
    if (!this.#edged && canHaveIt && this.#random.chance(50)) this.#edged = field;
    const mood = this.#isEdgeInOne && field !== this.#edged ? "plain" : this.#manner.mood;
    const draws = [1, 2, 3, 4]
      .map(() => field.draw(this.#random, mood, this.#side))
      .filter((one) => !field.closes(one));
    const isNew = (answer: string): boolean => field.options.includes(answer) || !this.#earlier(field).includes(answer);
    return draws.find(isNew) ?? draws[0] ?? "1";
  }

  /** A long input must repeat values. If a best one came twice, every case would hang on how ties are settled. */
  #offThePodium(field: InputField, answer: string): string {
    const [seen, number] = [this.#numbersOf(field), Number(answer)];
    if (!field.isNumeric || Number.isNaN(number) || this.#manner.mood === "tied") return answer;
    const isRepeat = seen.size === seen.add(number).size;
    if (!isRepeat || seen.size < FEWEST_FOR_A_PODIUM) return answer;
    const middle = [...seen].sort((a, b) => a - b).slice(PODIUM, -PODIUM);
    return middle.includes(number) ? answer : String(this.#random.pick(middle));
  }

  #earlier(field: InputField): string[] {
    return (this.#given.get(field) ?? []).filter((answer) => !field.closes(answer));
  }
}
