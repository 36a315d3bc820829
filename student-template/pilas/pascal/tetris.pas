{ El juego. Lee las reglas en ENUNCIADO.md. / The game. The rules are in HANDOUT.md.
  fpc -Mtp -B -Fuvector tetris.pas
  fpc -Mtp -B -Fupuntero tetris.pas }
Program Tetris;

Uses Uni_Pila, Uni_Piez, Uni_Ver;

Begin
  RunError(211) { TODO }
End.
