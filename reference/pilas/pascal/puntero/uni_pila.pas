{ A stack of linked nodes: each one points to the node below it.
  CIMA_PILA and ELIMINAR_PILA need a stack that is not empty. }
Unit Uni_Pila;

Interface

Type
  Valor = Char;
  Pila = ^Nodo;
  Nodo = Record
    dato: Valor;
    debajo: Pila
  End;

Procedure CREAR_PILA (Var P: Pila);
Function VACIA_PILA (P: Pila): Boolean;
Function CIMA_PILA (P: Pila): Valor;
Procedure ELIMINAR_PILA (Var P: Pila);
Procedure INSERTAR_PILA (Var P: Pila; x: Valor);

Implementation

Procedure CREAR_PILA (Var P: Pila);
Begin
  P := Nil
End;

Function VACIA_PILA (P: Pila): Boolean;
Begin
  VACIA_PILA := P = Nil
End;

Function CIMA_PILA (P: Pila): Valor;
Begin
  CIMA_PILA := P^.dato
End;

Procedure ELIMINAR_PILA (Var P: Pila);
Var
  cima: Pila;
Begin
  cima := P;
  P := cima^.debajo;
  Dispose(cima)
End;

Procedure INSERTAR_PILA (Var P: Pila; x: Valor);
Var
  nuevo: Pila;
Begin
  New(nuevo);
  nuevo^.dato := x;
  nuevo^.debajo := P;
  P := nuevo
End;

End.
