{ Funciones recursivas sobre cadenas y vectores. }
Unit Secuencias;

Interface

Const
  MAX = 20;

Type
  Vector = Array[1..MAX] Of Integer;

Function invertir (s: String): String;
Function esPalindromo (s: String): Boolean;
Function maximo (v: Vector; n: Integer): Integer;
Function contar (v: Vector; n, x: Integer): Integer;

Implementation

Function invertir (s: String): String;
Begin
  If s = '' Then invertir := '' Else invertir := invertir(Copy(s, 2, Length(s))) + s[1]
End;

Function esPalindromo (s: String): Boolean;
Begin
  If Length(s) <= 1 Then esPalindromo := True
  Else esPalindromo := (s[1] = s[Length(s)]) And esPalindromo(Copy(s, 2, Length(s) - 2))
End;

Function maximo (v: Vector; n: Integer): Integer;
Var
  anterior: Integer;
Begin
  maximo := v[n];
  If n > 1 Then
  Begin
    anterior := maximo(v, n - 1);
    If anterior > v[n] Then maximo := anterior
  End
End;

Function contar (v: Vector; n, x: Integer): Integer;
Begin
  If n = 0 Then contar := 0 Else contar := Ord(v[n] = x) + contar(v, n - 1, x)
End;

End.
