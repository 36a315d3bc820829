{ Una cola sobre un vector circular. }
Unit Cola_Vector;

Interface

Const
  CAPACIDAD = 10;

Type
  Cola = Record
    datos: Array[0..CAPACIDAD - 1] Of Integer;
    cabeza, cuantos: Integer
  End;

Procedure CREAR_COLA (Var c: Cola);
Function VACIA_COLA (c: Cola): Boolean;
Function LLENA_COLA (c: Cola): Boolean;
Procedure ENCOLAR (Var c: Cola; x: Integer);
Function PRIMERO (c: Cola): Integer;
Procedure DESENCOLAR (Var c: Cola);

Implementation

Procedure CREAR_COLA (Var c: Cola);
Begin
  c.cabeza := 0;
  c.cuantos := 0
End;

Function VACIA_COLA (c: Cola): Boolean;
Begin
  VACIA_COLA := c.cuantos = 0
End;

Function LLENA_COLA (c: Cola): Boolean;
Begin
  LLENA_COLA := c.cuantos = CAPACIDAD
End;

Procedure ENCOLAR (Var c: Cola; x: Integer);
Begin
  If LLENA_COLA(c) Then Halt(1);
  c.datos[(c.cabeza + c.cuantos) Mod CAPACIDAD] := x;
  c.cuantos := c.cuantos + 1
End;

Function PRIMERO (c: Cola): Integer;
Begin
  If VACIA_COLA(c) Then Halt(1);
  PRIMERO := c.datos[c.cabeza]
End;

Procedure DESENCOLAR (Var c: Cola);
Begin
  If VACIA_COLA(c) Then Halt(1);
  c.cabeza := (c.cabeza + 1) Mod CAPACIDAD;
  c.cuantos := c.cuantos - 1
End;

End.
