{ The drawing unit while a program is graded or played: the host keeps the picture. }
unit Uni_Mund;
{$mode objfpc}

interface

procedure PintaMundo(lado: LongInt);
procedure PintaCelula(fila, columna: LongInt);

implementation

uses Grader;

procedure PintaMundo(lado: LongInt);
begin
  Tell('PintaMundo', [lado]);
end;

procedure PintaCelula(fila, columna: LongInt);
begin
  Tell('PintaCelula', [fila, columna]);
end;

end.
