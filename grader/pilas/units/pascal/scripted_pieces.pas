{ Stands in for the student's generator, so that the host chooses the pieces. }
unit Scripted_Pieces;
{$mode objfpc}

interface

function GENERAR_PIEZA: ShortString;

implementation

uses Grader;

function GENERAR_PIEZA: ShortString;
begin
  Result := Ask('GENERAR_PIEZA', [])
end;

end.
