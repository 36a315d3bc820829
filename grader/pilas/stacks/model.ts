import type { Model, Order } from "../../../src/internal.ts";
import { CHARACTERS } from "../model/rules.ts";

export const STACK: Model = {
  type: "Pila",
  item: "Valor",
  characters: CHARACTERS,
  create: "CREAR_PILA",
  operations: {
    VACIA_PILA: { gives: "boolean", run: (held) => held.length === 0 },
    CIMA_PILA: { gives: "item", needsItem: true, run: (held) => held.at(-1) },
    ELIMINAR_PILA: { needsItem: true, run: (held) => held.pop() },
    INSERTAR_PILA: { takesItem: true, run: (held, item) => held.push(item) },
  },
};

export const create = (slot = 0): Order => ({ routine: "CREAR_PILA", slot });
export const push = (item: number, slot = 0): Order => ({ routine: "INSERTAR_PILA", slot, item });
export const pop = (slot = 0): Order => ({ routine: "ELIMINAR_PILA", slot });
export const top = (slot = 0): Order => ({ routine: "CIMA_PILA", slot });
export const isEmpty = (slot = 0): Order => ({ routine: "VACIA_PILA", slot });
