{ Unidad de dibujo. No guarda el mundo, solo lo pinta. No la cambies: el corrector usa la suya.
  The drawing unit. It does not keep the world, only paints it. Do not change it: the grader uses its own. }
Unit Uni_Mund;

Interface

{ Empieza un tablero vacio. / Starts an empty board. }
Procedure PintaMundo (lado: Integer);

{ Marca una celula viva, contando desde 1. / Marks one live cell, counted from 1. }
Procedure PintaCelula (fila, columna: Integer);

Implementation

Const
  ESC = #27;

Var
  filas: Integer;

Procedure PintaMundo (lado: Integer);
Var
  fila, columna: Integer;
Begin
  filas := lado;
  Writeln;
  For fila := 1 To lado Do
  Begin
    For columna := 1 To lado Do
      Write(' .');
    Writeln;
  End;
End;

Procedure PintaCelula (fila, columna: Integer);
Begin
  { Sube el cursor hasta la celula y lo devuelve. / Moves the cursor up to the cell, and back. }
  Write(ESC, '7', ESC, '[', filas - fila + 1, 'A', ESC, '[', 2 * columna, 'G#', ESC, '8');
End;

End.
