// First inputs for a program, found by talking to it. Between them they bring about each thing that it does, twice.
import { once } from "../../common/once.ts";
import { Random } from "../../common/random.ts";
import {
  END_OF_INPUT,
  type Host,
  type Program,
  type Read,
  STOP,
  type Stop,
  type Unit,
} from "../../languages/runtime.ts";
import { isRefused } from "./transcript.ts";

const TALKS = 80;
const [FEWEST_INPUTS, MOST_INPUTS] = [4, 8];
const MAX_ANSWERS = 30;
const TIMES_EACH = 2;
const MENU = 90;
const ENDS = "the end";
const PHRASES = ["ana", "hola mundo", "Reconocer", "la casa azul", "x", "Eva y Luis van al cine", "oso", "abc 123"];
const COMPARED = /(?:[=<>]=?\s*|\bcase\s+|^\s*|\bof\s+|,\s*)(?:['"]([^\s'"]{1,12})['"]|(\d{1,4})\b)/gim;
const PRINTS = /\b(write(ln)?|escribir|console\.\w+)\s*\(.*?\)\s*(;|$)/gim;
const CONVERTS = /\b(number|parse(int|float)|val|strto\w+)\b|\+\s*leer/i;
const NONSENSE = /Infinity|undefined/;

/** What the talks so far have shown of each read, by its line. */
class Knowledge {
  readonly #lines: readonly string[];
  /** The values that the source names, which may be the options of a menu. */
  readonly options: readonly string[];
  readonly numeric = new Set<number>();
  readonly repeated = new Set<number>();
  readonly outcomes = new Map<string, string>();

  constructor({ text }: Unit) {
    this.#lines = text.split("\n");
    const found = [...text.replace(PRINTS, "").matchAll(COMPARED)].map(([, word, number]) => word ?? number ?? "");
    this.options = [...new Set(found)];
  }

  /** A number that the source names is given only inside a loop. Elsewhere it may be a count of nothing. */
  guess(line: number, typed: readonly string[], random: Random): string {
    const code = this.#lines[line - 1] ?? "";
    const digit = (): string => String(1 + random.below(typed.length === 0 ? 4 : 9));
    const isConverted =
      CONVERTS.test(code) || this.#lines.some((other) => CONVERTS.test(other) && !/leer/i.test(other));
    if (isConverted && /split/.test(code)) return [digit(), digit(), digit()].join(" ");
    const isNumeric = this.numeric.has(line) || CONVERTS.test(code);
    const options = this.options.filter((one) => (/^\d/.test(one) ? this.repeated.has(line) : !isNumeric));
    const words = options.filter((one) => /^\D/.test(one));
    const share = this.#shareOfOptions(code);
    if (options.length > 0 && random.below(100) < share) return random.pick(words.length > 0 ? words : options);
    if (isNumeric || isConverted || share === MENU) return digit();
    // A phrase that comes again is what a search needs.
    const earlier = typed.filter((answer) => PHRASES.includes(answer));
    return random.pick(earlier.length > 0 && random.below(2) === 0 ? earlier : PHRASES);
  }

