// Which answers to try, and in what order, at one question on the way from a menu through one of its options.
// Words only set the order. An answer is `isSure` where the prompt calls for it, and experiment decides the rest.
import { dialsFor } from "./dial.ts";
import { distinct, type Guesser, isOnlyPause, isYesOrNo, polarKeysOf } from "./guesser.ts";
import { BACK, GO_ON, type Intent, leaning, opposed } from "./intent.ts";
import { ENTER } from "./keys.ts";
import { answersGiving, isGiven, type MenuVisit, missingFrom } from "./menu-visit.ts";
import { commandsIn, isMenu } from "./menus.ts";
import { inOneLine, numbersAsked, numbersNamed } from "./numbers.ts";
import { type Offer, offersIn, rangesIn } from "./offers.ts";
import { COMPLAINT, folded, lastLineOf, type Question } from "./prompt.ts";
import { type Reply, repliesLike } from "./reply.ts";

const OFFERS_DEFAULT = /intro\b|enter\b|defecto|default|\[\d\]/;
const NUMBERED_LIST = /(^|\s)[01] ?[).=-] ?\p{L}.*\s[012] ?[).=-] ?\p{L}/u;
const HOW_MANY = /cuant[oa]s|how many|numero de|number of/;
const MAX_OTHERS = 12;

export class VisitRanker {
  readonly #guesser: Guesser;
  readonly #visit: MenuVisit;
  readonly #given: readonly Reply[];
  readonly #question: Question;
  readonly #line: string;
  readonly #missing: readonly string[];
  readonly #offers: readonly Offer[];

  constructor(guesser: Guesser, visit: MenuVisit, given: readonly Reply[], question: Question) {
    this.#guesser = guesser;
    this.#visit = visit;
    this.#given = given;
    this.#question = question;
    this.#line = lastLineOf(question);
    this.#missing = missingFrom(visit, given);
    this.#offers = offersIn(question.prompt).filter(({ label }) => /[a-z]{2}/.test(label));
  }

