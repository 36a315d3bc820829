// The handout, the starters and the supplied units are written for the course's own well. A variant rewrites them.
import { type Lab, text } from "pilas-grade";
import { CHARACTERS, COLUMNS, ONE_TOO_MANY, PIECES, ROWS } from "./model/rules.ts";

const [first, second] = CHARACTERS;

const CHANGES: Readonly<Record<string, string>> = {
  "1 2 3 4 5 6 7 8": COLUMNS.map((column) => column % 10).join(" "),
  "H O X I #": CHARACTERS.join(" "),
  "HOXI#": CHARACTERS.join(""),
  '"H", "O", "X", "I", "#"': CHARACTERS.map((character) => `"${character}"`).join(", "),
  "`XOX`": `\`${first}${second}${first}\``,
  "`XXO`": `\`${first}${first}${second}\``,
  "16th": ONE_TOO_MANY.en,
  "16.º": ONE_TOO_MANY.es,
  "15": String(ROWS),
  "80": String(PIECES.length),
  "8": String(COLUMNS.length),
};
const WRITTEN = new RegExp(`(?<![\\w.])(${Object.keys(CHANGES).join("|")})(?!\\w)`, "g");

export function adapt(source: string): string {
  return source.replace(WRITTEN, (written) => CHANGES[written] ?? written);
}

const areUsable = new Set(CHARACTERS).size === CHARACTERS.length && CHARACTERS.length >= 4 && CHARACTERS.length <= 8;

export const variant: Lab["variant"] = {
  adapt,
  problem: areUsable
    ? undefined
    : text(
        "«characters» debe tener de 4 a 8 caracteres distintos",
        '"characters" must have 4 to 8 different characters',
      ),
};
