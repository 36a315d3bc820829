{ Funciones recursivas sobre números. }
Unit Numeros;

Interface

Function factorial (n: Integer): LongInt;
Function potencia (base, exponente: Integer): LongInt;
Function mcd (a, b: Integer): Integer;
Function sumaCifras (n: LongInt): Integer;

Implementation

Const
  DIEZ = 10;

Function factorial (n: Integer): LongInt;
Begin
  If n = 0 Then factorial := 1 Else factorial := n * factorial(n - 1)
End;

Function potencia (base, exponente: Integer): LongInt;
Begin
  If exponente = 0 Then potencia := 1 Else potencia := base * potencia(base, exponente - 1)
End;

Function mcd (a, b: Integer): Integer;
Begin
  If b = 0 Then mcd := a Else mcd := mcd(b, a Mod b)
End;

Function sumaCifras (n: LongInt): Integer;
Begin
  If n < DIEZ Then sumaCifras := n Else sumaCifras := n Mod DIEZ + sumaCifras(n Div DIEZ)
End;

End.
