{ A stack on an array of fixed size.
  CIMA_PILA and ELIMINAR_PILA need a stack that is not empty, and INSERTAR_PILA one that is not full. }
Unit Uni_Pila;

Interface

Const
  CAPACIDAD = 15;

Type
  Valor = Char;
  Pila = Record
    valores: Array[1..CAPACIDAD] Of Valor;
    altura: Integer { how many cells are in use; the top is the last of them }
  End;

Procedure CREAR_PILA (Var P: Pila);
Function VACIA_PILA (P: Pila): Boolean;
Function CIMA_PILA (P: Pila): Valor;
Procedure ELIMINAR_PILA (Var P: Pila);
Procedure INSERTAR_PILA (Var P: Pila; x: Valor);

Implementation

Procedure CREAR_PILA (Var P: Pila);
Begin
  P.altura := 0
End;

Function VACIA_PILA (P: Pila): Boolean;
Begin
  VACIA_PILA := P.altura = 0
End;

Function CIMA_PILA (P: Pila): Valor;
Begin
  CIMA_PILA := P.valores[P.altura]
End;

Procedure ELIMINAR_PILA (Var P: Pila);
Begin
  P.altura := P.altura - 1
End;

Procedure INSERTAR_PILA (Var P: Pila; x: Valor);
Begin
  P.altura := P.altura + 1;
  P.valores[P.altura] := x
End;

End.
