{ Pila sobre un vector. Deben caber al menos 15 valores.
  A stack on an array. It must hold at least 15 values. }
Unit Uni_Pila;

Interface

Type
  Valor = Char;
  Pila = Record End; { TODO: define el tipo / define the type }

Procedure CREAR_PILA (Var P: Pila);
Function VACIA_PILA (P: Pila): Boolean;
Function CIMA_PILA (P: Pila): Valor;
Procedure ELIMINAR_PILA (Var P: Pila);
Procedure INSERTAR_PILA (Var P: Pila; x: Valor);

Implementation

Procedure CREAR_PILA (Var P: Pila);
Begin
  RunError(211) { TODO }
End;

Function VACIA_PILA (P: Pila): Boolean;
Begin
  RunError(211) { TODO }
End;

Function CIMA_PILA (P: Pila): Valor;
Begin
  RunError(211) { TODO }
End;

Procedure ELIMINAR_PILA (Var P: Pila);
Begin
  RunError(211) { TODO }
End;

Procedure INSERTAR_PILA (Var P: Pila; x: Valor);
Begin
  RunError(211) { TODO }
End;

End.
