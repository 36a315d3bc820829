// Pila sobre un vector. Deben caber al menos 15 valores.
// A stack on an array. It must hold at least 15 values.

export type Valor = string;

// TODO: define el tipo / define the type
export type Pila = unknown;

export function CREAR_PILA(): Pila {
  throw new Error("TODO");
}

export function VACIA_PILA(p: Pila): boolean {
  throw new Error("TODO");
}

export function CIMA_PILA(p: Pila): Valor {
  throw new Error("TODO");
}

export function ELIMINAR_PILA(p: Pila): void {
  throw new Error("TODO");
}

export function INSERTAR_PILA(p: Pila, x: Valor): void {
  throw new Error("TODO");
}
