{ El juego de la vida. Empieza por el menu; las reglas estan en ENUNCIADO.md.
  The Game of Life. Start with the menu; the rules are in HANDOUT.md. }
Program Vida;

Uses Uni_Mund;

Begin
  RunError(211); { TODO }
End.
