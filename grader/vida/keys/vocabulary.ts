// The words that programs use for each thing that a player of this game wants, and for each number that they ask for.
import {
  anyOf,
  askedIn,
  type Intent,
  isPause,
  isYesOrNo,
  type MenuVisit,
  opposed,
  QUIT,
  type Question,
} from "../../../src/internal.ts";

const ENTRIES = {
  random: /aleat|azar|gener[ae]|crea|nuevo|sembr|siembr|poblar|random|\bnew\b|seed/,
  run: /ejec|jug|simul|evolu|corre|empez|comen|arranc|avanz|cre[cz]|inicia[r ]|\brun|play|evolve|start(?! state)|\bgo\b/,
  load: /carg|inicial|fichero|archivo|leer|abrir|restaur|recuper|patron|figura|load|initial|file|open|restore|pattern/,
  quit: QUIT.wants,
};

function entry(name: keyof typeof ENTRIES): Intent {
  const others = Object.values(ENTRIES).filter((words) => words !== ENTRIES[name]);
  return { wants: ENTRIES[name], avoids: anyOf(...others) };
}

export const LOAD = entry("load");
export const LEAVE: Intent = { ...entry("quit"), otherwise: "yes" };

const OWN_RULES: Intent = {
  wants:
    /propi[oa]|personal|cambi|modific|introduc|elegir|elij|escog|definir|\bmi[oa]s\b|tuy[oa]s|otr[oa]s|nuev[oa]s|manual|\bmano\b|teclear|escrib[io]|\byo\b|medida|poner|\bown\b|custom|change|choose|modify|\bset\b|enter (the|x|your|new)/,
  avoids:
    /defecto|estandar|normal|clasic|predeter|predefin|conway|habitual|siempre|original|usual|tipic|manten|\bdej[aeo]|^usar$|\busar (x\b|\d)|default|standard|classic|keep/,
};

const STEPS: Intent = {
  wants:
    /paso|cada|todos|todas|uno a uno|una a una|turno a turno|a turno|intermedi|anima|lent|despacio|paus|step|each|every|\ball\b|slow|watch/,
  avoids: /result|final|ultim|direct|salt|rapid|golpe|seguid|sin par|tiron|last|skip|\bend\b|fast|jump/,
};

const SIDE =
  /lado|taman|dimens|casillas|filas|columnas|anch[ou]|\balto|orden\b|grande|\bn\b|size|side|width|height|rows|big/;
const RULE_NUMBERS = ["x", "y", "z"];
const RULES = /regla|rule|norma/;
/** The three numbers written as a prompt shows them, as in "X/Y-Z" or "3/2-3". */
const NOTATION = /\b(b?)[x3]([/,;-]?s?)[y2]([/,;.-]*)[z3]\b/i;

export const MAKING: MenuVisit = {
  entry: entry("random"),
  usualKey: "1",
  numbers: {
    side: SIDE,
    chance: /prob|porcent|densidad|por ciento|%|de cada|proporci|ocupac|chance|percent|density|\bp\b|out of/,
  },
  probability: "chance",
};

export function running(menu: Question | undefined, isOwn: boolean, isSteps: boolean): MenuVisit {
  return {
    menu,
    entry: entry("run"),
    usualKey: "2",
    numbers: {
      x: /\bx\b|nac[ei]|naz|birth|born|\breviv|reproduc/,
      y: /\bY\b|\bmin|soledad|menos|poco|desde|fewest|least|lower|inferior/,
      z: /\bz\b|\bmax|superpobl|sobrepobl|hasta|como mucho|most|upper|superior/,
      turns:
        /turnos|generaciones|iteraciones|pasos|ciclos|rondas|veces|etapas|epocas|dias|turns|generations|steps|ticks|rounds|\bt\b/,
    },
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
export function chanceOf(question: Question | undefined): "lit" | "unlit" | undefined {
  const words = question ? askedIn(question) : "";
  const [life, death] = [/viv|vida|alive|life|liv/.test(words), /muert|vaci|dead|empty/.test(words)];
  return life === death ? undefined : life ? "lit" : "unlit";
}

/** A question that a step has its own answer for, and that is thus no pause. */
export function asksForFileOrRules(question: Question): boolean {
  const about = isYesOrNo(question) ? anyOf(RULES, /defecto|default/) : /(fichero|archivo|\bfile).*[:?]\s*$/;
  return about.test(askedIn(question)) && !isPause(question);
}
