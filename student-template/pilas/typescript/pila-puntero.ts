// Pila de nodos enlazados. Deben caber al menos 1000 valores.
// A stack of linked nodes. It must hold at least 1,000 values.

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
