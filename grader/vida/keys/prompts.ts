// The words that programs use for each thing that a player of this game wants, and for each number that they ask for.
import {
  askedIn,
  folded,
  isPause,
  isYesOrNo,
  opposed,
  type Question,
  rangesIn,
  type Wish,
  wordedLines,
} from "pilas-grade";
import type { Scale } from "./keys.ts";

const WORDS = {
  random: /aleat|azar|gener[ae]|crea|nuevo|sembr|poblar|random|\bnew\b|seed/,
  run: /ejec|jug|simul|evolu|corre|empez|comen|arranc|avanz|cre[cz]|inicia[r ]|\brun|play|evolve|start(?! state)|\bgo\b/,
  load: /carg|inicial|fichero|archivo|leer|abrir|restaur|recuper|patron|figura|load|initial|file|open|restore|pattern/,
  quit: /sal(ir|ida|go)|termin|acab|\bfin\b|finaliz|abandon|adios|irse|cerrar|quit|exit|leave|\bend\b/,
};

function menuWish(name: keyof typeof WORDS): Wish {
  const others = Object.entries(WORDS).flatMap(([other, { source }]) => (other === name ? [] : source));
  return { wants: WORDS[name], avoids: new RegExp(others.join("|")) };
}

export const RANDOM = menuWish("random");
export const RUN = menuWish("run");
export const LOAD = menuWish("load");
export const QUIT: Wish = { ...menuWish("quit"), otherwise: "yes" };

export const OWN_RULES: Wish = {
  wants:
    /propi[oa]|personal|cambi|modific|introduc|elegir|elij|escog|definir|\bmi[oa]s\b|tuy[oa]s|otr[oa]s|nuev[oa]s|manual|\bmano\b|teclear|escribir\b|medida|poner|\bown\b|custom|change|choose|modify|\bset\b|enter (the|x|your|new)/,
  avoids:
    /defecto|estandar|normal|clasic|predeter|predefin|conway|habitual|siempre|original|usual|tipic|manten|^usar$|default|standard|classic|keep/,
};
export const USUAL_RULES: Wish = opposed(OWN_RULES);

export const STEPS: Wish = {
  wants:
    /paso|cada|todos|todas|uno a uno|una a una|turno a turno|a turno|intermedi|anima|lent|despacio|paus|step|each|every|\ball\b|slow|watch/,
  avoids: /result|final|ultim|direct|salt|rapid|golpe|tiron|last|skip|\bend\b|fast|jump/,
};
export const RESULT: Wish = opposed(STEPS);

export type NumberName = "side" | "chance" | "turns" | "x" | "y" | "z";

const NUMBERS: Readonly<Record<NumberName, RegExp>> = {
  side: /lado|taman|dimens|casillas|filas|columnas|ancho|\balto|orden\b|grande|\bn\b|size|side|width|height|rows|big/,
  chance: /prob|porcent|densidad|por ciento|%|de cada|proporci|ocupac|chance|percent|density|\bp\b|out of/,
  turns:
    /turnos|generaciones|iteraciones|pasos|ciclos|rondas|veces|etapas|epocas|dias|turns|generations|steps|ticks|rounds|\bt\b/,
  x: /\bx\b|nac[ei]|naz|birth|born|reviv|reproduc/,
  y: /\bY\b|\bmin|soledad|menos|desde|fewest|least|lower|inferior/,
  z: /\bz\b|\bmax|superpobl|sobrepobl|hasta|como mucho|most|upper|superior/,
};

/** The numbers that a question asks for, among `names`, in the order that it mentions them. */
export function numbersAsked({ prompt }: Question, names: readonly NumberName[]): NumberName[] {
  const lines = wordedLines(prompt).slice(-2).reverse();
  const [last = ""] = lines;
  const withoutBrackets = (line: string): string => line.replace(/\([^)]*\)|\[[^\]]*\]|<[^>]*>/g, " ");
  const sentence =
    withoutBrackets(last)
      .split(/[.?:]\s+(?=\p{L})/u)
      .at(-1) ?? "";
  for (const words of [sentence, withoutBrackets(last), ...lines]) {
    // A "y" is the Spanish "and", unless it is a capital or has no words beside it.
    const marked = words.replace(/\bY\b/g, "\0").replace(/(?<=^\W*|\bx[ ,]+|\bde )y\b(?! (?!z)\p{L}{2})/gu, "\0");
    const plain = folded(marked).replaceAll("\0", "Y");
    const found = names.map((name) => ({ name, at: plain.search(NUMBERS[name]) })).filter(({ at }) => at >= 0);
    if (found.length > 0) return found.sort((a, b) => a.at - b.at).map(({ name }) => name);
  }
  return [];
}

/** The scale that a question about probability states, if it states one. */
export function scaleStated(question: Question): Scale | undefined {
  const words = folded(wordedLines(question.prompt).slice(-2).join(" "));
  const tops = rangesIn(words).flatMap(([from, to]) =>
    Number(from.replace(",", ".")) <= 1 || Number(to) > 20 ? Number(to.replace(",", ".")) : [],
  );
  const top = tops.at(-1);
  if (top !== undefined && top <= 1) return "fraction";
  if (top !== undefined && top <= 10) return "tenths";
  if (top !== undefined && top <= 100) return "percent";
  if (top === 1000 || /por mil|cada mil/.test(words)) return "permille";
  if (/cada diez|out of ten|decimas/.test(words)) return "tenths";
  const [isPercent, isFraction] = [/%|cada cien|porcent|por ciento|percent/, /\b0[.,]\d|por uno/].map((scale) =>
    scale.test(words),
  );
  return isPercent === isFraction ? undefined : isPercent ? "percent" : "fraction";
}

/** What the probability is of, where the question names only one of the two. */
export function chanceOf(question: Question | undefined): "life" | "death" | undefined {
  const words = question ? askedIn(question) : "";
  const [life, death] = [/viv|vida|alive|life|liv/.test(words), /muert|vaci|dead|empty/.test(words)];
  return life === death ? undefined : life ? "life" : "death";
}

/** A question that a step has its own answer for, and that is thus no pause. */
export function asksForFileOrRules(question: Question): boolean {
  const about = isYesOrNo(question) ? /regla|rule|norma|defecto|default/ : /(fichero|archivo|\bfile).*[:?]\s*$/;
  return about.test(askedIn(question)) && !isPause(question);
}

export function lastLineOf({ prompt }: Question): string {
  return prompt.trim().split("\n").at(-1) ?? "";
}
