// Elige la pila que usa el juego: "./pila-vector.ts" o "./pila-puntero.ts". El corrector prueba las dos.
// Chooses the stack that the game uses: "./pila-vector.ts" or "./pila-puntero.ts". The grader tries both.

export * from "./pila-vector.ts";
