{ Piezas al azar: tres caracteres de H O X I #, sin dos vecinos iguales. El primero es el de abajo.
  Random pieces: three characters from H O X I #, with no two neighbours equal. The first is the bottom one. }
Unit Uni_Piez;

Interface

Function GENERAR_PIEZA: String;

Implementation

Function GENERAR_PIEZA: String;
Begin
  RunError(211) { TODO }
End;

End.
