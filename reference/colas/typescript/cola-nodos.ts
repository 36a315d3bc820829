// Una cola de nodos enlazados.
interface Nodo {
  valor: number;
  siguiente: Nodo | null;
}

export interface Cola {
  primero: Nodo | null;
  ultimo: Nodo | null;
}

export function CREAR_COLA(): Cola {
  return { primero: null, ultimo: null };
}

export function VACIA_COLA(c: Cola): boolean {
  return c.primero === null;
}

export function ENCOLAR(c: Cola, x: number): void {
  const nodo: Nodo = { valor: x, siguiente: null };
  if (c.ultimo === null) c.primero = nodo;
  else c.ultimo.siguiente = nodo;
  c.ultimo = nodo;
}

export function PRIMERO(c: Cola): number {
  if (c.primero === null) throw new Error("cola vacía");
  return c.primero.valor;
}

export function DESENCOLAR(c: Cola): void {
  if (c.primero === null) throw new Error("cola vacía");
  c.primero = c.primero.siguiente;
  if (c.primero === null) c.ultimo = null;
}
