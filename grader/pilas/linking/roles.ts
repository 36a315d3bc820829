import { type Import, type Picked, pickUnit, plainName, reachedFrom, type Text, text, type Unit } from "pilas-grade";

export const REPRESENTATIONS = ["vector", "puntero"] as const;
export type Representation = (typeof REPRESENTATIONS)[number];

export const OPERATIONS = ["CREAR_PILA", "VACIA_PILA", "CIMA_PILA", "ELIMINAR_PILA", "INSERTAR_PILA"] as const;
export const GENERATOR = "GENERAR_PIEZA";
export const DRAWING = ["pintavacio", "pintapieza", "pintar", "anular"];

/** Which of the student's files is which part of the lab. */
export interface Roles extends Readonly<Record<Representation, Picked>> {
  readonly game: Picked;
  readonly generator: Picked;
  /** Every file that could be a stack unit, chosen or not. */
  readonly stacks: readonly Unit[];
}

export type FileNames = Readonly<Record<Representation | "game" | "generator", string>>;

const SURE_NAMES = { vector: /vector/, puntero: /puntero/ };
const LIKELY_NAMES = {
  vector: /vec|array|arreglo|estatic|static|tabla/,
  puntero: /pun|ptr|pointer|enlaz|link|dinam|dynamic|lista/,
};

export function findRoles(units: readonly Unit[], fileNames: FileNames): Roles {
  const stacks = units.filter((unit) => isStack(unit, units));
  const others = units.filter((unit) => !stacks.includes(unit));
  const role = (key: keyof FileNames, es: string, en: string): Text =>
    text(`${es} (${fileNames[key]})`, `${en} (${fileNames[key]})`);
  const game = findGame(others, role("game", "el juego", "the game"));
  const usedByGame = game.unit ? reachedFrom(game.unit) : [];
  const generators = others.filter(
    (unit) => unit !== game.unit && (exportsName(unit, GENERATOR) || isGeneratorName(unit.name)),
  );
  return {
    stacks,
    game,
    vector: findStack("vector", stacks, role("vector", "la pila sobre vector", "the array stack")),
    puntero: findStack("puntero", stacks, role("puntero", "la pila enlazada", "the linked stack")),
    generator: pickUnit(role("generator", "el generador de piezas", "the piece generator"), generators, [
      (unit) => usedByGame.includes(unit),
      (unit) => isGeneratorName(unit.name),
      () => true,
    ]),
  };
}

export function exportsName(unit: Unit, name: string): boolean {
  return unit.exports.some((exported) => exported.name.toUpperCase() === name);
}

export function isGeneratorName(name: string): boolean {
  return /^unipieza?s?$/.test(plainName(name));
}

/** Whether the import names the stack without choosing one of the two. */
export function isNeutralStackName(name: string): boolean {
  return /^uni(pila|cola)s?$/.test(plainName(name));
}

export function importsStack({ name, target }: Import, stacks: readonly Unit[]): boolean {
  if (isNeutralStackName(name)) return true;
  return target ? stacks.includes(target) : /pila|vec|pun/.test(plainName(name));
}

function offersOperations(unit: Unit): boolean {
  return OPERATIONS.filter((operation) => exportsName(unit, operation)).length >= 3;
}

function isStack(unit: Unit, units: readonly Unit[]): boolean {
  const name = plainName(unit.name);
  if (/^pila(vector|puntero)$/.test(name)) return true;
  const isNamed = representationByName(unit) !== undefined && /pila|cola|^uni/.test(name);
  // A unit that only passes on another's operations is a way of choosing a stack, and not one itself.
  const wraps = unit.imports.some(({ target, name }) => (target ? offersOperations(target) : /pila/i.test(name)));
  if (offersOperations(unit)) return isNamed || !wraps;
  const isHelper = units.some((other) => offersOperations(other) && reachedFrom(other).includes(unit));
  return isNamed && !isHelper && !unit.isProgram && !/tipo|type/.test(name);
}

/** The innermost name on the unit's path that points to one representation alone. */
function representationByName(unit: Unit): Representation | undefined {
  const [file = "", ...folders] = unit.path.split("/").reverse();
  for (const name of [file, unit.name, ...folders].map(plainName)) {
    for (const patterns of [SURE_NAMES, LIKELY_NAMES]) {
      const [only, second] = REPRESENTATIONS.filter((representation) => patterns[representation].test(name));
      if (only && !second) return only;
    }
  }
  return undefined;
}

function representationByContent({ words, text: source }: Unit): Representation {
  const code = source.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "");
  const indexes = words.has("array") || words.has("push") || /[\w^] ?\[/.test(code);
  return indexes && !(words.has("dispose") && !words.has("array")) ? "vector" : "puntero";
}

function findStack(representation: Representation, stacks: readonly Unit[], role: Text): Picked {
  const named = stacks.filter((unit) => representationByName(unit) === representation);
  const unnamed = stacks.filter((unit) => representationByName(unit) === undefined);
  const byContent = (unit: Unit): boolean => representationByContent(unit) === representation;
  const isTemplateName = (unit: Unit): boolean => [`pila${representation}`, "unipila"].includes(plainName(unit.name));
  if (named.length > 0) return pickUnit(role, named, [isTemplateName, offersOperations, () => true]);
  const isOtherNamed = unnamed.length < stacks.length;
  return pickUnit(role, unnamed, [byContent, () => isOtherNamed]);
}

function findGame(units: readonly Unit[], role: Text): Picked {
  const draws = (unit: Unit): boolean => reachedFrom(unit).some(({ words }) => DRAWING.some((name) => words.has(name)));
  const fileName = (unit: Unit): string => plainName(unit.path.replace(/^.*\/|\.\w+$/g, ""));
  const isTetris = (unit: Unit): boolean => fileName(unit) === "tetris";
  const hasGameName = (unit: Unit): boolean => /tetris|juego|main|principal/.test(fileName(unit));
  const importsOf = (unit: Unit): Import[] =>
    units.flatMap(({ imports }) => imports.filter(({ target }) => target === unit));
  const likely = units.filter((unit) => draws(unit) || isTetris(unit));
  const usesStacks = (unit: Unit): boolean => unit.isProgram && (hasGameName(unit) || unit.words.has("insertar_pila"));
  return pickUnit(role, likely.length > 0 ? likely : units.filter(usesStacks), [
    (unit) => unit.isProgram || (isTetris(unit) && importsOf(unit).length === 0),
    (unit) => isTetris(unit) && importsOf(unit).every(({ members }) => members.length === 0),
    (unit) => importsOf(unit).length === 0,
    hasGameName,
    (unit) => reachedFrom(unit).some(({ words }) => words.has("pintapieza")),
    () => true,
  ]);
}
