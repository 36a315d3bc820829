// Elige la pila que usa el juego: "./pila-vector" o "./pila-puntero". El corrector prueba las dos.
// Chooses the stack that the game uses: "./pila-vector" or "./pila-puntero". The grader tries both.

export * from "./pila-vector";
