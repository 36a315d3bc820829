// The words that programs use for each thing that a player of this game wants, and for each number that they ask for.

import { type Intent, Meaning, type MenuVisit, type Prompt } from "pilas-grade";
import { opposed, WORDS } from "../../../src/internal.ts";

const ENTRIES = {
  random: new Meaning({
    es: "aleat, azar, genera, genere, regenera, crea, nuevo, sembr, resembr, siembr, poblar, repoblar",
    en: "random, genera, regenera, crea, new., seed, reseed",
  }),
  run: new Meaning({
    es: "ejec, jug, simul, evolu, corre, empez, comen, arranc, avanz, crec, crez, iniciar, inicia.",
    en: "run, play, simul, evolu, evolve, start, go.",
  }),
  load: new Meaning({
    es: "carg, recarg, inicial, fichero, archivo, leer, abrir, restaur, recuper, patron, figura",
    en: "load, reload, initial, start state, file, open, restore, pattern",
  }),
  quit: WORDS.quit,
};

function entry(name: keyof typeof ENTRIES): Intent {
  const others = Object.values(ENTRIES).filter((words) => words !== ENTRIES[name]);
  return { wants: ENTRIES[name], avoids: Meaning.anyOf(...others) };
}

export const LOAD = entry("load");
export const LEAVE: Intent = { ...entry("quit"), otherwise: "yes" };

const OWN_RULES: Intent = {
  wants: new Meaning({
    es:
      "propio, propia, personal, cambi, modific, introduc, elegir, elij, escog, definir, redefinir, mios., mias., " +
      "tuyos, tuyas, otros, otras, nuevos, nuevas, manual, mano., teclear, escribi, escribo, yo., medida, poner",
    en: "own., custom, change, choose, modify, set., manual, enter the, enter x, enter your, enter new",
  }),
  avoids: new Meaning({
    es:
      "defecto, estandar, normal, clasic, predeter, predefin, conway, habitual, siempre, original, usual, tipic, " +
      "manten, deja, deje, dejo, usar x., usar 3",
    en: "default, standard, normal, classic, conway, original, usual, keep",
  }),
};

const STEPS: Intent = {
  wants: new Meaning({
    es: "paso, cada, todos, todas, uno a uno, una a una, turno a turno, a turno, intermedi, anima, lent, despacio, paus",
    en: "step, each, every, all., anima, slow, paus, watch",
  }),
  avoids: new Meaning({
    es: "result, final, ultim, direct, salt, rapid, golpe, seguid, sin par, tiron",
    en: "result, final, last, direct, skip, end., fast, jump",
  }),
};

const SIDE = new Meaning({
  es: "lado, taman, dimens, casillas, filas, columnas, ancho, anchu, alto, orden., grande, n.",
  en: "size, side, dimens, width, height, rows, big",
});
const CHANCE = new Meaning({
  es: "prob, porcent, densidad, por ciento, %, de cada, proporci, ocupac, p.",
  en: "prob, chance, percent, density, out of",
});
const RUN_NUMBERS = {
  x: new Meaning({ es: "x., nace, naci, naz, renace, reviv, reproduc", en: "birth, born, reborn, reviv" }),
  y: new Meaning({ es: "ygriega., min, soledad, menos, poco, desde, inferior", en: "min, fewest, least, lower" }),
  z: new Meaning({ es: "z., max, superpobl, sobrepobl, hasta, como mucho, superior", en: "max, most, upper" }),
  turns: new Meaning({
    es: "turnos, generaciones, iteraciones, pasos, ciclos, rondas, veces, etapas, epocas, dias, t.",
    en: "turns, generations, steps, ticks, rounds",
  }),
};
const RULE_NUMBERS = ["x", "y", "z"];
const RULES = new Meaning({ es: "regla, norma", en: "rule" });
const LIFE = new Meaning({ es: "viv, vida", en: "alive, life, liv" });
const DEATH = new Meaning({ es: "muert, vaci", en: "dead, empty" });
const FILE = new Meaning({ es: "fichero, archivo", en: "file" });

export const FILE_OR_NAME = Meaning.anyOf(FILE, WORDS.name, new Meaning({ es: "ruta", en: "path" }));
export const A_ROW = new Meaning({ es: "fila., cifras", en: "row." });
export const LOADED = new Meaning({
  es: "cargado, cargada, recargad, restaur, recuperad",
  en: "loaded, reloaded, restored",
});
const READY = new Meaning({ es: "disponible, implement, hecho, hecha", en: "available, implement" });
const NOT_READY = new Meaning({ es: "pendiente, en construccion, proximamente", en: "unavailable, unimplemented" });
/** How far "not" may stand before "available". */
const MAX_NEGATION_GAP = 24;

/** The three numbers written as a prompt shows them, as in "X/Y-Z" or "3/2-3". */
const NOTATION = /\b(b?)[x3]([/,;-]?s?)[y2]([/,;.-]*)[z3]\b/i;

export const MAKING: MenuVisit = {
  entry: entry("random"),
  usualKey: "1",
  numbers: { side: SIDE, chance: CHANCE },
  probability: "chance",
};

export function running(menu: Prompt | undefined, isOwn: boolean, isSteps: boolean): MenuVisit {
  return {
    menu,
    entry: entry("run"),
    usualKey: "2",
    numbers: RUN_NUMBERS,
    optional: isOwn ? [] : RULE_NUMBERS,
    headings: { x: RULES },
    choices: [isSteps ? STEPS : opposed(STEPS), isOwn ? OWN_RULES : opposed(OWN_RULES)],
    notation(line) {
      const [, lead, first, second] = NOTATION.exec(line) ?? [];
      return first === undefined ? undefined : `${lead}$x${first}$y${second}$z`;
    },
  };
}

/** What the probability is of, where the question names only one of the two. */
export function chanceOf(prompt: Prompt | undefined): "lit" | "unlit" | undefined {
  const [life, death] = [LIFE, DEATH].map((meaning) => meaning.isIn(prompt?.asked ?? ""));
  return life === death ? undefined : life ? "lit" : "unlit";
}

/** A question that a step has its own answer for, and that is thus no pause. */
export function asksForFileOrRules(prompt: Prompt): boolean {
  const { asked } = prompt;
  if (prompt.asksForKey) return false;
  return prompt.isYesOrNo
    ? RULES.isIn(asked) || WORDS.byDefault.isIn(asked)
    : FILE.isIn(asked) && /[:?]\s*$/.test(asked);
}

/** Whether a line says that an option has not been written. */
export function saysUnavailable(line: string): boolean {
  const at = READY.placeIn(line);
  return NOT_READY.isIn(line) || WORDS.negation.isIn(line.slice(Math.max(0, at - MAX_NEGATION_GAP), at));
}