  readonly isMenu = once((line: number): boolean => this.#shareOfOptions(this.#lines[line - 1] ?? "") === MENU);

  /** How often, in a hundred, a read gets a value that the source names: by how its variable is tested. */
  #shareOfOptions(code: string): number {
    const [, first, second] =
      /readln?\s*\(\s*(\w+)|(\w+)[\w: ]*=[^=;]*(?:leer|readkey)/i.exec(code.replace(/\b(const|let|var)\b/, "")) ?? [];
    const [name, source] = [first ?? second, this.#lines.join("\n")];
    if (!name) return 40;
    const tests =
      source.match(new RegExp(`\\b${name}\\b[\\w.() ]{0,16}(===?|!==?|<>|[<>]=?|(?<!:)=|\\bin\\b) ?[-'"\\d[]`, "gi")) ??
      [];
    const isChosen = new RegExp(`\\b(case|switch)\\b[\\w( ]*\\b${name}\\b`, "i").test(source);
    return isChosen || tests.length > 2 ? MENU : tests.length > 0 ? 40 : 0;
  }
}

/** Gives the answers whose outcome it has met least, and one that ends the program only after `length` answers. */
class Talk implements Host {
  readonly typed: string[] = [];
  /** After each answer: the line that read it, what was printed without its numbers, and the next read. */
  readonly outcomes: string[] = [];
  printed = "";
  line = 0;
  readonly #knowledge: Knowledge;
  readonly #random: Random;
  readonly #length: number;
  readonly #lines = new Set<number>();
  #option = "";
  #since = 0;
  #ends = 0;

  constructor(knowledge: Knowledge, seed: number) {
    this.#knowledge = knowledge;
    this.#random = new Random(seed);
    this.#length = 4 + (seed % 5) * 3;
  }

  call(): undefined {}

  print(words: string): void {
    this.printed += words;
  }

  read({ location }: Read): string | Stop {
    const line = location?.line ?? 0;
    if (this.typed.length >= MAX_ANSWERS || this.#ends > 0) return ++this.#ends > 3 ? STOP : END_OF_INPUT;
    this.close(String(line));
    if (this.#lines.has(line)) this.#knowledge.repeated.add(line);
    this.#lines.add(line);
    const isLate = this.typed.length >= this.#length;
    const cost = (answer: string): number => {
      const outcome = this.#knowledge.outcomes.get(`${line} ${answer}`);
      if (outcome?.endsWith(ENDS) && this.#knowledge.repeated.has(line)) return isLate ? -1 : Infinity;
      return this.outcomes.filter((met) => met === outcome).length;
    };
    const guesses = Array.from({ length: isLate ? 12 : 3 }, () =>
      this.#knowledge.guess(line, this.typed, this.#random),
    );
    this.line = line;
    this.typed.push(guesses.reduce((best, guess) => (cost(guess) < cost(best) ? guess : best)));
    if (this.#knowledge.isMenu(line)) this.#option = this.typed.at(-1) as string;
    return this.typed.at(-1) as string;
  }

  /** Notes what the last answer led to. */
  close(next: string): void {
    const said = new Set(
      this.printed
        .slice(this.#since)
        .replace(/-?\d[\d.]*/g, "")
        .split("\n"),
    );
    const own = this.typed.reduce(
      (words, answer) => (PHRASES.includes(answer) ? words.replaceAll(answer, "") : words),
      [...said].join(),
    );
    this.#since = this.printed.length;
    if (this.outcomes.length === this.typed.length) return;
    // Two options of a menu may ask for their data on one line.
    const option = this.#knowledge.isMenu(this.line) ? "" : this.#option;
    this.outcomes.push(`${option} ${this.line} ${own} ${next}`);
    this.#knowledge.outcomes.set(`${this.line} ${this.typed.at(-1)}`, this.outcomes.at(-1) as string);
  }
}

export async function draftInputs(program: Program, unit: Unit): Promise<string[]> {
  const knowledge = new Knowledge(unit);
  const talks = new Map<string, Talk>();
  for (let seed = 0; seed < TALKS && !program.fault; seed++) {
    const run = await program.run(() => new Talk(knowledge, seed), { effort: 0.02, locate: "reads" });
    const { host, ending } = run;
    if (ending.kind === "fault" && ending.fault.location?.line === host.line) knowledge.numeric.add(host.line);
    if (ending.kind !== "finished" || isRefused(run, host.printed) || NONSENSE.test(host.printed)) continue;
    host.close(ENDS);
    talks.set(host.typed.map((line) => `${line}\n`).join(""), host);
    if (host.typed.length === 0) break;
  }
  return widest([...talks]);
}

/** Each input that is chosen adds the most outcomes that are still wanted, or else prints something new. */
function widest(talks: readonly (readonly [string, Talk])[]): string[] {
  const chosen: (typeof talks)[number][] = [];
  const gain = ([, { outcomes, printed }]: (typeof talks)[number]): number => {
    const timesMet = (...run: string[]): number =>
      chosen.filter(([, talk]) => talk.outcomes.join("\0").includes(run.join("\0"))).length;
    const wanted = new Set(outcomes.filter((outcome) => timesMet(outcome) < TIMES_EACH)).size;
    // What one answer changes may show only in what the next one prints.
    const newPairs = outcomes.filter((outcome, at) => timesMet(outcome, outcomes[at + 1] ?? "") === 0).length;
    const isNew = chosen.every(([, talk]) => talk.printed !== printed);
    return wanted + newPairs / 4 + (isNew ? 0.5 : 0);
  };
  for (let left = talks; left.length > 0 && chosen.length < MOST_INPUTS; ) {
    const best = left.reduce((first, second) => (gain(second) > gain(first) ? second : first));
    const isEnough = chosen.length >= FEWEST_INPUTS && chosen.flatMap(([, { typed }]) => typed).length >= MOST_INPUTS;
    if (isEnough && gain(best) < 1.25) break;
    chosen.push(best);
    left = left.filter((talk) => talk !== best);
  }
  return chosen.map(([input]) => input);
}
