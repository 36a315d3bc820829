import { groupBy } from "./group-by.ts";

/** A name's words, without case, accents or punctuation. */
export function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function plainName(name: string): string {
  return wordsOf(name).join(" ");
}

/** The same for `Nerea Olmo`, `Olmo, Nerea` and Canvas's `olmonerea`, which are rotations of one another. */
export function nameKey(name: string): string {
  const letters = wordsOf(name).join("");
  const twice = letters + letters;
  let least = letters;
  for (let start = 1; start < letters.length; start++) {
    const rotation = twice.slice(start, start + letters.length);
    if (rotation < least) least = rotation;
  }
  return least;
}

/** Whether one name is the other, or the other with words left out. */
export function mayBeSamePerson(first: string, second: string): boolean {
  const within = (part: string, whole: string) => wordsOf(part).every((word) => wordsOf(whole).includes(word));
  return nameKey(first) === nameKey(second) || within(first, second) || within(second, first);
}

export interface Named {
  readonly name: string;
  /** Logins and e-mail addresses. */
  readonly aliases: readonly string[];
}

/** Finds people by a name as someone typed it. */
export class Directory<Person extends Named> {
  readonly #byAlias: Map<string, { person: Person }[]>;
  readonly #byName: Map<string, Person[]>;
  readonly #byKey: Map<string, Person[]>;
  readonly #byWord: Map<string, { person: Person }[]>;

  constructor(people: readonly Person[]) {
    const index = (keysOf: (person: Person) => string[]) =>
      groupBy(
        people.flatMap((person) => [...new Set(keysOf(person))].map((key) => ({ key, person }))),
        ({ key }) => key,
      );
    this.#byAlias = index((person) => person.aliases.filter(Boolean).map((alias) => alias.toLowerCase()));
    this.#byWord = index((person) => wordsOf(person.name));
    this.#byName = groupBy(people, (person) => plainName(person.name));
    this.#byKey = groupBy(people, (person) => nameKey(person.name));
  }

  /** Those who fit best: by login or address, by the whole name in either order, or by two or more of its words. */
  find(typed: string): Person[] {
    const byAlias = this.#byAlias.get(typed.trim().toLowerCase());
    if (byAlias) return byAlias.map(({ person }) => person);
    const words = wordsOf(typed);
    if (words.length === 0) return [];
    const whole = this.#byName.get(words.join(" ")) ?? this.#byKey.get(nameKey(typed));
    if (whole || new Set(words).size < 2) return whole ?? [];
    const [rarest = []] = words.map((word) => this.#byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    const holdsAll = (person: Person) => words.every((word) => wordsOf(person.name).includes(word));
    return rarest.map(({ person }) => person).filter(holdsAll);
  }
}
