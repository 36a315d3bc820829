{ Tetris on stacks. Each column of the well is a stack, used only through its five operations. }
Program Tetris;

Uses Uni_Pila, Uni_Piez, Uni_Ver;

Const
  COLUMNAS = 8;

Type
  TPartida = Record
    pozo: Array[1..COLUMNAS] Of Pila;
    puntos: Integer;
    terminada: Boolean
  End;

Function PreguntarSiONo (pregunta: String): Boolean;
Var
  respuesta: String;
Begin
  Write(pregunta, ' (S/N) ');
  Readln(respuesta);
  PreguntarSiONo := (respuesta = 'S') Or (respuesta = 's')
End;

Function PreguntarColumna: Integer;
Var
  respuesta: String;
  columna, error: Integer;
Begin
  Repeat
    Write('Columna (1-', COLUMNAS, '): ');
    Readln(respuesta);
    Val(respuesta, columna, error)
  Until (error = 0) And (columna >= 1) And (columna <= COLUMNAS);
  PreguntarColumna := columna
End;

Procedure Mostrar (pieza: String; puntos: Integer);
Begin
  PintaPieza(pieza[1], pieza[2], pieza[3], puntos)
End;

Function Empareja (P: Pila; caracter: Char): Boolean;
Begin
  If VACIA_PILA(P) Then
    Empareja := False
  Else
    Empareja := CIMA_PILA(P) = caracter
End;

{ A character matches the top of its column, lands on it, or does not fit and ends the game. }
Procedure Soltar (Var partida: TPartida; caracter: Char; columna: Integer);
Begin
  If Empareja(partida.pozo[columna], caracter) Then
  Begin
    ELIMINAR_PILA(partida.pozo[columna]);
    Anular(columna);
    partida.puntos := partida.puntos + 1
  End
  Else If Pintar(caracter, columna) Then
    INSERTAR_PILA(partida.pozo[columna], caracter)
  Else
    partida.terminada := True
End;

Procedure JugarTurno (Var partida: TPartida);
Var
  pieza: String;
  columna, i: Integer;
Begin
  pieza := GENERAR_PIEZA;
  Mostrar(pieza, partida.puntos);
  If PreguntarSiONo('Invertir la pieza?') Then
  Begin
    pieza := pieza[3] + pieza[2] + pieza[1];
    Mostrar(pieza, partida.puntos)
  End;
  columna := PreguntarColumna;
  For i := 1 To Length(pieza) Do
    If Not partida.terminada Then
      Soltar(partida, pieza[i], columna)
End;

Procedure Vaciar (Var P: Pila);
Begin
  While Not VACIA_PILA(P) Do
    ELIMINAR_PILA(P)
End;

Procedure JugarPartida;
Var
  partida: TPartida;
  columna: Integer;
Begin
  For columna := 1 To COLUMNAS Do
    CREAR_PILA(partida.pozo[columna]);
  partida.puntos := 0;
  partida.terminada := False;
  PintaVacio;
  While Not partida.terminada Do
    JugarTurno(partida);
  Writeln('Fin de la partida. Puntos: ', partida.puntos);
  For columna := 1 To COLUMNAS Do
    Vaciar(partida.pozo[columna])
End;

Begin
  Repeat
    JugarPartida
  Until Not PreguntarSiONo('Otra partida?')
End.
