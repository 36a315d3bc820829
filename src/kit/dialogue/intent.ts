// The words that programs use for what any player wants.

/** What a player wants of a question, as the words that a program would use for it and for its opposite. */
export interface Intent {
  readonly wants: RegExp;
  readonly avoids: RegExp;
  /** What to say to a question of yes or no that has none of those words. */
  readonly otherwise?: "yes" | "no";
}

export function opposed({ wants, avoids, otherwise }: Intent): Intent {
  return { wants: avoids, avoids: wants, ...(otherwise && { otherwise: otherwise === "yes" ? "no" : "yes" }) };
}

export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** Goes on from a pause, or from a question that a game or a run could do without. */
export const GO_ON: Intent = {
  wants:
    /continu|segui|sigo\b|sigue|siguiente|otra pieza|otro turno|confirm|segur|correct|avanz|next|go on|sure|listo|ready|proceed|acept/,
  avoids:
    /sal(ir|e|go)\b|termin|acab|abandon|parar|deten|rendir|rind|quit|exit|stop|give up|guard|save|repet|otra (vez|ejec)|again|instruc|ayuda|help/,
  otherwise: "yes",
};

export const QUIT: Intent = {
  wants:
    /sal(ir|e|go|ida)\b|termin|acab|abandon|\bfin\b|finaliz|ir[st]e|dejarlo|cerrar|basta|adios|rendir|quit|exit|stop|leave|\bend\b/,
  avoids:
    /jug|empez|empie|comen|nuev|otr[oa]|repet|repit|revanch|volver a|continu|segui|reintent|play|start|\bnew\b|again|another|retry|more/,
  otherwise: "no",
};

/** From a submenu. */
export const BACK: Intent = { wants: anyOf(/volver|atras|menu|regres|back|return/, QUIT.wants), avoids: GO_ON.wants };

export const PLAY: Intent = {
  wants: anyOf(QUIT.avoids, /juego|inici|list[oa]|begin|ready/),
  avoids: anyOf(QUIT.wants, /instruc|ayuda|reglas|record|puntuaciones|guard|help|rules|scores|save/),
  otherwise: "yes",
};

export const ASKS_FOR_ANOTHER_GAME = /partida|jugar|game|play|again|otra vez|revanch/;

export const LEFT: Intent = { wants: /izq|left/, avoids: /\bder|right/ };

/** Which of a wish's two kinds of words comes first in a text. */
export function leaning(words: string, { wants, avoids }: Intent): "yes" | "no" | undefined {
  const place = (pattern: RegExp): number => pattern.exec(words)?.index ?? Number.POSITIVE_INFINITY;
  const [wanted, avoided] = [place(wants), place(avoids)];
  if (wanted === avoided) return undefined;
  const isNegated = /\b(no|sin|not|without|don't) $/.test(words.slice(0, Math.min(wanted, avoided)));
  return wanted < avoided !== isNegated ? "yes" : "no";
}
