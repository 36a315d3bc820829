import { diffChars } from "diff/lib/diff/character.js";

const MAX_LENGTH = 100;

/** The known word that `word` is most likely a slip for, if any is close. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const distanceTo = (other: string): number => {
    const changes = diffChars(word.slice(0, MAX_LENGTH), other, { ignoreCase: true });
    const changed = changes.reduce((total, { added, removed, count = 0 }) => total + (added || removed ? count : 0), 0);
    return changed / (word.length + other.length);
  };
  const [nearest] = known.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return nearest !== undefined && distanceTo(nearest) <= 0.45 ? nearest : undefined;
}
