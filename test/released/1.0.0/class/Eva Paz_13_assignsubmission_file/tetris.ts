// Tetris on stacks. Each column of the well is a stack, used only through its five operations.

import { Escribir, Leer } from "./uni-consola";
import { GENERAR_PIEZA } from "./uni-pieza";
import { CIMA_PILA, CREAR_PILA, ELIMINAR_PILA, INSERTAR_PILA, type Pila, VACIA_PILA } from "./uni-pila";
import { Anular, PintaPieza, Pintar, PintaVacio } from "./uni-ver";

const COLUMNAS = 8;

interface Partida {
  readonly pozo: Pila[];
  puntos: number;
  terminada: boolean;
}

function preguntarSiONo(pregunta: string): boolean {
  Escribir(`${pregunta} (S/N)`);
  return Leer().trim().toUpperCase() === "S";
}

function preguntarColumna(): number {
  let columna: number;
  do {
    Escribir(`¿Columna? (1-${COLUMNAS})`);
    columna = Number(Leer());
  } while (!Number.isInteger(columna) || columna < 1 || columna > COLUMNAS);
  return columna;
}

function mostrar(pieza: string, puntos: number): void {
  PintaPieza(pieza[0], pieza[1], pieza[2], puntos);
}

/** A character matches the top of its column, lands on it, or does not fit and ends the game. */
function soltar(partida: Partida, caracter: string, columna: number): void {
  const pila = partida.pozo[columna - 1];
  if (!VACIA_PILA(pila) && CIMA_PILA(pila) === caracter) {
    ELIMINAR_PILA(pila);
    Anular(1);
    partida.puntos += 1;
  } else if (Pintar(caracter, columna)) {
    INSERTAR_PILA(pila, caracter);
  } else {
    partida.terminada = true;
  }
}

function jugarTurno(partida: Partida): void {
  let pieza = GENERAR_PIEZA();
  mostrar(pieza, partida.puntos);
  if (preguntarSiONo("¿Invertir la pieza?")) {
    pieza = [...pieza].reverse().join("");
    mostrar(pieza, partida.puntos);
  }
  const columna = preguntarColumna();
  for (const caracter of pieza) {
    if (!partida.terminada) soltar(partida, caracter, columna);
  }
}

function jugarPartida(): void {
  const pozo = Array.from({ length: COLUMNAS }, () => CREAR_PILA());
  const partida: Partida = { pozo, puntos: 0, terminada: false };
  PintaVacio();
  while (!partida.terminada) jugarTurno(partida);
  Escribir(`Fin de la partida. Puntos: ${partida.puntos}`);
}

do {
  jugarPartida();
} while (preguntarSiONo("¿Otra partida?"));
