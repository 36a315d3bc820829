// Los turnos de una ventanilla.
import { CREAR_COLA, DESENCOLAR, ENCOLAR, LLENA_COLA, PRIMERO, VACIA_COLA } from "./cola-vector";
import { Escribir, Leer } from "./uni-consola";

const ATENDER = -1;
const CERRAR = 0;
const cola = CREAR_COLA();

function leerOrden(): number {
  Escribir("Orden:");
  return Number(Leer());
}

function atender(): void {
  if (VACIA_COLA(cola)) {
    Escribir("Nadie espera");
    return;
  }
  Escribir(`Turno ${PRIMERO(cola)}`);
  DESENCOLAR(cola);
}

for (let orden = leerOrden(); orden !== CERRAR; orden = leerOrden()) {
  if (orden === ATENDER) atender();
  else if (LLENA_COLA(cola)) Escribir(`No cabe ${orden}`);
  else ENCOLAR(cola, orden);
}
while (!VACIA_COLA(cola)) {
  Escribir(`Queda ${PRIMERO(cola)}`);
  DESENCOLAR(cola);
}
Escribir("Cerrado");
