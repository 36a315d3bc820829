// The words that programs use for what a player of this game wants, and for what they ask.
import { type Intent, Meaning } from "pilas-grade";
import { opposed, WORDS } from "../../../src/internal.ts";

export const INVERT: Intent = {
  wants: new Meaning({
    es: "inve, invi, gira, giro, gire, volte, vuelta, reves, patas, cabeza, boca, rota, roto, cambi, intercambi",
    en: "inver, flip, revers, rota, upside, turn it, turn the, turn over, swap",
  }),
  avoids: new Meaning({
    es: "deja, deje, dejo, asi., manten, normal, derech, igual, tal cual, como esta, conserv, queda",
    en: "keep, leave, normal, as is., as it is.",
  }),
  otherwise: "yes",
};
export const KEEP: Intent = opposed(INVERT);

export const DROP: Intent = {
  wants: new Meaning({
    es: "solt, suelt, cae, coloc, tira, tiro, lanz, baja, bajo, abajo, pon, apil, column, jug",
    en: "drop, place, put, play, column",
  }),
  avoids: Meaning.anyOf(INVERT.wants, WORDS.quit),
};

export const A_COLUMN = new Meaning({ es: "col, pila, apila, donde, adonde, posicion", en: "col, where, stack" });
export const A_LETTER = new Meaning({ es: "letra", en: "letter" });
export const GAME_OVER = Meaning.anyOf(
  WORDS.quit,
  WORDS.playOn,
  new Meaning({
    es: "perd, lleno, llena, desbord, rebos, no cabe, menu",
    en: "over., lost, lose, full, menu",
  }),
);
