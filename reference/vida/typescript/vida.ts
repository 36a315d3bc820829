// The Game of Life: a menu that makes, loads and runs a world whose border is always dead.

import { Escribir, Leer, LeerFichero, Pausa } from "./uni-consola";
import { PintaCelula, PintaMundo } from "./uni-mundo";

const MIN_SIDE = 4;
const MAX_SIDE = 20;
const NEIGHBOURS = 8;
const CERTAIN = 100;
const [CREATE, RUN, LOAD, QUIT] = [1, 2, 3, 4];
const [EACH_TURN, LAST_TURN] = [1, 2];

/** Rows of cells, counted from 0. A world is never changed once it is made. */
type World = boolean[][];

interface Rules {
  birth: number;
  fewest: number;
  most: number;
}

const DEFAULT_RULES: Rules = { birth: 3, fewest: 2, most: 3 };

/** The number in `text` if it is a whole one from `min` to `max`. */
function parseNumber(text: string, min: number, max: number): number | undefined {
  const value = Number(text);
  return /^\s*\d+\s*$/.test(text) && value >= min && value <= max ? value : undefined;
}

function askNumber(question: string, min: number, max: number): number {
  for (;;) {
    Escribir(question);
    const value = parseNumber(Leer(), min, max);
    if (value !== undefined) return value;
  }
}

function askYesOrNo(question: string): boolean {
  for (;;) {
    Escribir(question);
    const answer = Leer().trim().toUpperCase();
    if (answer === "S" || answer === "N") return answer === "S";
  }
}

/** A world with a dead border, in which `lives` decides each inner cell. */
function makeWorld(side: number, lives: (row: number, column: number) => boolean): World {
  const world: World = Array.from({ length: side }, () => new Array(side).fill(false));
  for (let row = 1; row < side - 1; row++) {
    for (let column = 1; column < side - 1; column++) world[row][column] = lives(row, column);
  }
  return world;
}

function draw(world: World): void {
  PintaMundo(world.length);
  for (let row = 0; row < world.length; row++) {
    for (let column = 0; column < world.length; column++) {
      if (world[row][column]) PintaCelula(row + 1, column + 1);
    }
  }
}

function countNeighbours(world: World, row: number, column: number): number {
  let count = world[row][column] ? -1 : 0;
  for (let r = row - 1; r <= row + 1; r++) {
    for (let c = column - 1; c <= column + 1; c++) if (world[r][c]) count++;
  }
  return count;
}

function nextWorld(world: World, rules: Rules): World {
  return makeWorld(world.length, (row, column) => {
    const count = countNeighbours(world, row, column);
    return world[row][column] ? count >= rules.fewest && count <= rules.most : count === rules.birth;
  });
}

function create(): World {
  const side = askNumber(`Lado (${MIN_SIDE} a ${MAX_SIDE}):`, MIN_SIDE, MAX_SIDE);
  const percent = askNumber(`Probabilidad de vida (0 a ${CERTAIN}):`, 0, CERTAIN);
  const world = makeWorld(side, () => Math.random() * CERTAIN < percent);
  draw(world);
  return world;
}

function askRules(): Rules {
  if (!askYesOrNo("¿Reglas propias? (S/N)")) return DEFAULT_RULES;
  const birth = askNumber("X, vecinas para nacer:", 0, NEIGHBOURS);
  const fewest = askNumber("Y, mínimo de vecinas para sobrevivir:", 0, NEIGHBOURS);
  const most = askNumber("Z, máximo de vecinas para sobrevivir:", fewest, NEIGHBOURS);
  return { birth, fewest, most };
}

function run(start: World): void {
  const rules = askRules();
  const turns = askNumber("Turnos:", 1, Infinity);
  const mode = askNumber("Modo (1 turno a turno, 2 solo el último):", EACH_TURN, LAST_TURN);
  let world = start;
  for (let turn = 1; turn <= turns; turn++) {
    world = nextWorld(world, rules);
    if (mode === EACH_TURN) {
      draw(world);
      Escribir(`Turno ${turn}. Pulsa Intro.`);
      Pausa();
    }
  }
  if (mode === LAST_TURN) draw(world);
}

/** The world in a file's text, if it is well formed. Blank lines, spaces and a byte order mark are passed over. */
function parseWorld(text: string): World | undefined {
  const lines = text.split("\n").map((line) => line.replace(/\s/g, ""));
  const [first = "", ...rest] = lines.filter((line) => line !== "");
  const side = parseNumber(first, MIN_SIDE, MAX_SIDE);
  if (side === undefined) return undefined;
  const rows = rest.slice(0, side);
  if (rows.length < side || rows.some((row) => row.length < side || /[^01]/.test(row))) return undefined;
  return makeWorld(side, (row, column) => rows[row][column] === "1");
}

function load(): World | undefined {
  Escribir("Fichero:");
  const world = parseWorld(LeerFichero(Leer().trim()) ?? "");
  if (world) draw(world);
  else Escribir("Ese fichero no existe o está mal formado.");
  return world;
}

function menu(): void {
  let world: World | undefined;
  for (;;) {
    const option = askNumber("1 Mundo al azar   2 Ejecutar   3 Cargar   4 Salir", CREATE, QUIT);
    if (option === QUIT) return;
    if (option === CREATE) world = create();
    if (option === LOAD) world = load() ?? world;
    if (option === RUN) {
      if (world) run(world);
      else Escribir("Aún no hay mundo.");
    }
  }
}

menu();
