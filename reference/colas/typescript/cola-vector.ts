// Una cola sobre un vector circular.
const CAPACIDAD = 10;

export interface Cola {
  datos: number[];
  primero: number;
  cuantos: number;
}

export function CREAR_COLA(): Cola {
  return { datos: new Array(CAPACIDAD).fill(0), primero: 0, cuantos: 0 };
}

export function VACIA_COLA(c: Cola): boolean {
  return c.cuantos === 0;
}

export function LLENA_COLA(c: Cola): boolean {
  return c.cuantos === CAPACIDAD;
}

export function ENCOLAR(c: Cola, x: number): void {
  if (LLENA_COLA(c)) throw new Error("cola llena");
  c.datos[(c.primero + c.cuantos) % CAPACIDAD] = x;
  c.cuantos++;
}

export function PRIMERO(c: Cola): number {
  if (VACIA_COLA(c)) throw new Error("cola vacía");
  return c.datos[c.primero];
}

export function DESENCOLAR(c: Cola): void {
  if (VACIA_COLA(c)) throw new Error("cola vacía");
  c.primero = (c.primero + 1) % CAPACIDAD;
  c.cuantos--;
}
