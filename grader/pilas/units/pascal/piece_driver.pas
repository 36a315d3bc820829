{ Draws as many pieces from the student's generator as the host asks for, and tells it each. }
program Piece_Driver;
{$mode objfpc}{$R-}

uses Base, Grader;

var
  Wanted, Drawn, At: LongInt;
  Piece: ShortString;

begin
  Tell('Listo', []);
  repeat
    Readln(Wanted);
    for Drawn := 1 to Wanted do
    begin
      Piece := GENERAR_PIEZA();
      for At := 1 to Length(Piece) do
        if Piece[At] = '|' then Piece[At] := '/';
      Tell('Visto', [Copy(Piece, 1, 40) + '|'])
    end
  until False
end.
