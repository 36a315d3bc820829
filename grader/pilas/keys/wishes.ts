// The words that programs use for each thing that a player of this game wants.
import { opposed, type Wish } from "pilas-grade";

const LEAVES =
  /sal(ir|e|go|ida)\b|termin|acab|abandon|\bfin\b|finaliz|irte|dejarlo|cerrar|basta|adios|rendir|quit|exit|stop|leave|\bend\b/;

export const INVERT: Wish = {
  wants:
    /inv[ie]|gir[aoe]|volte|vuelta|reves|patas|cabeza|boca|rot[ao]|cambi|flip|revers|upside|turn (it|the|over)|swap/,
  avoids: /dej[aeo]|\basi\b|manten|normal|derech|igual|tal cual|como esta|conserv|queda|keep|leave|as (it )?is\b/,
  otherwise: "yes",
};
export const KEEP: Wish = opposed(INVERT);

export const DROP: Wish = {
  wants: /solt|suelt|\bcae|coloc|\btir[ao]|lanz|baj[ao]|\bpon|apil|column|jug|drop|place|\bput|play/,
  avoids: new RegExp(`${INVERT.wants.source}|${LEAVES.source}`),
};

export const LEFT: Wish = { wants: /izq|left/, avoids: /\bder|right/ };
export const RIGHT: Wish = opposed(LEFT);

export const PLAY: Wish = {
  wants:
    /jug|juego|empez|empie|comen|inici|nuev|otr[oa]|repet|repit|revanch|volver a|continu|segui|list[oa]|reintent|play|start|\bnew\b|again|another|retry|begin|ready|more/,
  avoids: new RegExp(`${LEAVES.source}|instruc|ayuda|reglas|record|puntuaciones|guard|help|rules|scores|save`),
  otherwise: "yes",
};

export const QUIT: Wish = {
  wants: LEAVES,
  avoids:
    /jug|empez|empie|comen|nuev|otr[oa]|repet|repit|revanch|volver a|continu|segui|reintent|play|start|\bnew\b|again|another|retry|more/,
  otherwise: "no",
};

export const ASKS_FOR_COLUMN = /\bcol|pila|donde|posicion|where|stack/;
export const ASKS_HOW_MANY_GAMES = /partidas|games|rondas|rounds/;
export const ASKS_FOR_ANOTHER_GAME = /partida|jugar|game|play|again|otra vez|revanch/;
export const SAYS_GAME_OVER = new RegExp(
  `${QUIT.wants.source}|${QUIT.avoids.source}|perd|\\bover\\b|lost|lose|llen[oa]|desbord|rebos|no cabe|full|menu`,
);
