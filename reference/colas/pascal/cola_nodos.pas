{ Una cola de nodos enlazados. }
Unit Cola_Nodos;

Interface

Type
  Enlace = ^Nodo;
  Nodo = Record
    valor: Integer;
    siguiente: Enlace
  End;
  Cola = Record
    cabeza, ultimo: Enlace
  End;

Procedure CREAR_COLA (Var c: Cola);
Function VACIA_COLA (c: Cola): Boolean;
Procedure ENCOLAR (Var c: Cola; x: Integer);
Function PRIMERO (c: Cola): Integer;
Procedure DESENCOLAR (Var c: Cola);

Implementation

Procedure CREAR_COLA (Var c: Cola);
Begin
  c.cabeza := Nil
End;

Function VACIA_COLA (c: Cola): Boolean;
Begin
  VACIA_COLA := c.cabeza = Nil
End;

Procedure ENCOLAR (Var c: Cola; x: Integer);
Var
  nuevo: Enlace;
Begin
  New(nuevo);
  nuevo^.valor := x;
  nuevo^.siguiente := Nil;
  If VACIA_COLA(c) Then c.cabeza := nuevo Else c.ultimo^.siguiente := nuevo;
  c.ultimo := nuevo
End;

Function PRIMERO (c: Cola): Integer;
Begin
  If VACIA_COLA(c) Then Halt(1);
  PRIMERO := c.cabeza^.valor
End;

Procedure DESENCOLAR (Var c: Cola);
Var
  viejo: Enlace;
Begin
  If VACIA_COLA(c) Then Halt(1);
  viejo := c.cabeza;
  c.cabeza := viejo^.siguiente;
  Dispose(viejo)
End;

End.
