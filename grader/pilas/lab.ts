import { type Lab, packagedPaths, plainName, text, type Unit } from "pilas-grade";
import { abstractionChecks } from "./abstraction.ts";
import { gameChecks } from "./games/checks.ts";
import { KEY_NAMES } from "./keys/keys.ts";
import { DRAWING, GENERATOR, OPERATIONS, REPRESENTATIONS } from "./linking/roles.ts";
import { COLUMNS, ROWS } from "./model/rules.ts";
import { pieceChecks } from "./pieces/checks.ts";
import { play } from "./play.ts";
import { proveFixtures } from "./prove-fixtures.ts";
import { SharedRuns } from "./shared-runs.ts";
import { stackChecks } from "./stacks/checks.ts";
import { variant } from "./variant.ts";

const TELLING_WORDS = [...OPERATIONS, GENERATOR, ...DRAWING.filter((name) => name !== "pintar")].map((word) =>
  word.toLowerCase(),
);
const TELLING_NAMES = /^(tetris|pila(vector|puntero)|unipila|unipieza?)$/;

function recognise(units: readonly Unit[]): number {
  const words = TELLING_WORDS.filter((word) => units.some((unit) => unit.words.has(word)));
  return words.length + units.filter(({ name }) => TELLING_NAMES.test(plainName(name))).length;
}

const lab: Lab = {
  name: "pilas",
  title: text("Pilas y Tetris", "Stacks and Tetris"),
  languages: ["typescript", "pascal"],
  paths: packagedPaths("pilas"),
  groups: {
    vector: text("Pila sobre vector", "Array stack"),
    puntero: text("Pila enlazada", "Linked stack"),
    pieza: text("Generador de piezas", "Piece generator"),
    juego: text("Juego", "Game"),
    abstraccion: text("Abstracción", "Abstraction"),
  },
  supplied: ["uni-ver"],
  sizes: [ROWS, COLUMNS.length],
  keyNames: KEY_NAMES,
  recognise,
  checks(context) {
    const shared = new SharedRuns(context);
    return [
      ...REPRESENTATIONS.flatMap((representation) => stackChecks(shared, representation)),
      ...pieceChecks(shared),
      ...gameChecks(shared),
      ...abstractionChecks(shared),
    ];
  },
  play,
  proveFixtures,
  variant,
};

export default lab;
