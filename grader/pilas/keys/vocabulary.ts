// The words that programs use for each thing that a player of this game wants.
import { anyOf, type Intent, opposed, QUIT } from "../../../src/internal.ts";

export const INVERT: Intent = {
  wants:
    /inv[ie]|gir[aoe]|volte|vuelta|reves|patas|cabeza|boca|rot[ao]|cambi|flip|revers|upside|turn (it|the|over)|swap/,
  avoids: /dej[aeo]|\basi\b|manten|normal|derech|igual|tal cual|como esta|conserv|queda|keep|leave|as (it )?is\b/,
  otherwise: "yes",
};
export const KEEP: Intent = opposed(INVERT);

export const DROP: Intent = {
  wants: /solt|suelt|\bcae|coloc|\btir[ao]|lanz|baj[ao]|\bpon|apil|column|jug|drop|place|\bput|play/,
  avoids: anyOf(INVERT.wants, QUIT.wants),
};

export const ASKS_FOR_COLUMN = /\bcol|pila|donde|posicion|where|stack/;
export const SAYS_GAME_OVER = anyOf(
  QUIT.wants,
  QUIT.avoids,
  /perd|\bover\b|lost|lose|llen[oa]|desbord|rebos|no cabe|full|menu/,
);
