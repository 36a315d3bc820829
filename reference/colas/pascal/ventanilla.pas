{ Los turnos de una ventanilla. }
Program Ventanilla;

Uses Cola_Vector;

Const
  ATENDER = -1;
  CERRAR = 0;

Procedure Sacar (Var c: Cola; rotulo: String);
Begin
  Writeln(rotulo, ' ', PRIMERO(c));
  DESENCOLAR(c)
End;

Var
  turnos: Cola;
  orden: Integer;

Begin
  CREAR_COLA(turnos);
  Repeat
    Write('Orden: ');
    Readln(orden);
    If orden = ATENDER Then
    Begin
      If VACIA_COLA(turnos) Then Writeln('Nadie espera') Else Sacar(turnos, 'Turno')
    End
    Else If orden <> CERRAR Then
    Begin
      If LLENA_COLA(turnos) Then Writeln('No cabe ', orden) Else ENCOLAR(turnos, orden)
    End
  Until orden = CERRAR;
  While Not VACIA_COLA(turnos) Do Sacar(turnos, 'Queda');
  Writeln('Cerrado')
End.
