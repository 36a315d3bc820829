{ Unidad de dibujo. Guarda solo la imagen, nunca el estado del juego. No la cambies: el corrector usa la suya.
  The drawing unit. It keeps only the picture, never the game's state. Do not change it: the grader uses its own. }
Unit Uni_Ver;

Interface

{ Dibuja el pozo sin nada. / Draws the empty well. }
Procedure PintaVacio;
{ Pinta encima de la columna (1 a 8). Da False si no existe o ya tiene 15.
  Paints on top of the column (1 to 8). Gives False if there is no such column, or it has 15 already. }
Function Pintar (caracter: Char; nPila: Integer): Boolean;
{ Borra la cima de la columna. Da False si no hay nada. / Erases the column's top. Gives False if there is none. }
Function Anular (nPila: Integer): Boolean;
{ Muestra el pozo, la pieza (a es el de abajo) y los puntos. / Shows the well, the piece (a is the bottom) and the score. }
Procedure PintaPieza (a, b, c: Char; puntuacion: Integer);

Implementation

Const
  FILAS = 15;
  COLUMNAS = 8;

Var
  imagen: Array[1..COLUMNAS] Of String[FILAS];

Procedure PintaVacio;
Var
  columna: Integer;
Begin
  For columna := 1 To COLUMNAS Do
    imagen[columna] := ''
End;

Function Pintar (caracter: Char; nPila: Integer): Boolean;
Begin
  Pintar := False;
  If (nPila < 1) Or (nPila > COLUMNAS) Then Exit;
  Pintar := Length(imagen[nPila]) < FILAS;
  imagen[nPila] := imagen[nPila] + caracter
End;

Function Anular (nPila: Integer): Boolean;
Begin
  Anular := False;
  If (nPila < 1) Or (nPila > COLUMNAS) Then Exit;
  Anular := imagen[nPila] <> '';
  Delete(imagen[nPila], Length(imagen[nPila]), 1)
End;

Procedure PintaPieza (a, b, c: Char; puntuacion: Integer);
Var
  fila, columna: Integer;
Begin
  Writeln;
  For fila := FILAS DownTo 1 Do
  Begin
    Write('| ');
    For columna := 1 To COLUMNAS Do
      If Length(imagen[columna]) >= fila Then Write(imagen[columna][fila], ' ') Else Write('. ');
    Case FILAS - fila Of
      0: Writeln('| [', c, ']');
      1: Writeln('| [', b, ']');
      2: Writeln('| [', a, ']');
      4: Writeln('| ', puntuacion, ' pt')
    Else
      Writeln('|')
    End
  End;
  Writeln('  1 2 3 4 5 6 7 8')
End;

End.