  /** The likeliest first. */
  answers(): Reply[] {
    const answers = this.#allAnswers();
    const precedents = repliesLike(this.#visit.precedents ?? [], this.#given, this.#question).slice(0, 1);
    const isOpen = ({ answer }: Reply): boolean =>
      !answer.includes("$") || !this.#given.some((reply) => reply.answer === answer);
    return distinct([...(answers[0]?.isSure ? [] : precedents.filter(isOpen)), ...answers]);
  }

  #allAnswers(): Reply[] {
    const [{ menu, entry }, given, question] = [this.#visit, this.#given, this.#question];
    const isAtMenu = menu ? given.length === 0 || isMenu(question, menu) : this.#mayBeMenu();
    if (!isAtMenu) return distinct([...this.#settings(), ...this.#replies()]);
    const numbers = menu || given.length === 0 ? [] : [...this.#askedNumbers(), ...this.#guessedNumbers()];
    return distinct([...this.#entries(numbers), ...numbers, ...this.#guesser.all(question, entry)]);
  }

  /** Once the errand is done. A question that has come before is a submenu, which must be left this time. */
  waysBack(): Reply[] {
    const [guesser, question] = [this.#guesser, this.#question];
    const isSubmenu =
      this.#offers.length > 1 && this.#given.some((reply) => !reply.isAside && isMenu(question, reply.question));
    return isSubmenu
      ? distinct([...guesser.offered(question, BACK), ...guesser.printed(question).reverse()])
      : guesser.asides(question);
  }

  /** Or else a title or a name that comes before it. */
  #mayBeMenu(): boolean {
    if (this.#given.some(({ answer }) => answer.includes("$"))) return false;
    if (this.#given.length === 0 || this.#offers.length > 2 || this.#commands().length > 0) return true;
    return isYesOrNo(this.#question) || numbersAsked(this.#question, this.#visit.numbers).length === 0;
  }

  /** `numbers` are the answers in case this is no menu at all. */
  #entries(numbers: readonly Reply[]): Reply[] {
    const [guesser, question] = [this.#guesser, this.#question];
    const { entry, usualKey, choices = [] } = this.#visit;
    const isList = this.#offers.length > 2 || question.items !== undefined;
    return [
      ...(!isList && rangesIn(this.#line).some(([from]) => from !== "1") ? numbers.slice(0, 3) : []),
      ...this.#commands(),
      ...choices.slice(0, 1).flatMap((intent) => guesser.offered(question, intent).filter(({ isSure }) => isSure)),
      ...guesser.offered(question, entry),
      ...this.#entriesToNumbers(false).map((guess) => ({ ...guess, isSure: true })),
      ...(isOnlyPause(question) ? [{ answer: ENTER, isSure: true }] : []),
      ...(isList ? guesser.printed(question) : numbers),
      { answer: usualKey },
    ];
  }

  /** Those that take only missing numbers. One that sets something comes before one that acts on it. */
  #commands(): Reply[] {
    const [visit, question, missing] = [this.#visit, this.#question, this.#missing];
    const help = question.kind === "key" ? "" : `${visit.menu?.prompt ?? question.earlier}\n${question.prompt}`;
    const ranked = commandsIn(help, this.#guesser.constants).flatMap(({ word, parameters, label }) => {
      const named = parameters.map((parameter) => numbersNamed(parameter, visit.numbers)[0]);
      const spare = [...new Set([...numbersNamed(label, visit.numbers), ...missing])].filter(
        (name) => !named.includes(name),
      );
      const names = named.map((name) => name ?? spare.shift() ?? "");
      if (!names.every((name) => missing.includes(name))) return [];
      const leanings = [...(visit.choices ?? []).slice(0, 1), visit.entry].map((intent) => leaning(label, intent));
      if (leanings.at(-1) === "no" && named.includes(undefined)) return [];
      const isEarly = !names.includes(missing[0] ?? "");
      const rank = 4 * Number(isEarly) + 2 * Number(leanings.includes("no")) - Number(leanings.includes("yes"));
      const explained = { ...question, prompt: `${parameters.join(" ")} ${label}` };
      const answers = answersGiving(visit, names, explained, (blanks) => [[word, ...blanks].join(" ")]);
      return answers.map(({ answer }) => ({ answer, rank }));
    });
    return ranked.sort((a, b) => a.rank - b.rank).map(({ answer }) => ({ answer }));
  }

  /** A menu's own entries speak of the numbers that they go on to ask for, so there only a heading counts. */
  #entriesToNumbers(isSettings: boolean): Reply[] {
    const { numbers, headings = {} } = this.#visit;
    const leadsTo = (label: string, name: string): boolean =>
      [headings, ...(isSettings ? [numbers] : [])].some((words) => numbersNamed(label, words)[0] === name);
    return this.#missing.flatMap((name) => this.#keysOf(this.#offers.filter(({ label }) => leadsTo(label, name))));
  }

  /**
   * A screen of settings has an entry for each, and one that goes on. An entry may show what is set or what it would
   * set, so none is taken at its word.
   */
  #settings(): Reply[] {
    const { numbers, headings = {}, choices = [], entry } = this.#visit;
    const offers = this.#offers;
    const named = (label: string): string[] => [numbers, headings].flatMap((words) => numbersNamed(label, words));
    const isOneChoice = choices.some((intent) =>
      [intent, opposed(intent)].every((side) => offers.some(({ label }) => leaning(label, side) === "yes")),
    );
    const isSettings =
      offers.length > (isOneChoice ? 3 : 2) &&
      !isYesOrNo(this.#question) &&
      offers.some(({ label }) => named(label).includes(Object.keys(numbers).at(-1) ?? "")) &&
      (offersIn(this.#line).length > 2 || numbersNamed(this.#line, numbers).length === 0);
    if (!isSettings) return [];
    const isUsed = ({ key }: Offer): boolean =>
      this.#given.some(({ answer, question }) => isMenu(question, this.#question) && folded(answer) === folded(key));
    const fresh = offers.filter((offer) => !isUsed(offer));
    const isChoice = ({ label }: Offer): boolean =>
      /\bmod[oe]/.test(label) || choices.slice(0, 1).some((intent) => leaning(label, intent));
    return [
      ...this.#entriesToNumbers(true),
      ...this.#keysOf(fresh.filter(({ label }) => leaning(label, entry) === "yes")),
      ...this.#keysOf(fresh.filter((offer) => !isChoice(offer) && named(offer.label).length === 0)),
      ...this.#keysOf(fresh.filter(isChoice)),
    ];
  }

  #replies(): Reply[] {
    const [guesser, question, given] = [this.#guesser, this.#question, this.#given];
    const { choices = [] } = this.#visit;
    const isPolar = isYesOrNo(question);
    const stated = choices.flatMap((intent) => this.#stated(intent));
    const binding = stated.filter(({ isSure }) => isSure);
    const isList = this.#offers.length > 2 && numbersNamed(this.#line, this.#visit.numbers).length === 0;
    const asksHowMany = HOW_MANY.test(folded(this.#line)) && offersIn(this.#line).length === 0;
    const isChoice =
      isPolar || NUMBERED_LIST.test(this.#line) || (stated.length > 0 && !asksHowMany && this.#offersChoice());
    const isRepeated = COMPLAINT.test(question.prompt) && given.at(-1)?.question?.at === question.at;
    const numbers = isChoice ? this.#numberWithChoice(stated) : this.#askedNumbers();
    const hasRange = rangesIn(this.#line).length > 0;
    const isAsking = isPolar ? binding.length > 0 : (numbers.length > 0 || hasRange) && !isOnlyPause(question);
    const asides = isAsking ? [] : guesser.asides(question);
    const guessed = isChoice ? [] : this.#guessedNumbers();
    const answers: Reply[] = [
      ...(isOnlyPause(question) && !isRepeated ? asides.slice(0, 1) : []),
      ...numbers,
      ...(this.#missing.length === 0 && choices.length === 0 ? asides : []),
      ...binding,
      ...(this.#offers.length > 0 || isPolar || question.takesKeys ? stated : []),
      ...(isList && !isPolar ? guesser.printed(question) : this.#keysOf(offersIn(this.#line))).filter((guess) =>
        this.#isChoiceKey(guess),
      ),
      ...(hasRange || !this.#line.includes("?") ? [...guessed.slice(0, 3), ...guesser.lowest(question)] : []),
      ...choices.toReversed().flatMap((intent) => guesser.usual(question, intent).slice(0, isPolar ? 8 : 2)),
      ...stated,
      ...guessed,
      ...guesser.lowest(question),
      ...guesser.others(question, choices[0] ?? GO_ON).slice(0, MAX_OTHERS),
      ...asides,
    ];
    const number = [...binding, ...numbers, ...guessed].find(({ answer }) => /^(\$[a-z]+|\d)$/.test(answer));
    return [...(number ? dialsFor(number, question, given) : []), ...answers];
  }

  #stated(intent: Intent): Reply[] {
    const [first = ""] = Object.keys(this.#visit.numbers);
    // Once its numbers are being given, words like those of the second choice are about something else.
    const isMade = intent === this.#visit.choices?.[1] && isGiven(this.#visit, this.#given, first);
    const offered = this.#guesser.offered(this.#question, intent).filter((guess) => this.#isChoiceKey(guess));
    return isMade ? offered.map(({ answer }) => ({ answer })) : offered;
  }

  /** "X = 3 by default" offers no key, and a question of yes or no takes no other. */
  #isChoiceKey({ answer }: Reply): boolean {
    const key = folded(answer).replace(/^<(.)>$/, "$1");
    const polar = polarKeysOf(this.#question).map(folded);
    return polar.length > 0 ? polar.some((other) => other.startsWith(key)) : !(key in this.#visit.numbers);
  }

  #offersChoice(): boolean {
    const { choices = [], numbers } = this.#visit;
    const isAboutChoice = ({ key, label }: Offer): boolean =>
      this.#isChoiceKey({ answer: key }) && choices.some((intent) => leaning(label, intent));
    const [, letter = ""] = /^\W*(?:valor de )?([a-z])\W*(\(.*|\[.*)?$/.exec(folded(this.#line)) ?? [];
    const isStated = (side: Intent): boolean => this.#stated(side).some(({ isSure }) => isSure);
    const hasBothSides = choices.some((intent) => isStated(intent) && isStated(opposed(intent)));
    return (hasBothSides || this.#offers.filter(isAboutChoice).length > 1) && !(letter in numbers);
  }

  #askedNumbers(): Reply[] {
    const [visit, given, question] = [this.#visit, this.#given, this.#question];
    const { numbers, optional = [] } = visit;
    const all = Object.keys(numbers);
    const named = numbersAsked(this.#worded(), numbers);
    const unasked = named.filter((name) => !isGiven(visit, given, name));
    const isRepeat = unasked.length === 0 && this.#missing.length > 0;
    const mentioned = unasked.length > 0 ? unasked : named.slice(0, 1);
    // A question about the others may mention the last: "neighbours to be born in the next turns".
    const names = mentioned.filter((name) => name !== all.at(-1) || [1, all.length].includes(mentioned.length));
    const notation = isGiven(visit, given, all[0] ?? "") ? undefined : visit.notation?.(this.#line);
    const isOptional = optional.some((name) => notation?.includes(`$${name}`) || names.includes(name));
    const kept = isOptional && OFFERS_DEFAULT.test(folded(this.#line)) ? [ENTER] : [];
    const answers = answersGiving(visit, names, this.#worded(), (blanks) => inOneLine(blanks, question));
    return [
      ...kept.map((answer) => ({ answer, isSure: true })),
      ...(notation ? [{ answer: notation, isSure: notation.startsWith("$") }] : []),
      ...(isRepeat ? answers.map(({ answer }) => ({ answer })) : answers),
    ];
  }

  #guessedNumbers(): Reply[] {
    const missing = this.#missing;
    const write = (blanks: string[]): string[] => inOneLine(blanks, this.#question).slice(0, 2);
    return [...missing.map((name) => [name]), missing.slice(0, -1), missing, missing.toReversed()]
      .flatMap((names) => answersGiving(this.#visit, names, this.#worded(), write))
      .map(({ answer }) => ({ answer }));
  }

  /** "Turns and mode (1 step by step, 2 result):" takes both on one line. */
  #numberWithChoice([choice]: readonly Reply[]): Reply[] {
    const [before, after] = (folded(this.#line).split(/[(:[]/)[0] ?? "")
      .split(/\b(?:y|and)\b/)
      .map(
        (words) =>
          numbersNamed(words, this.#visit.numbers).find((name) => this.#missing.includes(name)) ??
          (/mod/.test(words) && ""),
      );
    const parts =
      before && after === ""
        ? [`$${before}`, choice?.answer]
        : after && before === ""
          ? [choice?.answer, `$${after}`]
          : [];
    if (!choice) return [];
    return inOneLine(parts as string[], this.#question)
      .slice(0, 2)
      .map((answer) => ({ answer, isSure: choice.isSure }));
  }

  /** Pascal reads on, with no new prompt, when a line has fewer numbers than it wants. */
  #worded(): Question {
    return this.#line ? this.#question : (this.#given.at(-1)?.question ?? this.#question);
  }

  #keysOf(offers: readonly Offer[]): Reply[] {
    return offers.flatMap(({ key }) => this.#guesser.spellings(key, this.#question).slice(0, 1));
  }
}
