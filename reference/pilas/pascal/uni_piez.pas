{ Random pieces: three characters, bottom first, with no two neighbours equal. }
Unit Uni_Piez;

Interface

Function GENERAR_PIEZA: String;

Implementation

Const
  CARACTERES: String = 'HOXI#';

Function CaracterDistintoDe (vecino: Char): Char;
Var
  caracter: Char;
Begin
  Repeat
    caracter := CARACTERES[Random(Length(CARACTERES)) + 1]
  Until caracter <> vecino;
  CaracterDistintoDe := caracter
End;

Function GENERAR_PIEZA: String;
Var
  abajo, medio, arriba: Char;
Begin
  abajo := CaracterDistintoDe(' ');
  medio := CaracterDistintoDe(abajo);
  arriba := CaracterDistintoDe(medio);
  GENERAR_PIEZA := abajo + medio + arriba
End;

Begin
  Randomize
End.
